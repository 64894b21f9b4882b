"""`roll` and `odds`."""
