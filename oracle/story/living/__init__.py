"""The world in play: who is here, what a look or a search finds, and what each effect of a ruling does."""
