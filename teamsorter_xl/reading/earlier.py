"""Our own Schedule sheet read back, as the organiser may have edited it."""

import datetime as dt
import re
from collections.abc import Iterator

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.dates import time_of, written_date
from teamsorter_xl.reading.cells.grid import Grid, text_of, words_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.roster.name_matching import NameIndex
from teamsorter_xl.reading.settings.kinds import Whole
from teamsorter_xl.solvers.season.request import EarlierSession


def read_schedule(grid: Grid, names: list[str], findings: Findings) -> list[EarlierSession]:
    header_row = next((n for n, row in grid.rows.items() if "date" in map(words_of, row)), None)
    headers = list(map(words_of, grid.rows.get(header_row or 0, ())))
    seats = [
        column for column, words in enumerate(headers) if re.match(r"(?:pair|side) [12]", words)
    ]
    if header_row is None or not seats or not {"time", "court"} <= set(headers):
        raise findings.fatal(
            grid.title, "Its headers have changed, so it cannot be read back. Restore them."
        )
    date_column, time_column, court_column = map(headers.index, ("date", "time", "court"))
    index, guests = NameIndex(names), dict[str, None]()

    def players(row: int) -> Iterator[str]:
        for text in filter(None, (text_of(grid.cell(row, seat)) for seat in seats)):
            match, typed = index.match(text), shareable_name(text)
            if match.player is None:
                guests[typed] = None
            elif not match.is_exact:
                findings.notes.append(
                    f"In {grid.title}, read {quoted(typed)} as {names[match.player]}."
                )
            yield typed if match.player is None else names[match.player]

    sessions: dict[tuple[dt.date, dt.time | None, int], EarlierSession] = {}
    playing: set[tuple[dt.date, str]] = set()
    for row in grid.rows:
        if row <= header_row or not (on_court := tuple(players(row))):
            continue
        written, when = written_date(grid.cell(row, date_column)), grid.cell(row, time_column)
        date, time = written.plain_date if written else None, time_of(when)
        court = Whole(1, 10**6).read(grid.cell(row, court_column))
        if date is None:
            findings.problem(grid.place(row, date_column), "Type a date such as 2026-10-01.")
        elif twice := next(
            (n for n in on_court if on_court.count(n) > 1 or (date, name_key(n)) in playing), None
        ):
            findings.problem(
                grid.place(row, seats[on_court.index(twice)]),
                f"{twice} is down twice for this date. Correct one.",
            )
        elif when is not None and time is None:
            findings.problem(grid.place(row, time_column), "Type a time such as 18:00.")
        elif court is None or (date, time, court) in sessions:
            findings.problem(
                grid.place(row, court_column), "Type a court number that is not used twice."
            )
        else:
            playing |= {(date, name_key(name)) for name in on_court}
            sessions[date, time, court] = EarlierSession(
                date=date, time=time, court=court, players=on_court
            )
    if guests:
        findings.warn(
            f"On {grid.title} but not among the players, so given no more games: {listed(guests)}."
        )
    return list(sessions.values())
