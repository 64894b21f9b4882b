"""Fights: initiative, rounds, attacks, damage and armour."""
