"""The HTTP API and the table in the browser."""
