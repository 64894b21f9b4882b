"""Pure: the story tools that all three games share."""
