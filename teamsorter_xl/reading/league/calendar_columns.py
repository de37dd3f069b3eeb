"""Find the columns that list weekdays or dates. Their headers vary too much to go by alone."""

import re
from collections.abc import Callable

from teamsorter_xl.reading.cells.grid import Cell, words_of
from teamsorter_xl.reading.cells.values import means_nothing, yes_or_no
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.roster.roster import Roster

CANNOT = re.compile(
    r"\b(?:not|no|cannot|cant|wont|doesnt|dont|unavailab\w+|unable|conflicts?|clash(?:es)?|busy|bad"
    r"|blocked|blackouts?|avoid|away|out|off|absen\w+|miss\w*|except|holidays?|vacations?)\b"
)
ANY_TIME = re.compile(
    r"(?:any|all|every|either|flexible|whenever|always)\w*\b.*"
    r"|no (?:conflict|preference|restriction|date)s?\b.*|none\b.*"
)
_CAN = re.compile(r"\b(?:can|availab\w+|free|practi[cs]es?|training)\b")
_SOMETHING_ELSE = re.compile(r"\b(?:prefer\w*|favou?rite|from|until|since|after|birth|last)\b")
_ROWS_SAMPLED = 200


def claim_listing(
    roster: Roster, role: Role, use: str, lists: Callable[[Cell], object]
) -> list[Column]:
    """The column that a setting names, or else those whose answers mostly pass `lists`."""
    if role in roster.settings.columns:
        return roster.claim(role, use)

    def is_one(column: Column) -> bool:
        words = words_of(column.header)
        if not (CANNOT.search(words) or _CAN.search(words)) or _SOMETHING_ELSE.search(words):
            return False
        cells = [cell for cell in roster.table.cells(column) if says_something(cell)]
        listing = sum(bool(lists(cell)) for cell in cells[:_ROWS_SAMPLED])
        return 2 * listing > len(cells[:_ROWS_SAMPLED]) or (bool(listing) and role.matches(words))

    columns = [c for c in roster.table.columns if c not in roster.uses and is_one(c)]
    roster.uses |= dict.fromkeys(columns, use)
    return columns


def says_something(cell: Cell) -> bool:
    """Whether it is more than a way to say that any day will do."""
    is_plain = means_nothing(cell) or yes_or_no(cell) is not None
    words = words_of(cell)
    return not is_plain and (not ANY_TIME.fullmatch(words) or bool(re.search(r"but|except", words)))
