"""The pool game: count the fives and sixes."""
