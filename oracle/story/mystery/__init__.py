"""Cases: how one is built, searched and solved."""
