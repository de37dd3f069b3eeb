"""Turn the cells of an organiser's sheets into a request for a solver.

Start with `read_roster` in `roster/players.py`. `cells/` reads single values, `columns/` works out
what each column holds, and `settings/` reads the settings. `ratings/`, `league/`, `mentions/` and
`chat/` read further parts of a roster, while `availability/`, `fixtures/` and `history/` read other
sheets. Every problem is collected with its cell in a `Findings` (`findings.py`), and every doubt
becomes a `Question` (`questions.py`).
"""
