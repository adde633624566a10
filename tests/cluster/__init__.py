"""Real PostgreSQL, Redis, nginx and workers on loopback. `make test-cluster` runs these."""
