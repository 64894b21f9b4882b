"""A campaign as a document. Each format has a module, whose `write` turns a Book into pieces of text."""
