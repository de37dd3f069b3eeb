"""Describe teams in an organiser's terms, and say which rules make them uneven.

Start at `describing.py`, which turns arrangements into named teams with the figures from
`figures.py`. `blame.py` and `causes.py` explain uneven counts, `conflicts.py` explains why there
are no teams at all, and `joining.py` combines the divisions' results.
"""
