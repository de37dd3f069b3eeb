"""Model the season: all that one workbook holds, from the first list to the last game.

A door loads a `Season` from a workbook, a job changes it, and the door saves it. Start in
`season.py`. Undo is in `steps.py`. `lists/` works out who is who and imports a newer list.
`storage/` has the hidden memory sheet, decides what is to be written, and reads earlier formats.
"""
