"""Find the best teams, or show that there are none better, by exact methods.

Start at `exhaustive.py`, which tries every arrangement. `programme.py` asks HiGHS, `cover.py`
chooses among whole teams, and `few_moves.py` tries every way to move a few players.
`even_counts.py` and `narrowing.py` use these engines on the counts and on the gap in strength. An
engine that runs out of work, or meets a rule that it cannot honour, raises `OutOfReachError`, and
then no proof is claimed.
"""
