"""Chases, journeys, infiltrations and negotiations, and the simulator that plays them out."""
