"""PCs and NPCs: creating them, their traits, and their sheets."""
