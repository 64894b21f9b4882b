"""Building blocks that know no game and touch no file: dice, text, names and patches."""
