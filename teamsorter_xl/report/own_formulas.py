"""A formula that the organiser has put in a row of our table, in a form that can move with it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from teamsorter_xl.reading.cells.grid import column_letter
from teamsorter_xl.report.model import Value

_CELLS = re.compile(r"\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}")
_CORNER = re.compile(r"([A-Z]{1,3})(\$?\d+)?")
_ITS_ROW, _A_COLUMN = "⟪row⟫", re.compile("⟦(.*?)⟧", re.DOTALL)


@dataclass(frozen=True)
class OwnFormula:
    pattern: str
    """With marks in place of its own row's number, and of the table's columns, by header."""
    value: Value

    @classmethod
    def of(cls, text: str, row: int, headers: Mapping[int, str], value: Value) -> "OwnFormula":
        from openpyxl.formula.tokenizer import Tokenizer, TokenizerError

        marks = {column_letter(column): f"⟦{header}⟧" for column, header in headers.items()}

        def marked(corner: re.Match[str]) -> str:
            number = _ITS_ROW if corner[2] == str(row) else corner[2] or ""
            return marks.get(corner[1], corner[1]) + number

        try:
            parts = [token.value for token in Tokenizer(f"={text}").items]
        except TokenizerError:
            return cls(text, value)
        moving = (_CORNER.sub(marked, part) if _CELLS.fullmatch(part) else part for part in parts)
        return cls("".join(moving), value)

    def at(self, row: int, headers: Sequence[str]) -> str | None:
        """None if it needs a column that is gone."""
        if not set(_A_COLUMN.findall(self.pattern)) <= set(headers):
            return None
        text = self.pattern.replace(_ITS_ROW, str(row))
        return _A_COLUMN.sub(lambda mark: column_letter(headers.index(mark[1])), text)
