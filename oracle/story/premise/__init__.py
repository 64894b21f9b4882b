"""From the sentence after `start` to a premise that the director can cast. docs/premise.md describes it."""
