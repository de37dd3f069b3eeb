"""From a season that has been changed to the sheets and cells that a door has to write."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from teamsorter_xl.core.wording import quoted
from teamsorter_xl.reading.cells.grid import Grid, words_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.sheets import PAST_TEAMS_TITLES
from teamsorter_xl.report import theme
from teamsorter_xl.report.blocks import Destination, View
from teamsorter_xl.report.copies import copied, copy_of
from teamsorter_xl.report.model import Formula, Sheet, Styled
from teamsorter_xl.report.questions import questions_sheet
from teamsorter_xl.report.record import Record
from teamsorter_xl.report.tables import value_in
from teamsorter_xl.report.titles import ALL_RESULTS, ALL_SOLUTIONS, QUESTIONS, TEAM_RESULTS, Results
from teamsorter_xl.season.lists.players import forget_those_who_left
from teamsorter_xl.season.past_teams import past_teams_sheet
from teamsorter_xl.season.results import players_by_row, view_class
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.sheets import differences
from teamsorter_xl.season.storage.memory import Stamp
from teamsorter_xl.season.storage.ownership import NOTHING_HERE, can_refresh, is_emptied, is_plain
from teamsorter_xl.season.storage.placing import (
    Edits,
    Placement,
    TitleChooser,
    free_title_for_the_old,
)

_OCCASIONS_KEPT = 100
"""Of those whose draw is remembered, so that recording it again corrects the record."""


def needs_saving(season: Season) -> bool:
    """Tell whether a season has changed in anything that the organiser would miss."""
    if season.steps.has_moved or season.sheets.changed or season.questions:
        return True
    is_redrawn = any(_is_redrawn(season, results) for results in ALL_RESULTS)
    return is_redrawn or season.side_notes != season.as_loaded


def placement_of(season: Season) -> Placement:
    """Return all that has to be written for the workbook to hold the season as it now is."""
    placing = TitleChooser(season.book, season.memory, season.sheets.changed)
    sheets, edits = _our_sheets(season, placing), dict[str, Edits]()
    for title, (grid, _) in season.sheets.changed.items():
        if _can_be_replaced(season, title):
            sheets.append(_own_sheet(grid))
        else:
            edits[title] = dict(_edits(season, title))
    sheets.sort(key=lambda sheet: sheet.is_hidden)
    return Placement([*sheets, memory_sheet(season)], placing.set_aside, edits, placing.warnings)


def _our_sheets(season: Season, placing: TitleChooser) -> list[Sheet]:
    """Return the result sheets that have changed, the newest first, and then Questions."""
    newest_first = sorted(ALL_RESULTS, key=lambda results: results.job not in season.new_views)
    roles = {
        results: wanted for results in newest_first if (wanted := _roles_to_draw(season, results))
    }
    for results, wanted in roles.items():
        placing.reserve(wanted, partial(_can_refresh, season, results))
        _keep_a_table_with_typing(season, results, placing)
    questions = season.questions
    if questions is None and season.answers != season.as_loaded.answers:
        questions = Findings(season.answers)
    if questions:
        placing.reserve([QUESTIONS], lambda *_: True)
    # They are drawn once all have titles, since a result's sheets show the warnings about those.
    sheets = [s for each in roles for s in _result_sheets(season, each, roles[each], placing)]
    if questions:
        sheets.append(questions_sheet(questions, shows_unused=not season.memory.is_a_copy))
    return list(map(placing.stamped, sheets))


def memory_sheet(season: Season) -> Sheet:
    records = {results: record for results in ALL_RESULTS if (record := season.record(results))}
    seated = {
        key
        for results, record in records.items()
        for row in players_by_row(record.table, results)
        for key in row
    }
    forget_those_who_left(season.memory, season.steps.oldest_number, seated)
    season.memory.results = {results.job: record.packed for results, record in records.items()}
    season.memory.recorded = dict(sorted(season.memory.recorded.items())[-_OCCASIONS_KEPT:])
    return season.memory.sheet()


def view_of(season: Season, results: Results, record: Record) -> View:
    """Return a result's view with any changes by hand, and a warning if it is out of date."""
    view = season.new_views.get(results.job) or view_class(results).as_left(record)
    return view.out_of_date(season.memory.outdated.get(results.job, ""))


