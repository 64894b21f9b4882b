"""Damage, healing, first aid and rest."""
