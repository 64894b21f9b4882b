"""Speech to someone, and their answer from what they know, want and feel."""
