"""One division's problem: its players, the rules that they give rise to, and what is best.

Start at `entries.py`, which lists the rules, and then `league.py`, which the engines read.
"""
