"""Keep track of who is who on the season's lists of players, and import newer lists.

Start with `importing.offer_list`, which hands the season a newer list. When a job reads that list
through `reading.py`, its rows are matched to known players (`matching.py`) and merged with the
organiser's changes (`merging.py`). `importing.finish_imports` then writes the outcome to the
season's sheet.
"""
