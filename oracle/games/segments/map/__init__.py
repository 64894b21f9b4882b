"""The battle map: its terrain, who stands where, and how it is drawn."""
