"""Conflicts: rounds, attacks, breaches and tactics."""
