"""The procedures for particular situations: chases, dangers, battles, factions, charm and visions."""
