"""The sheets that are drawn beside Teams, and the formulas by which they follow it."""
