"""Make what the page sends out: the chat's text, PDFs, a web page, a zip and calendars."""

from base64 import b64encode
from collections.abc import Iterator
from typing import NamedTuple

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.files.saving import safe_stem
from teamsorter_xl.files.share.contents import WEB_PAGE_ENDING, files_of, part_of, zip_files
from teamsorter_xl.files.share.web_page import html_of
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.sharing.mailings import columns_to_choose, prepare_mailings
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.advice import on_the_page
from teamsorter_xl.reading.settings.kinds import Zone
from teamsorter_xl.report.documents import Mailing
from teamsorter_xl.season.season import Season
from teamsorter_xl.season.terms import terms_of
from teamsorter_xl.web.messages import Reply, WorkOrder
from teamsorter_xl.web.page.doubts import describe_messages
from teamsorter_xl.web.page.seasons import Change, flags_of, load_season, season_name
from teamsorter_xl.web.running import (
    job_of,
)

_WEB_PAGE, _ALL_FILES = "web page", "all files"


class Download(NamedTuple):
    """A file on offer. The field `part` asks for it."""

    part: str
    title: str
    about: str
    takes_columns: bool = False
    is_calendars: bool = False
    """Calendars come from the step `send_calendars`, since the season must remember them."""


def share(order: WorkOrder, watcher: Watcher) -> Change:
    """Reply with the texts for a group chat, the files on offer, and any warnings.

    The workbook comes too if the season changed, as when new sharing settings are stored.
    """
    season = load_season(order)
    mailing = _mailing(order, season)
    about = {
        "title": mailing.web_page.title if mailing.web_page else "",
        "text": mailing.text,
        "standings": list(mailing.standings_texts.items()),
        "downloads": [each._asdict() for each in _downloads(mailing, job_of(order), season)],
        "warnings": describe_messages(mailing.findings.warnings, terms_of(season)),
    }
    return Change(season, season.all_news, more=about)


def _downloads(mailing: Mailing, job: AnyJob, season: Season) -> Iterator[Download]:
    """Yield each file on offer, named for what it holds."""
    reword = terms_of(season).reword
    for name, *in_a_folder in mailing.pdfs:
        if not in_a_folder:
            yield Download(name, f"{name} PDF", "To print or send")
    if folder := mailing.folder_with_columns:
        title = folder if folder.endswith("lists") else f"{folder}' sheets"
        about = reword("One for each team, with emails or other columns that you tick")
        yield Download(folder, title, about, takes_columns=True)
    yield Download(_WEB_PAGE, "Web page", "One file to post or mail, fit for a phone")
    for name, about in mailing.about.items():
        yield Download(name, name, about)
    about = f"Only what is above, for the {reword((job.adds_to or job).noun)}. It is not a backup."
    about += " Do not pass on its Private folder." * bool(mailing.private)
    yield Download(_ALL_FILES, "These as one zip", about)
    if (calendars := mailing.calendars) and calendars.dates:
        about = "A zip with a file for each, to add to a phone. A newer file updates the games."
        yield Download(calendars.folder, reword(calendars.folder), about, is_calendars=True)


def list_columns(order: WorkOrder, watcher: Watcher) -> Reply:
    """Reply with the columns that may go on each team's sheet, and which of them are chosen."""
    choices = columns_to_choose(load_season(order), job_of(order), flags_of(order))
    return Reply.of_data({"columns": [choice._asdict() for choice in choices]})


def download(order: WorkOrder, watcher: Watcher) -> Reply:
    """Reply with the file that the field `part` names, or else a zip of all shared files.

    A folder comes as a zip. Raise `InputError` if making the files gives a warning, as for text
    that cannot be printed.
    """
    mailing, stem = _mailing(order, load_season(order)), safe_stem(season_name(order))
    name = str(order.fields.get("part"))
    mailing.findings = Findings()
    if mailing.web_page and name == _WEB_PAGE:
        return Reply.of_file(stem, WEB_PAGE_ENDING, html_of(mailing.web_page))
    files = [(path[1:], end, data) for path, end, data in files_of(part_of(mailing, name))]
    if not files and not mailing.findings.warnings:
        name, files = "share", list(files_of(mailing))
    if unprintable := mailing.findings.warning_messages(on_the_page):
        raise InputError(unprintable[0])
    (path, ending, data), *others = files
    if others or path[1:]:
        ending, data = ".zip", zip_files(files)
    return Reply.of_file(f"{stem}-{name.lower()}", ending, data)


def send_calendars(order: WorkOrder, watcher: Watcher) -> Change:
    """Reply with a zip of each player's or team's calendar, and remember what they say.

    Unless the season has a time zone, their times are in the browser's, from the field `zone`.
    """
    from teamsorter_xl.files.calendars import calendars_to_send  # slow to import

    season = load_season(order)
    wanted, zone = _mailing(order, season).calendars, Zone().read(str(order.fields.get("zone")))
    if not wanted or not wanted.dates:
        raise InputError("There are no games for calendars.")
    calendars = calendars_to_send(wanted, season, zone)
    zipped = zip_files(((name,), ".ics", data) for name, data in calendars)
    name = f"{safe_stem(season_name(order))}-calendars.zip"
    return Change(season, more={"file": {"name": name, "data": b64encode(zipped).decode()}})


def _mailing(order: WorkOrder, season: Season) -> Mailing:
    """Return the text and the files to share for the result of the order's job."""
    job = job_of(order)
    return prepare_mailings(season, [job.adds_to or job], flags_of(order), season_name(order))[0]


QUERIES = (list_columns, download)
STEPS = (share, send_calendars)
