"""One SQLite file per campaign."""
