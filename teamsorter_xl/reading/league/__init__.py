"""Read the columns that make a roster a league: groups, coaches, nights and the like.

Start with `LeagueColumns` in `columns.py`, which hands each kind of column to its reader in the
other modules. `quotas.py` reads the rules such as "at least one goalkeeper", and `pins.py` works
out which team a typed name means.
"""
