"""The exact engines, which find the best teams or show that there are none better.

`exhaustive.py` tries every way, `programme.py` asks HiGHS, `cover.py` chooses among whole teams,
and `few_moves.py` tries every way to move a few players. One that runs out of work, or meets a rule
that it cannot honour, raises `OutOfReachError`, and then no proof is claimed.
"""
