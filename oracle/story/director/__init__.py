"""The director: it casts an adventure from a premise, and deals its scenes from the situations."""
