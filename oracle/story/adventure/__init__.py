"""An adventure, from its hook to its showdown."""
