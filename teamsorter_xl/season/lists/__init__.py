"""The season's lists of players: who is who on them, and the import of a newer one.

`importing.offer` hands the season a newer list. When a job reads that list through `reading.py`,
its rows are matched to players (`matching.py`) and merged with the organiser's own changes
(`merging.py`). `importing.finish_imports` then writes the outcome into the season's own sheet.
"""
