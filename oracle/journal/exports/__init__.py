"""A campaign as a document. Each format has a module, whose `write` takes a Book."""
