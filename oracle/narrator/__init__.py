"""Narration by a language model. The model describes what the rules decided, and its text is checked before use."""
