"""What the page sends out needs no folder, and none of the libraries that a browser lacks."""

import subprocess
import sys
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import pytest
from icalendar import Calendar
from pypdf import PdfReader

from teamsorter_xl.files.share import fonts
from tests.books import ROOT
from tests.web.test_games import league, postpone
from tests.web.test_results import PICKUP, doubles, ran

NOT_IN_A_BROWSER = (
    *("PIL", "filelock", "lxml", "pygments", "pyopenvba"),
    *("rich", "starlette", "uvicorn", "xlsxwriter", "xlwings"),
)
AFTER_THE_FIRST_SORT = (
    "dateutil",
    "fontTools",
    "fpdf",
    "icalendar",
    "python_calamine",
    "uharfbuzz",
)
EVERY_START = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
from teamsorter_xl.season.starts.definitions import STARTS
from tests.visit import Visit
for start in STARTS.values():
    visit = Visit(b"Name\\nAda", job=start.jobs[0], time_limit="0.1")
    visit.do("start_with_the_sample", start=start.name, tab="players")
    visit.do("run", tab="past")
    print(visit.do("share")["title"])
"""


def calendars(visit, zone="Europe/Berlin"):
    archive = ZipFile(BytesIO(b64decode(visit.do("send_calendars", zone=zone)["file"]["data"])))
    return {n: Calendar.from_ical(archive.read(n)).walk("VEVENT") for n in archive.namelist()}


def test_every_start_is_sorted_and_sent_out_with_the_first_libraries_alone():
    command = [sys.executable, "-c", EVERY_START, *NOT_IN_A_BROWSER, *AFTER_THE_FIRST_SORT]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.stderr, len(done.stdout.splitlines())) == ("", 5)


def test_a_newer_calendar_updates_just_the_game_that_changed():
    visit = league()
    offered = [each["title"] for each in visit.do("share")["downloads"] if each["is_calendars"]]
    before = calendars(visit)
    postpone(visit, visit.tiles[:1])
    after = calendars(visit)
    assert offered == ["Team calendars"]
    assert sorted(after) == ["Ants.ics", "Bees.ics", "Crows.ics", "Doves.ics"]
    old, new = ({str(e["UID"]): e for es in each.values() for e in es} for each in (before, after))
    assert old.keys() == new.keys()
    assert sorted(event["SEQUENCE"] for event in new.values()) == [0] * 10 + [1] * 2


@pytest.mark.parametrize(
    ("setting", "zone", "start"),
    [
        ("", "Europe/Berlin", "17:00+0000"),
        ("", "UTC", "18:00"),
        ("Asia/Tokyo", "Europe/Berlin", "09:00+0000"),
    ],
)
def test_calendars_are_in_the_seasons_zone_or_else_the_browsers(setting, zone, start):
    visit = doubles("2040-01-02 18:00", "2040-01-09 18:00", time_zone=setting)
    events = [event for events in calendars(visit, zone).values() for event in events]
    assert {f"{event['DTSTART'].dt:%H:%M%z}" for event in events} == {start}


def test_teams_have_no_calendars():
    visit = ran(PICKUP, teams="2")
    assert not any(each["is_calendars"] for each in visit.do("share")["downloads"])
    assert visit.refused("send_calendars") == "There are no games for calendars."


def test_loose_accents_are_printed_as_one_letter():
    visit = ran(PICKUP.replace(b"Ada", "Zoe\u0308".encode()), teams="2")
    pdf = PdfReader(BytesIO(visit.send("download", part="Teams").body))
    assert "Zo\u00eb" in pdf.pages[0].extract_text()


def test_letters_with_no_font_lead_to_the_web_page(monkeypatch):
    monkeypatch.setattr(fonts, "_letters_in", lambda _: range(256))
    visit = ran(PICKUP.replace(b"Ada", "王伟".encode()), teams="2")
    said = visit.refused("download", part="Teams")
    assert ("王伟" in said, "Choose Web page" in said, "computer" in said) == (True, True, False)
    assert "王伟" in visit.send("download", part="web page").body.decode()
