"""The players and their ratings."""
