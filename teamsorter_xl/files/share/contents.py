"""Turn a mailing into the bytes of its files."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from teamsorter_xl.core.worded import Worded
from teamsorter_xl.core.wording import list_of, quote
from teamsorter_xl.files.saving import numbered_paths, safe_stem
from teamsorter_xl.files.share.web_page import html_of
from teamsorter_xl.report.documents import FileName, Mailing

FOR_EVERYONE, PRIVATE = "For everyone", "Private"
WEB_PAGE_ENDING = ".html"

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def files_of(mailing: Mailing) -> Iterator[tuple[FileName, str, bytes]]:
    """Yield the name, suffix and bytes of each file in a mailing, except its calendars.

    Each name starts with the file's folder: For everyone, or Private.
    """
    for name, ending, data in _render_files(mailing):
        yield (PRIVATE if name in mailing.private else FOR_EVERYONE, *name), ending, data


def _render_files(mailing: Mailing) -> Iterator[tuple[FileName, str, bytes]]:
    """Yield the name, suffix and bytes of each PDF, web page, text and CSV file in a mailing.

    A PDF that no installed font can print is skipped with a warning.
    """
    unprintable: dict[str, None] = {}
    for name, pages in mailing.pdfs.items():
        from teamsorter_xl.files.share.pdf import UnprintableError, pdf_of  # slow to import

        try:
            yield name, ".pdf", pdf_of(pages)
        except UnprintableError as error:
            unprintable |= dict.fromkeys(error.texts)
    if unprintable:
        mailing.findings.warn(_why_unprintable(unprintable))
    if mailing.web_page:
        yield mailing.web_page.name, WEB_PAGE_ENDING, html_of(mailing.web_page)
    texts = {mailing.text_name: mailing.text} if mailing.text else {}
    texts |= {(f"{name} for the chat",): text for name, text in mailing.standings_texts.items()}
    for name, message in (texts | mailing.texts).items():
        yield name, ".txt", message.encode()
    for name, rows in mailing.tables.items():
        text = StringIO()
        csv.writer(text).writerows(map(_escape_formula, row) for row in rows)
        yield name, ".csv", text.getvalue().encode("utf-8-sig")


def _why_unprintable(texts: Iterable[str]) -> Worded:
    """Return the warning that no font can print some texts, with what to do instead."""
    listed = list_of(map(quote, texts), most=5)
    return Worded(
        f"No font on this computer can print {listed}, so the PDFs that need one were not written. "
        "Install such a font, or print the Handout.",
        page=f"The PDFs have no font for {listed}. "
        "Choose Web page instead. It uses your device's own fonts, and you can print it.",
    )


def part_of(mailing: Mailing, name: str) -> Mailing:
    """Return a mailing with only the PDF, table or folder of this name."""
    return replace(
        mailing,
        text="",
        web_page=None,
        standings_texts={},
        pdfs={path: pages for path, pages in mailing.pdfs.items() if path[0] == name},
        texts={path: text for path, text in mailing.texts.items() if path[0] == name},
        tables={path: rows for path, rows in mailing.tables.items() if path[0] == name},
    )


def zip_files(files: Iterable[tuple[FileName, str, bytes]]) -> bytes:
    """Return the bytes of a zip archive of some files."""
    stream, taken = BytesIO(), set[str]()
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, ending, data in files:
            paths = (
                p.as_posix() for p in numbered_paths(Path(*name[:-1], safe_stem(name[-1]) + ending))
            )
            archive.writestr(path := next(p for p in paths if p.casefold() not in taken), data)
            taken.add(path.casefold())
    return stream.getvalue()


def _escape_formula(cell: str) -> str:
    """Return a CSV cell with an apostrophe in front, if a spreadsheet would run it as a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
