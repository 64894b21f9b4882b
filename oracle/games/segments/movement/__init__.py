"""Moving in a fight, athletics, and keeping up a pace."""
