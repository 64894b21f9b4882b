"""What the story draws on: universes, the user's own tables, and the readers of other people's table files."""
