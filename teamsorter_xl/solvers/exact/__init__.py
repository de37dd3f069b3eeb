"""Split players into equal teams whose total ratings are proven to be as close as possible.

Start with `sort_teams` in `solve.py`. It checks the request (`request.py`), groups equally rated
players into classes (`instance.py`), and runs `search.py`, which chooses among the algorithms in
`methods/`. `objective.py` defines the fairest split. A split says which classes make up each team,
while a line-up (`lineups.py`) says which players do.
"""
