"""Keep a formula that the organiser typed in our table, so that it moves with its row."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from teamsorter_xl.reading.cells.grid import column_letter
from teamsorter_xl.report.model import Value

_CELLS = re.compile(r"\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}")
_CORNER = re.compile(r"([A-Z]{1,3})(\$?\d+)?")
_ITS_ROW, _A_COLUMN = "⟪row⟫", re.compile("⟦(.*?)⟧", re.DOTALL)
_ONE_CELL, _MANY_CELLS = "{=", "[="


def as_array(text: str, *, fills_more_cells: bool = False) -> str:
    """Return a formula's text as `{=text}`, or as `[=text]` if it fills several cells.

    That is how a book's `formulas`, and the macros, mark an array formula.
    """
    return f"{_MANY_CELLS}{text}]" if fills_more_cells else f"{_ONE_CELL}{text}}}"


@dataclass(frozen=True)
class OwnFormula:
    """An organiser's formula in a result's table, in a form that can move with its row."""

    pattern: str
    """The pattern has marks in place of the row's number and the table's column letters.

    A column's mark holds its header.
    """
    value: Value
    is_array: bool = False
    fills_more_cells: bool = False
    """A formula that fills several cells cannot move with one row, so only its value does."""

    @classmethod
    def from_text(
        cls, text: str, row: int, headers: Mapping[int, str], value: Value
    ) -> "OwnFormula":
        """Return a movable form of the formula `text`, which was found in row `row`.

        `headers` has the table's headers by column, and `value` is the formula's last result.
        """
        from openpyxl.formula.tokenizer import Tokenizer, TokenizerError

        fills_more_cells = text.startswith(_MANY_CELLS)
        is_array = fills_more_cells or text.startswith(_ONE_CELL)
        text = text[2:-1] if is_array else text
        marks = {column_letter(column): f"⟦{header}⟧" for column, header in headers.items()}

        def mark_references(cells: str) -> str:
            """Return a reference with marks for the table's columns and its own row."""
            # SUM(F2:F19) is about the whole table, even in row 19. SUM(F$2:F19) runs with its row.
            moves = {n for _, n in _CORNER.findall(cells) if not n.startswith("$")} == {str(row)}

            def mark_corner(found: re.Match[str]) -> str:
                number = _ITS_ROW if moves and found[2] == str(row) else found[2] or ""
                return marks.get(found[1], found[1]) + number

            return _CORNER.sub(mark_corner, cells)

        try:
            parts = [token.value for token in Tokenizer(f"={text}").items]
        except TokenizerError:
            return cls(text, value, is_array, fills_more_cells)
        moving = (mark_references(part) if _CELLS.fullmatch(part) else part for part in parts)
        return cls("".join(moving), value, is_array, fills_more_cells)

    @property
    def columns(self) -> set[str]:
        """Return the headers of the table's columns that the formula reads."""
        return set(_A_COLUMN.findall(self.pattern))

    def text_for_row(self, row: int, headers: Sequence[str]) -> str | None:
        """Return the formula's text for a row of a sheet that has these headers.

        Return None if the formula reads a column that is gone, or fills several cells.
        """
        if self.fills_more_cells or not self.columns <= set(headers):
            return None
        text = self.pattern.replace(_ITS_ROW, str(row))
        return _A_COLUMN.sub(lambda mark: column_letter(headers.index(mark[1])), text)
