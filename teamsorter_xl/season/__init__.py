"""The season: all that one workbook holds, from the first list to the last game.

A door loads a `Season` from a workbook, a job changes it, and the door saves what `drawing.py`
makes of it. Start in `season.py`. Who is who is settled in `matching.py` and `players.py`, a newer
list comes in through `importing.py`, Undo is in `steps.py`, and `migration.py` reads earlier
formats. The files that those left side by side are gathered by `files/old_outputs.py`.
"""
