"""Store a season in a workbook, without writing over anything of the organiser's.

Start with `placement_of` in `drawing.py`, which works out what a door has to write. `memory.py` is
the hidden sheet that holds the players, results and steps. `ownership.py` detects the organiser's
changes to our sheets, and `titles.py` chooses titles so that those are kept. `marks.py` identifies
a workbook's format, and `migration.py` reads the earlier formats.
"""
