"""A whole project as one zip, to move it to another server."""
