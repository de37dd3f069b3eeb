"""Read notes outside the players' rows that name several players, as `Keep apart: Leo, Jack`."""

from collections import defaultdict

from teamsorter_xl.core.wording import list_of
from teamsorter_xl.reading.columns.roles import IGNORED, Role
from teamsorter_xl.reading.mentions.remarks import RULES_IN_WORDS, names_in_a_note, says_apart
from teamsorter_xl.reading.questions import Question
from teamsorter_xl.reading.roster.roster import Roster

_USES = {**RULES_IN_WORDS, Role.CAPTAIN: "They are captains"}


def settle_loose_notes(roster: Roster) -> None:
    """Ask what each note that names several players means, and add columns to say so.

    The columns are added to the roster's table, and hold groups, keep-aparts or captains.
    """
    grid, row_of = roster.table.grid, {name: row for row, name in roster.name_in_row.items()}
    taken = {*roster.player_rows, *roster.guest_rows, roster.table.header_row}
    notes = (
        (grid.place(row, index), part)
        for row in grid.rows
        if row not in taken
        for index, cell in enumerate(grid.rows[row])
        if isinstance(cell, str)
        for part in _split_note(cell)
    )
    columns: defaultdict[Role, defaultdict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for place, note in notes:
        names = names_in_a_note(note, roster.index)
        if len(names) < 2 or (role := _ask_note_meaning(roster, names, note, place)) is None:
            continue
        for name in names:
            player = roster.index.match(name).player
            if player is not None:
                others = [other for other in names if other != name]
                cells = columns[role][row_of[roster.index.names[player]]]
                cells += ["Yes"] if role is Role.CAPTAIN else others
    for role, rows in columns.items():
        texts = {row: ", ".join(dict.fromkeys(cells)) for row, cells in rows.items()}
        header = f"{role.value.label} (from a note)"
        roster.table = roster.table.with_column_added(header, texts, roster.name_column, role)


def _split_note(note: str) -> list[str]:
    """Return a note split at its semicolons, with any label repeated at the start of each part."""
    label, colon, rest = note.partition(":")
    return [f"{label}: {part}" for part in rest.split(";")] if colon else note.split(";")


def _ask_note_meaning(roster: Roster, names: list[str], note: str, place: str) -> Role | None:
    """Ask what a note about some players means, and return that role, or None to ignore it.

    The question repeats only the names, since the rest may be private.
    """
    roles = [Role.APART] * says_apart(note) + list(_USES)
    by_answer = {role.value.read_as: role for role in roles}
    question = Question(
        f"note on {list_of(sorted(names), most=6)}",
        f"A note names {list_of(names, most=6)}. What is meant?",
        {answer: _USES[role] for answer, role in by_answer.items()} | {IGNORED: "Nothing"},
        place,
    )
    return by_answer.get(roster.findings.settle(question))
