"""Read a sheet's cells, and the numbers, answers and dates in them.

Start with `grid`, which holds a sheet as plain values. `values` reads numbers and yes-or-no
answers, and `levels` reads ratings in words. `dates` reads one date or time, `date_lists` reads
several in a cell, and `foreign_dates` first translates those of other languages, by
`calendar_names`. `spelling` measures how alike two texts are.
"""
