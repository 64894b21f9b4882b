"""Characters: their sheets, the figures that follow from a sheet, and the commands that change one."""
