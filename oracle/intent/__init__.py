"""From a player's own words to a command line. Pure: the vocabulary is in rules/words/."""
