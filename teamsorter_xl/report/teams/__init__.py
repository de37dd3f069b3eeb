"""Report the result of Sort Teams, whichever solver made it.

`exact.py` and `league.py` each turn a solver's answer into `SortedTeams`, which gives the Teams
table and a `TeamsView`. The view keeps a `Scorecard`, by which `current_teams.py` judges the teams
again after players are moved by hand. Start with `sorted_teams.py`, and then `view.py`.
"""
