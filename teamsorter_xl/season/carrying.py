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
    kept = {
        header: {k: cell for k, cell in cells.items() if k in keys}
        for header, cells in added.items()
    }
    season.put(results, replace(record, added=kept))
    season.new_views[results.job] = view
    if results is not TEAM_RESULTS and before:
        shown = set(before.current(results.keys).keys(results.keys))
        typed = sum(
            len(shown.intersection(cells)) for cells in before.to_pass_on(results.keys).values()
        )
        if sum(map(len, kept.values())) < typed:
            season.tables_to_keep.add(results.job)


def _with_those_who_are_back(season: Season, added: Added, players: set[str]) -> Added:
    """Set aside the cells of players who are on no team now, and return those of all who are."""
    aside = season.memory.set_aside
    was_shown = (
        set(record.table.keys(TEAM_RESULTS.keys))
        if (record := season.record(TEAM_RESULTS))
        else set()
    )
    for key in was_shown | {key for cells in added.values() for key in cells}:
        aside.pop(key, None)
        cells = {header: as_data(own[key]) for header, own in added.items() if key in own}
        if cells and key not in players and not is_reserved(key):
            aside[key] = SetAside(since=season.steps.next_number, cells=cells)
    return {
        header: {
            key: from_data(aside[key].cells[header])
            for key in players & aside.keys()
            if header in aside[key].cells
        }
        | cells
        for header, cells in added.items()
    }


def _rows_with_the_same_players(before: Record, after: Record, results: Results) -> set[str]:
    was, now = (
        set(zip(table.keys(results.keys), players_by_row(table, results), strict=True))
        for table in (before.current(results.keys), after.table)
    )
    return {key for key, _ in was & now}
