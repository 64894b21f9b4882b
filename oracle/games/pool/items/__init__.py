"""Items and powers, their Resource dice, and crafting."""
