"""What the story draws on: the schemas of content, packs, the user's random tables and their importers."""
