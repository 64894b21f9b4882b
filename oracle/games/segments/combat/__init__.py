"""Fights: the order of play, attacks, reactions, grappling, and the engine's tactics."""
