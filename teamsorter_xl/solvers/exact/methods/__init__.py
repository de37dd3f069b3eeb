"""Find, prove and count the fairest splits.

`exact/search.py` chooses among these methods, so start there. `local_search.py` finds good splits
of any size. `two_teams.py` solves two teams with one rating, and `pairs.py` solves teams of two
with `matching.py`. Any other proof is a sweep (`sweep.py`) over the teams from `candidates.py`,
encoded by `packing.py`. `counting.py` numbers a sweep's line-ups, and `forecast.py` estimates
whether that will fit the budget.
"""
