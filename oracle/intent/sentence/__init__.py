"""A line as grammar: its words, its clauses and their noun phrases. It knows nothing of the campaign."""
