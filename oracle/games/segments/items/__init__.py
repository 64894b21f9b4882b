"""Weapons, armour and tools."""
