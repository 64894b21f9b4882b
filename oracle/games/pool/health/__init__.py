"""Health, wounds and Stress, and the ways to recover."""
