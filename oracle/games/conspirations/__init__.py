"""Conspirations: sum the dice of a trait, and beat a total."""
