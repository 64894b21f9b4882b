"""How a command becomes a turn, in any game. Nothing here touches files, the clock or the network."""
