"""The ways to play: the terminal and the browser."""
