"""Work with a running Excel through xlwings: the buttons, the functions and the set-up.

Start with `buttons.py`, which the template's macros call, or `udfs.py`, which has the worksheet
functions. A click (`clicking.py`) reads the open workbook through a `LiveBook`, and writes sheets
with `replacing.py`, which keeps a backup while `paint.py` draws them. `connection.py` tells Excel
which Python to use, and `doctor.py` checks that set-up.
"""
