"""A doubles season: who plays on which court, fairly, from everyone's availability."""
