"""The usual titles of the result sheets."""

TEAMS, META, ALL_SOLUTIONS, HANDOUT = TEAM_ROLES = ("Teams", "Meta", "All Solutions", "Handout")
SCHEDULE, PLAYERS, SEASON_META = SEASON_ROLES = ("Schedule", "Players", "Season Meta")
QUESTIONS = "Questions"
