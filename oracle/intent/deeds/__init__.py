"""From a clause to a ruling on it, and playing that ruling."""
