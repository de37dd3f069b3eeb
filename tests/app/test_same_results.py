"""The app, with 32-bit integers and its own HiGHS, gives what the command gives."""

import shutil
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

from icalendar import Calendar
from pypdf import PdfReader

from tests.app.orders import SAMPLE_RUNS, AppVisit, wait_for_python
from tests.books import SAMPLES, cells, saved
from tests.visit import SEASON

_HAS_A_SNAPSHOT = """async () => (await (await caches.open((await caches.keys())[0])).keys())
    .some(({ url }) => url.includes("snapshot"))"""
_SHEET_OF = {"sort": "Teams", "rounds": "Rounds", "schedule": "Schedule"}
_FIXTURES = {"first_date": "2040-09-01", "times": "9:00,10:30,12:00", "fields": "6"}
NAMES = [
    "Jürgen Groß",
    "Iñigo Peña",
    "Œdipe L\u2019Haÿ",
    "Niccolò",
    "Ĳsbrand",
    "João",
    "Łucja",
    "Ada",
]


def from_the_snapshot(page):
    """Start Python as on a later visit, and stop its clock, so that only work ends a search."""
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert page.evaluate(_HAS_A_SNAPSHOT)
    page.reload()
    wait_for_python(page)
    page.workers[-1].evaluate("performance.now = () => 0; null")
    return page


def test_every_sample_gives_the_commands_result(me, run, tmp_path):
    lists = {path.name for path in SAMPLES.iterdir() if path.suffix in (".csv", ".xlsx")}
    assert {each.sample for each in SAMPLE_RUNS} == lists
    page, visits = from_the_snapshot(me.page), {}
    for number, each in enumerate(SAMPLE_RUNS):
        (folder := tmp_path / str(number)).mkdir()
        source = shutil.copy(SAMPLES / each.sample, folder)
        assert run(each.job, source, *each.as_flags(), "--seed=1")[0] == 0
        [workbook] = (path for path in folder.iterdir() if path.name != each.sample)
        visit = AppVisit(page, each.upload.data, each.sample, each.job, **each.flags)
        visit.do("run")
        title = _SHEET_OF[each.job]
        assert cells(visit.workbook, title) == cells(workbook, title), each
        visits[each.sample] = visit, workbook

    visit, workbook = visits["youth-club.csv"]
    flags = (f"--{name.replace('_', '-')}={text}" for name, text in _FIXTURES.items())
    assert run("fixtures", workbook, *flags, "--seed=1")[0] == 0
    visit.job, visit.settings = "fixtures", {"seed": "1"}
    visit.do("run", **_FIXTURES)
    assert cells(visit.workbook, "Fixtures") == cells(workbook, "Fixtures")


def test_each_kind_of_file_is_read_and_written_with_no_network(me, host, office, tmp_path):
    page = from_the_snapshot(me.page)
    host.is_cut_off = True
    rows = [["Name", "Rating"], *([name, rating] for rating, name in enumerate(NAMES, 1))]
    document = office.open(saved(tmp_path / "a.xlsx", {"Players": rows}))
    files = {name: document.save_as(tmp_path / name).read_bytes() for name in ("b.ods", "b.xls")}
    files["c.txt"] = "\r\n".join(f"{name}\t{rating}" for name, rating in rows).encode("utf-16")
    for name, data in files.items():
        (visit := AppVisit(page, data, name, teams="2")).do("run")
        assert sorted(name for team in visit.teams.values() for name in team) == sorted(NAMES)
    printed = PdfReader(BytesIO(visit.send("download", part="Teams").body)).pages[0].extract_text()
    assert [name for name in NAMES if name not in printed] == []

    in_german = SEASON.replace(b"2040-01-02", "2. März 2040 18:00".encode("cp1252"))
    (visit := AppVisit(page, in_german, job="schedule")).do("run")
    made = visit.do("send_calendars", zone="Europe/Berlin")["file"]
    [game] = Calendar.from_ical(ZipFile(BytesIO(b64decode(made["data"]))).read("Bram.ics")).events
    assert f"{game['DTSTART'].dt:%d %b %H:%M%z}" == "02 Mar 17:00+0000"
