"""Model one division's problem: its players, their rules, and which teams are best.

Start at `entries.py`, which makes the rules from the players, and then `league.py`, which turns the
rules into the table that the engines read. `objective.py` scores teams, and `divisions.py` splits a
request into divisions.
"""
