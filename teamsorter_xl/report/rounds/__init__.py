"""Report several rounds of teams, in which teammates change from round to round.

`table.py` makes the Rounds table and each player's card, and `screen.py` makes the page's cards and
measures rounds that were edited. Start with `rounds_view` in `view.py`.
"""
