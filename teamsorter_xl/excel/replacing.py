"""Replace sheets in the open workbook: all of them, or none."""

from collections.abc import Sequence
from contextlib import suppress

from teamsorter_xl.core.errors import TeamSorterError
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.excel.as_it_stands import sheets_as_they_stand
from teamsorter_xl.excel.backup import Backup, drop_backup
from teamsorter_xl.excel.calls import ExcelError
from teamsorter_xl.excel.live_book import LiveBook
from teamsorter_xl.excel.paint import Painting, paint, store_choices
from teamsorter_xl.excel.patches import Patch, patches_back, patches_for
from teamsorter_xl.season.storage.ownership import rows_digest, stamp_of
from teamsorter_xl.season.storage.placing import Placement, free_title_for_the_old


class UnfinishedError(ExcelError):
    """Sheets are half written, and Excel would not let them be put back from the backup."""


class PutBackError(ExcelError):
    """The sheets were put back, but the organiser's colours and notes are now on copies."""

    def __init__(self, reason: str, copies: list[str]) -> None:
        super().__init__(reason)
        self.whereabouts = f"Your colours, notes and the like are on {listed(map(quoted, copies))}."


def replace_sheets(live: LiveBook, placement: Placement) -> None:
    """Paint the sheets. If that fails, put the earlier ones back and raise the error."""
    if live.is_locked:
        raise TeamSorterError(
            "This workbook is protected, so sheets cannot be added. "
            "On the Review tab, turn off Protect Workbook."
        )
    coming, aside, active = placement.sheets, placement.set_aside, live.active_title
    renamed = {title: old for title, old in aside.items() if not live.can_copy(title)}
    standing = [s for s in sheets_as_they_stand(live, coming) if s.title not in renamed]
    choices = store_choices(live, [*coming, *standing])
    paintings = [Painting.of(sheet, choices) for sheet in coming]
    table, there = coming[0].title, {*live.titles, *(sheet.title for sheet in standing)}
    digests = [stamp_of(sheet).digest for sheet in (coming[0], *standing[:1])]
    way_back = [Painting.of(sheet, choices) for sheet in standing]
    digests += (digest for each in (paintings[0], *way_back[:1]) for digest in _half_done(each))
    backup = Backup(
        way_back,
        [sheet.title for sheet in coming if sheet.title not in there],
        renamed,
        live.calculation,
        table,
        [*digests, rows_digest({}), _digest_of(live, table)],
        patches_back(live, placement.edits),
    )
    copies = []
    try:
        live.set_updating(backup.calculation, screen=False)
        for title in (title for title in aside if title not in renamed):
            live.keep_a_copy(title, aside[title])
            copies.append(aside[title])
        backup.write(live)
    except ExcelError as error:
        with suppress(ExcelError):
            drop_backup(live)
        with suppress(ExcelError):
            live.set_updating(backup.calculation, screen=True)
        live.show(active)
        raise (PutBackError(str(error), copies) if copies else error) from None
    try:
        for title, old in renamed.items():
            live.rename(title, old)
        _paint_and_finish(
            live, paintings, patches_for(placement.edits), {*live.titles} - {*renamed}, backup
        )
    except Exception as error:
        try:
            _restore(LiveBook(live.book), backup)
        except ExcelError:
            raise UnfinishedError(str(error)) from error
        live.show(active)
        if copies and isinstance(error, ExcelError):
            raise PutBackError(str(error), copies) from error
        raise


def put_back_after_an_unfinished_click(live: LiveBook) -> list[str]:
    """Restore the sheets if a click has left its backup. Return what to say, if it had."""
    backup = Backup.in_book(live)
    if backup is None:
        return []
    said = ["The last click did not finish, so your sheets have been put back as they were."]
    try:
        title, active = backup.table_title, live.active_title
        if _digest_of(live, title) not in backup.table_digests:
            old = free_title_for_the_old(title, live.taken_titles)
            (live.keep_a_copy if live.can_copy(title) else live.rename)(title, old)
            said.append(f"{quoted(title)} as it stood since then is kept as {quoted(old)}.")
        _restore(LiveBook(live.book), backup)
    except ExcelError as error:
        raise UnfinishedError(str(error)) from error
    live.show(active)
    return said


def _restore(live: LiveBook, backup: Backup) -> None:
    """Undo as much as was done. It may be stopped at any point and be run again."""
    try:
        renamed = {title: old for title, old in backup.renamed.items() if old in live.titles}
        for title in reversed(live.titles):
            if title in backup.added or title in renamed:
                live.delete(title)
        for title, old in renamed.items():
            live.rename(old, title)
        _paint_and_finish(live, backup.paintings, backup.patches, {*live.titles}, backup)
    except ExcelError:
        live.set_updating(backup.calculation, screen=True)
        raise


def _paint_and_finish(
    live: LiveBook,
    paintings: list[Painting],
    patches: Sequence[Patch],
    there: set[str],
    backup: Backup,
) -> None:
    live.set_updating("manual", screen=False)
    for patch in patches:
        patch.write(live)
    paint(live, paintings, there)
    live.set_updating(backup.calculation, screen=True)
    drop_backup(live)


def _half_done(painting: Painting) -> list[str]:
    """Return the digests of the sheet after each of its two blocks, before the macro has run."""
    rows = [
        [cell.removeprefix("'") if isinstance(cell, str) else cell for cell in row]
        for row in (*painting.values, *painting.steps)
    ]
    return [rows_digest(dict(enumerate(rows[:end]))) for end in (len(painting.values), len(rows))]


def _digest_of(live: LiveBook, title: str) -> str:
    if title not in live.titles:
        return rows_digest({})
    return rows_digest(live.grid(title).rows, live.formulas(title))
