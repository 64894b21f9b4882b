"""The terminal: one-shot commands, scripts and the prompt."""
