"""Fixtures, playoffs, rounds and doubles seasons are made and played on the page."""

from zipfile import ZipFile

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.visitor import PHONE
from tests.season.playoffs.leagues import TREES, listed_league
from tests.visit import SEASON


def test_a_season_and_rounds_on_a_phone(visit):
    me = visit(PHONE)
    me.bring(SEASON)
    me.press("Make Schedule")
    me.tap(me.page.get_by_role("button", name="Bram"))
    me.tap(me.page.get_by_role("button", name="Gus"))
    expect(me.page.locator(".tile").first).to_contain_text("Did not sign up")
    me.page.get_by_label("Status").last.select_option("Rained out")
    me.wait()
    me.look("season")
    me.press("Send out")
    assert ": Off" in me.page.get_by_label("The chat text").input_value()
    with ZipFile(me.download("Calendars")) as calendars:
        assert b"BEGIN:VEVENT" in calendars.read("Ada.ics")
    me.press("Close")

    me.go_to("Rounds")
    me.set("Number of teams", "2")
    me.set("Rounds", "2")
    me.press("Plan Rounds")
    expect(me.page.locator(".shelf > h2")).to_have_text(["Round 1", "Round 2"])
    me.look("rounds")


def test_a_prepaid_contract_with_partners_on_a_phone(visit):
    me = visit(PHONE)
    players = ["Ann,full,Bo", "Bo,full,", *(f"{name},half," for name in ("Cy", "Di", "Ed", "Flo"))]
    rows = [f"{player},x,x" for player in players]
    me.bring("\n".join(["Name,Share,Partner,2099-01-05,2099-01-12", *rows]).encode())
    me.page.get_by_role("radio", name="The same side").check()
    me.page.get_by_text("More settings").click()
    me.set("Cost of a court", "20")
    me.press("Make Schedule")
    expect(
        me.page.get_by_text("a full share gets 2 games and a half share gets 1 game")
    ).to_be_visible()
    me.page.get_by_label("Status").last.select_option("Rained out (refunded)")
    me.wait()
    me.look("contract")
    me.press("Send out")
    text = me.page.get_by_label("The chat text").input_value()
    assert ("Ann & Bo" in text or "Bo & Ann" in text, "Substitutes: " in text) == (True, True)
    me.look("contract-sent")


def test_the_scores_of_a_doubles_season(visit):
    me = visit(PHONE)
    me.bring(SEASON)
    me.press("Make Schedule")
    me.take_the_option("Keep score")
    me.open_the_standings()
    me.page.get_by_role("textbox", name="Score 1").first.fill("6-4, 3-6, 6-1")
    expect(me.page.get_by_role("cell", name="-4", exact=True)).to_have_count(2)
    me.page.locator(".score-entry").first.scroll_into_view_if_needed()
    me.look("scores")


def test_a_forfeit_a_friendly_and_a_deduction_on_a_phone(visit):
    me = visit(PHONE)
    page = me.page
    me.bring(b"Team\nAsh\nBirch Street Wanderers\nCedar\nDamson\n")
    me.go_to("Fixtures")
    page.get_by_label("First date").fill("2040-01-07")
    me.press("Make Fixtures")
    me.open_the_standings()
    (home, away), (winner, _), *_ = me.teams()
    statuses, rows = page.get_by_label("Status"), page.locator("tbody tr")
    statuses.nth(0).select_option(f"{home} forfeits")
    expect(rows.first).to_contain_text(f"1{away}3")
    for number, score in ((2, "5"), (3, "0")):
        page.locator(".tile .score").nth(number).fill(score)
    expect(rows.first).to_contain_text(f"1{winner}3")
    me.tap(page.get_by_text("Deduct points"))
    page.get_by_role("combobox", name="Team", exact=True).select_option(away)
    page.get_by_label("Points off").first.fill("1")
    page.get_by_label("Reason").first.fill("Late ")
    expect(page.get_by_label("Reason")).to_have_count(2)
    page.keyboard.type("fees")
    expect(page.locator(".notes").first).to_contain_text(f"{away}: 1 point deducted (Late fees).")
    statuses.nth(1).select_option("Does not count")
    expect(rows.first).to_contain_text(f"1{away}2")
    me.look("results")


def test_playoffs_are_made_and_played_on_a_phone(visit, tmp_path):
    me = visit(PHONE)
    data = listed_league(tmp_path, TREES[:6]).data
    me.page.locator("input[type=file]").set_input_files(
        {"name": "club-teams.xlsx", "mimeType": "application/octet-stream", "buffer": data}
    )
    expect(me.page.locator(".tile")).to_have_count(15)
    me.go_to("Playoffs")
    me.set("Teams in playoffs", "6")
    me.page.get_by_label("Playoff format").select_option("double")
    me.press("Make Playoffs")
    expect(me.page.locator(".match")).to_have_count(11)
    me.look("bracket")
    for box in me.page.locator(".score").all()[:2]:
        box.fill("2")
    me.page.get_by_label("Winner", exact=True).select_option("Elm")
    expect(me.page.locator(".entrant.won")).to_have_text("5Elm2 \u2713")
    expect(me.page.locator(".match").nth(2)).to_contain_text("Elm")
    me.look("winner")
    me.press("Send out")
    assert "Losers' side" in PdfReader(me.download("Playoffs PDF")).pages[0].extract_text()


def test_a_club_gives_each_division_its_fields_and_postpones_a_game(visit):
    me = visit(PHONE)
    page = me.page
    me.bring(b"Team,Division\nAnts,U6\nBees,U6\nCats,U14\nDogs,U14\nElks,U14\n")
    me.look("teams")
    me.go_to("Fixtures")
    page.get_by_label("First date").fill("2040-01-07")
    page.get_by_text("More settings").click()
    by_division = {
        "Times": ("9:00, 9:45", "10:00"),
        "Fields": ("Mini", "Big 1, Big 2"),
        "Minutes a game": ("40", "90"),
    }
    for label, texts in by_division.items():
        me.press(f"By division: {label}")
        for division, text in zip(("U6", "U14"), texts, strict=True):
            page.get_by_role("group", name=label).get_by_label(division, exact=True).last.fill(text)
    me.set("Unavailable", "Ants: before 9:45")
    me.look("grounds")
    me.press("Make Fixtures")
    status = page.locator(".tile", has_text="09:45, Mini").get_by_label("Status")
    status.select_option("Postponed")
    page.get_by_role("button", name="Choose a new date").click()
    me.look("postponed")
    me.press("Sat 21 Jan 2040 09:45, Mini")
    expect(page.locator("#result")).to_contain_text("to Sat 21 Jan 09:45, Mini.")
    me.look("moved")
