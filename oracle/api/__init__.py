"""The Python API: a campaign, a session that plays lines in it, their results, and who may do what."""
