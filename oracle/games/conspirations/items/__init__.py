"""Possessions, weapons and armour."""
