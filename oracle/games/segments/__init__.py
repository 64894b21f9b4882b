"""The segments game: an exploding d20, and rounds counted in segments on a battle map."""
