"""Keep the user's formulas from showing what result sheets held before being refreshed."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from math import inf

from teamsorter_xl.files.xlsx.markup import tag
from teamsorter_xl.files.xlsx.package import Package
from teamsorter_xl.files.xlsx.sheet_text import editing_outline, formula_cells, outline
from teamsorter_xl.files.xlsx.workbook_part import WorkbookPart

Edges = tuple[int | None, int | None, int | None, int | None]
"""A range's left, top, right and bottom edges, with None for an open side."""

_REFERENCE = re.compile(
    r"""(?:(?:'(?P<quoted>(?:[^']|'')+)'|(?P<bare>[\w.]+))!)?(?<![\w.$])
        (?P<cells>\$?[A-Z]{1,3}\$?\d+(?::\$?[A-Z]{1,3}\$?\d+)?
                 |\$?[A-Z]{1,3}:\$?[A-Z]{1,3}
                 |\$?\d+:\$?\d+)(?![\w(!])""",
    re.VERBOSE,
)


def refresh_formulas(package: Package, contents: WorkbookPart, replaced: list[str]) -> None:
    """Make sure that formulas which read the replaced sheets are recalculated on opening.

    Excel recalculates when asked to, so its sheets stay as they are. LibreOffice ignores the
    request, and works out only formulas that have no saved result. In a file that LibreOffice
    saved, the results that depend on a replaced sheet are therefore removed.
    """
    contents.recalculate_on_opening()
    version = contents.root.find(tag("fileVersion"))
    if not replaced or version is None or version.get("appName") != "Calc":
        return
    parts = {title: part for title, part in contents.worksheets.items() if title not in replaced}
    formulas = {
        (title, cell.get("r", "")): formula.text or ""
        for title, part in parts.items()
        for cell, formula in formula_cells(outline(package, part, formulas_with=""))
    }
    stale = _dependent_cells(replaced, formulas, dict(contents.names))
    for title in {title for title, _ in stale}:
        with editing_outline(package, parts[title], formulas_with="") as root:
            for cell, _ in formula_cells(root):
                if (title, cell.get("r")) in stale and (result := cell.find(tag("v"))) is not None:
                    cell.remove(result)


def _dependent_cells(
    replaced: list[str], formulas: dict[tuple[str, str], str], names: dict[str, str]
) -> set[tuple[str, str]]:
    """Return the sheet and address of each formula that depends on a replaced sheet.

    Indirect dependence, through other formulas or defined names, counts too.
    """
    from openpyxl.utils.cell import coordinate_to_tuple

    reads = {cell: list(_ranges_read(cell[0], text, names)) for cell, text in formulas.items()}
    found = {cell for cell in reads if any(title in replaced for title, _ in reads[cell])}
    stale: set[tuple[str, str]] = set()
    while found:
        stale |= found
        rows: defaultdict[str, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for title, (row, column) in sorted((t, coordinate_to_tuple(a)) for t, a in found):
            rows[title][column].append(row)
        found = {
            cell
            for cell in reads.keys() - stale
            if any(_covers(edges, rows[title]) for title, edges in reads[cell])
        }
    return stale


def _covers(edges: Edges, rows_by_column: dict[int, list[int]]) -> bool:
    """Return whether a range includes any of some cells, given as sorted rows by column."""
    left, top, right, bottom = edges
    return any(
        (left or 0) <= column <= (right or inf)
        and bisect_left(rows, top or 0) < bisect_right(rows, bottom or inf)
        for column, rows in rows_by_column.items()
    )


def _ranges_read(title: str, formula: str, names: dict[str, str]) -> Iterator[tuple[str, Edges]]:
    """Yield the sheet title and edges of each range that a formula or its defined names read."""
    from openpyxl.utils.cell import range_boundaries

    named = (names[word] for word in re.findall(r"[\w.]+", formula) if word in names)
    for match in _REFERENCE.finditer(" ".join([formula, *named])):
        sheet = (match["quoted"] or "").replace("''", "'") or match["bare"] or title
        yield sheet, range_boundaries(match["cells"])
