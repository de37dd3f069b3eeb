"""Report a doubles season: its schedule, who plays when, and what each player got.

`games.py`, `grid.py` and `players.py` each draw a sheet, `verdict.py` words the verdict,
`screen.py` makes the page's cards, and `appointments.py` lists calendar appointments. Start with
`SeasonView` in `view.py`.
"""
