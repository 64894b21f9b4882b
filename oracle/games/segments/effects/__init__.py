"""Effects (bonuses and penalties) and conditions."""
