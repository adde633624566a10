"""Who marks which video, how their work is handed in and approved, and how several people's is settled."""
