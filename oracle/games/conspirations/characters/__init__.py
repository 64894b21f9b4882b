"""Characters: creating them, their traits, their sheets and their experience."""
