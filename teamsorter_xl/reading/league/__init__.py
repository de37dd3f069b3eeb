"""The columns that make a roster a league."""
