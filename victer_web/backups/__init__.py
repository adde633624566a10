"""Backups. Each holds its rows as a SQLite file, so it can be restored to either database."""
