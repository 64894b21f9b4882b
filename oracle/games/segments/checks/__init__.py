"""Rolling a d20: characteristic checks and saving throws."""
