"""Pure: how a command becomes a turn, in any game."""
