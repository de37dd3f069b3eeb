"""The players: which rows they are, what they are called, and who is left out."""
