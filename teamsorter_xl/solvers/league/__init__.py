"""League teams: captains, groups, gender, skill, attendance and requests."""
