"""Find the columns that list weekdays or dates, by their answers and their headers."""

import re
from collections.abc import Callable

from teamsorter_xl.reading.cells.grid import Cell, words_of
from teamsorter_xl.reading.cells.values import means_nothing, yes_or_no
from teamsorter_xl.reading.columns.headers import question_in
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.roster.roster import Hint, Roster

CANNOT = re.compile(
    r"\b(?:not|no|never|cannot|cant|wont|doesnt|dont|isnt|unavailab\w+|unable|conflicts?|busy|bad"
    r"|clash(?:es)?|blocked|blackouts?|avoid|away|out|off|absen\w+|miss\w*|holidays?|vacations?)\b"
)
CAN = re.compile(r"\b(?:can|availab\w+|free|works?|suits?|attend\w*|ok|okay|fine|good)\b")
PRACTICE = re.compile(r"\b(?:practi[cs]es?|train|training)\b")

_ANY_TIME = re.compile(
    r"(?:any|all|every|either|flexible|whenever|always)\w*\b.*"
    r"|no (?:conflict|preference|restriction|date)s?\b.*|none\b.*"
)
_ON_TOPIC = {Role.NIGHTS: PRACTICE, Role.AWAY: re.compile(r"\b(?:games?|match(?:es)?|play)\b")}
_PLAIN_WORDS = re.compile(
    r"\b(?:which|what|any|all|the|of|on|for|to|is|are|will|be|do|does|you|your|child|players?|make"
    r"|please|list|known|planned|expected|expect|plan|know|when|that|there|come|this|season|schedule"
    r"|scheduling|(?:week)?(?:day|night|end)s?|evenings?|dates?|weeks?)\b"
)
_WISH = re.compile(r"\b(?:prefer\w*|favou?rite|last)\b")
_ROWS_SAMPLED = 200


def claim_day_columns(
    roster: Roster, role: Role, use: str, lists_days: Callable[[Cell], object]
) -> list[Column]:
    """Mark the columns that list nights or dates away as used, and return them.

    These are the columns that the organiser has named for `role`. Otherwise they are those whose
    header asks when a player can come, and whose cells hold days according to `lists_days`. A
    doubtful column is added to the roster's hints, to be asked about later.
    """
    if role in roster.settings.columns or any(
        c.read_as == role.value.read_as for c in roster.table.columns
    ):
        return roster.claim(role, use)
    columns = []
    for column in roster.unclaimed_columns():
        words = question_in(column.header)
        is_about_practice = role is Role.NIGHTS and PRACTICE.search(words)
        if not (is_about_practice or CANNOT.search(words) or CAN.search(words)):
            continue
        cells = list(filter(may_restrict_days, roster.table.cells(column)))[:_ROWS_SAMPLED]
        cells_with_days = sum(bool(lists_days(cell)) for cell in cells)
        if not cells_with_days or (3 * cells_with_days < len(cells) and column.role is not role):
            continue
        is_plain = not CAN.sub("", CANNOT.sub("", _PLAIN_WORDS.sub("", words))).strip()
        is_a_wish = _WISH.search(words) and not CANNOT.search(words)
        if (is_plain or _ON_TOPIC[role].search(words)) and not is_a_wish:
            columns.append(column)
        else:
            roster.hints.append(Hint(column, column.label, "days", [role.value.read_as]))
    roster.uses |= dict.fromkeys(columns, use)
    return columns


def may_restrict_days(cell: Cell) -> bool:
    """Return whether a cell may name days: it is not blank, yes, no or `any day`."""
    words = words_of(cell)
    is_any_time = _ANY_TIME.fullmatch(words) and not re.search(r"\b(?:but|except)\b", words)
    return not (means_nothing(cell) or yes_or_no(cell) is not None or is_any_time)
