"""The database backend without DATABASE_URL."""
