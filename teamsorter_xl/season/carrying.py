"""What the organiser has typed beside a result, carried into the one that replaces it."""

from dataclasses import replace

from teamsorter_xl.core.names import is_reserved
from teamsorter_xl.report.blocks import View
from teamsorter_xl.report.record import Added, Record
from teamsorter_xl.report.tables import as_data, from_data
from teamsorter_xl.report.titles import TEAM_RESULTS, Results
from teamsorter_xl.season.results import players_by_row
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.storage.memory import SetAside


def put_new_result(
    season: Season, results: Results, record: Record, view: View, *, is_an_update: bool
) -> None:
    """Make a record the job's result, with the organiser's columns from the last one."""
    before, keys = season.record(results), set(record.table.keys(results.keys))
    added = view.carried(before.to_pass_on(results.keys), before) if before else {}
    if results is TEAM_RESULTS:
        added = _with_those_who_are_back(season, added, keys)
    elif before and results.seat_headers and not is_an_update:
        keys = _rows_with_the_same_players(before, record, results)
    kept = {header: {k: cells[k] for k in cells if k in keys} for header, cells in added.items()}
    season.put(results, replace(record, added=kept))
    season.new_views[results.job] = view
    if before and results is not TEAM_RESULTS and _cells_in(kept) < _cells_shown(before, results):
        season.tables_to_keep.add(results.job)


def _cells_in(added: Added) -> int:
    return sum(map(len, added.values()))


def _cells_shown(record: Record, results: Results) -> int:
    """Return how many cells of the organiser's stand in a result's table."""
    rows = set(record.current(results.keys).keys(results.keys))
    return sum(len(rows & cells.keys()) for cells in record.to_pass_on(results.keys).values())


def _with_those_who_are_back(season: Season, added: Added, players: set[str]) -> Added:
    """Set aside the cells of players who are on no team now, and return those of all who are."""
    aside, last = season.memory.set_aside, season.record(TEAM_RESULTS)
    were_shown = set(last.table.keys(TEAM_RESULTS.keys) if last else ())
    for key in were_shown.union(*added.values()):
        aside.pop(key, None)
        typed = {header: as_data(cells[key]) for header, cells in added.items() if key in cells}
        if typed and key not in players and not is_reserved(key):
            aside[key] = SetAside(since=season.steps.next_number, cells=typed)
    whole = {header: dict(cells) for header, cells in added.items()}
    for key in players & aside.keys():
        for header in aside[key].cells.keys() & whole.keys():
            whole[header][key] = from_data(aside[key].cells[header])
    return whole


def _rows_with_the_same_players(before: Record, after: Record, results: Results) -> set[str]:
    was, now = (
        set(zip(table.keys(results.keys), players_by_row(table, results), strict=True))
        for table in (before.current(results.keys), after.table)
    )
    return {key for key, _ in was & now}
