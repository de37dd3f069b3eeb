"""The sheets of a doubles season."""
