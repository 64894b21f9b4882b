"""Matching a line to a move on offer: an accusation, a lead, an option, or a move in a fight or a trial."""
