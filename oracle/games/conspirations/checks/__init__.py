"""Checks: rolling a trait's dice, with bonus and penalty dice, against a total."""
