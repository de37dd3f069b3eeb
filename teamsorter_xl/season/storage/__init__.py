"""How a season lies in a workbook.

`memory.py` is the hidden sheet. `drawing.py` works out what a door has to write, and
`ownership.py` and `placing.py` see that nothing of the organiser's is written over.
"""
