"""Find teams for one round or several that repeat few pairs of teammates.

A repeat may be of a past round or of another planned round. Start at `mix_rounds` in `plan.py`,
which drives the tabu search in `swap_search.py`. `round_limits.py` says what each round must keep
to, and `pairs.py` says what each repeat costs.
"""
