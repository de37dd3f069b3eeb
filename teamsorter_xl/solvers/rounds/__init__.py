"""Plan several sets of league teams at once, with few repeated teammates.

Start at `plan_rounds` in `solve.py`. This package only checks the request and shapes the result,
which `result.py` defines. The search itself is in `league/mixing`.
"""
