"""The oracle: known facts first, then secrets kept, then a roll or a concrete answer."""
