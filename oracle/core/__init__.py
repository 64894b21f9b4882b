"""Pure machinery that knows no game: dice, text, names, commands, patches."""
