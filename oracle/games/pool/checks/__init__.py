"""Rolling a pool: its size, its outcome, the reroll and what a miss costs."""
