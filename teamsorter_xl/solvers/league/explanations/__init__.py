"""Teams in an organiser's terms: their figures, and the rules to blame for what is uneven.

Start at `describing.py`. `conflicts.py` explains why there are no teams at all.
"""
