"""Finding the figures in a pasted character sheet, whatever game it is for."""
