"""Small lists of made-up players."""

import datetime as dt

NAMES = [
    *("Ann Fox", "Bob Ray", "Cy Orr", "Dee Poe", "Eli Roe", "Flo Wu"),
    *("Gus Ng", "Hal May", "Ida Cox", "Jo Kim", "Kit Law", "Lu Nash"),
]
QUICKLY = {"seed": 1, "time_limit": 0.1}
FROM_JANUARY = {"first_date": "2040-01-07", **QUICKLY}


def roster(names=NAMES, **columns):
    """Return a roster's rows, with the header first.

    Each column is a function of a player's position and name, or their cells by name.
    """
    columns = {"Rating": lambda n, _: 1 + n * 5 % 9} | columns

    def cell(column, number, name):
        return column(number, name) if callable(column) else column.get(name, "")

    rows = ([name, *(cell(c, n, name) for c in columns.values())] for n, name in enumerate(names))
    return [["Name", *(header.replace("_", " ") for header in columns)], *rows]


def changed(rows, name, **cells):
    def row_of(row):
        named = dict(zip(rows[0], row, strict=True))
        return list((named | cells if named["Name"] == name else named).values())

    return [rows[0], *map(row_of, rows[1:])]


def without(rows, name):
    return [row for row in rows if name not in row]


def availability(names=NAMES[:10], first=dt.date(2040, 1, 2), weeks=4):
    """Return the rows of a list on which everyone can come every week."""
    dates = [str(first + dt.timedelta(weeks=week)) for week in range(weeks)]
    rows = ([name, 3 + n % 3 / 2, *["x"] * weeks] for n, name in enumerate(names))
    return [["Name", "Rating", *dates], *rows]


def players_in(game):
    return {game[seat] for seat in ("Pair 1a", "Pair 1b", "Pair 2a", "Pair 2b")}
