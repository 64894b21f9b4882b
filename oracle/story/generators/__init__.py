"""Random content: complications, obstacles, clues, people, places and answers."""
