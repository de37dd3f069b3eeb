"""Read the players on a roster: their rows, their names, and who is left out.

Start with `read_roster` in `players.py`. It returns a `Roster` (`roster.py`), from which other
readers claim their columns. It finds the names with `name_columns.py`, the players' rows with
`player_rows.py`, namesakes with `namesakes.py`, and who is not playing with `leaving_out.py`.
"""
