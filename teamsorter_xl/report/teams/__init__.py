"""The sheets of teams."""