def sheets_as_shown(season: Season, results: Results, record: Record) -> list[Sheet]:
    """Return a result's sheets as they would be drawn where they stand, and stamp them."""
    placing = TitleChooser(season.book, season.memory, ())
    placing.reserve(results.roles, lambda *_: True)
    venue = Destination(placing.titles, season.book.takes_formulas)
    sheets = view_of(season, results, record).sheets(record.current(results.keys), venue)
    return list(map(placing.stamped, sheets))


def _is_redrawn(season: Season, results: Results) -> bool:
    now, shown = season.record(results), season.on_the_sheets.get(results.job)
    if now is None or shown is None:
        return now is not shown
    if results is TEAM_RESULTS and season.renamed_teams:  # Team Names was typed on, even if undone
        return True
    return results.job in season.new_views or now != replace(shown, made_from=now.made_from)


def _roles_to_draw(season: Season, results: Results) -> tuple[str, ...]:
    """Return the roles of the sheets to write: all, or those that carry the verdict, or none."""
    if season.record(results) is None:
        stamps = ((role, season.memory.stamp(role)) for role in results.roles)
        there = tuple(role for role, stamp in stamps if stamp and stamp.title in season.book.titles)
        return there if _is_redrawn(season, results) else ()
    if _is_redrawn(season, results):
        return results.roles
    if season.memory.outdated.get(results.job) != season.as_loaded.outdated.get(results.job):
        return tuple(role for role in results.roles[1:] if role != ALL_SOLUTIONS)
    return ()


def _can_refresh(season: Season, results: Results, role: str, stamp: Stamp) -> bool:
    return can_refresh(season.book, role, stamp, results, season.on_the_sheets.get(results.job))


def _keep_a_table_with_typing(season: Season, results: Results, placing: TitleChooser) -> None:
    title = placing.titles.get(results.roles[0], "")
    is_written_over = title in season.book.titles and title not in placing.set_aside
    if is_written_over and results.job in season.tables_to_keep:
        old = placing.set_aside[title] = free_title_for_the_old(title, season.book.taken_titles)
        placing.warnings.append(
            f"Some of what you typed on {title} was about games or teams that are gone. "
            f"It is kept on {quoted(old)}."
        )


def _result_sheets(
    season: Season, results: Results, roles: tuple[str, ...], placing: TitleChooser
) -> list[Sheet]:
    if (record := season.record(results)) is None:
        return list(map(_emptied, roles))
    view = view_of(season, results, record)
    if results.job in season.new_views:
        view = view.model_copy(update={"warnings": [*view.warnings, *placing.warnings]})
    stamps = {role: season.memory.stamp(role) for role in results.roles}
    titles = {role: stamp.title if stamp else role for role, stamp in stamps.items()}
    titles |= placing.titles
    sheets = view.sheets(
        record.current(results.keys), Destination(titles, season.book.takes_formulas)
    )
    return [sheet for sheet in sheets if sheet.title in roles]


def _emptied(title: str) -> Sheet:
    return Sheet(title, [60.0], [[Styled(NOTHING_HERE, theme.MUTED)]], is_hidden=True)


def _can_be_replaced(season: Season, title: str) -> bool:
    """Tell whether one of the organiser's sheets may be written whole, and not cell by cell."""
    book = season.book
    if title not in book.titles or is_emptied(book, title):
        return True
    is_in_our_look = season.memory.is_a_copy or _is_past_teams(title) or "(old" in title
    return is_in_our_look and is_plain(book, title) and not season.sheets.formulas(title)


def _is_past_teams(title: str) -> bool:
    return words_of(title) in map(words_of, PAST_TEAMS_TITLES)


def _own_sheet(grid: Grid) -> Sheet:
    if not grid.rows:
        return _emptied(grid.title)
    return past_teams_sheet(grid) if _is_past_teams(grid.title) else copy_of(grid)


def _edits(season: Season, title: str) -> Iterator[tuple[tuple[int, int], Styled]]:
    (grid, formulas), old = season.sheets.changed[title], season.book.formulas(title)
    other_formulas = (at for at in {*formulas, *old} if formulas.get(at) != old.get(at))
    for at in sorted({*differences(season.book.grid(title), grid), *other_formulas}):
        cell = copied(grid.cell(*at), is_header=False)
        text = formulas.get(at, "")
        is_ordinary = text and text[0] not in "{["  # an array formula gives way to its value
        formula = Formula(text, value_in(grid.cell(*at)))
        yield at, Styled(formula, cell.style) if is_ordinary else cell
