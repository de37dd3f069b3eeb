"""Sort a roster into teams, and update the teams when the roster changes.

Start with `job.read`. `roster_input.py` and `sort_input.py` read the workbook and choose the
solver, which `exact_split.py` or `league_teams.py` then calls. `trades.py` honours moves made by
hand, `past_teams.py` reads past teams, and `sharing.py` prepares what is sent out.
"""
