"""The page is of use before Python is ready, and loses nothing when Python fails."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, Visitor
from tests.server import SMALL

_TASKS = re.compile(r"/page/(?!catalogue)")
_DIED = {"status": 500, "json": {"problems": ["It ran out of memory."]}}
_SAY_SO = "import('./state.js').then(({ show }) => show({ backendNote: 'Getting ready' }))"
_STORED_VIEW = "import('./store.js').then(({ stored }) => stored('view'))"
_CHANGE_THE_VIEW = """async (change) => {
    const { store, stored } = await import("./store.js");
    await store({ view: { ...(await stored("view")), ...(change ?? earlierView) } });
}"""


def hold_python(page):
    """Open the page again with no answers from Python, and return what lets them through."""
    held = []
    page.route(_TASKS, lambda route: held.append(route))
    page.reload()

    def release():
        page.route(_TASKS, lambda route: route.continue_())
        for route in held:
            route.continue_()

    return release


def with_a_list(me):
    me.bring(SMALL)
    me.set("Number of teams", "2")
    me.wait()
    return me


def box(me, name):
    return me.page.get_by_role("checkbox", name=name)


def players(me):
    return sorted(name for team in me.teams() for name in team)


def test_the_roster_shows_and_takes_taps_before_python_answers(visit):
    me = with_a_list(visit(PHONE))
    release = hold_python(me.page)
    box(me, "Ada").uncheck()
    top = box(me, "Bram").bounding_box()
    me.page.evaluate(_SAY_SO)
    expect(me.page.get_by_text("Getting ready")).to_be_visible()
    assert box(me, "Bram").bounding_box() == top
    me.look("getting ready")

    me.button("More").tap()
    assert me.download("Download the workbook").read_bytes().startswith(b"PK")
    expect(me.page.locator(".notice")).to_contain_text("lacks your latest changes")
    me.button("Teams").tap()
    me.button("Sort Teams").tap()
    me.button("Cancel").tap()
    box(me, "Fay").uncheck()
    me.button("Sort Teams").tap()
    expect(me.button("Cancel")).to_be_enabled()
    me.look("sort is waiting")
    runs = []
    me.page.on("request", lambda request: "/page/run" in request.url and runs.append(request))
    release()
    me.page.evaluate(_SAY_SO.replace("Getting ready", ""))
    assert players(me) == ["Bram", "Cleo", "Dev", "Eli"]
    me.wait()
    assert len(runs) == 1


def test_last_weeks_teams_lead_to_a_new_night_that_keeps_todays_ticks(visit):
    me = visit()
    me.choose("A pickup game")
    with_a_list(me).press("Sort Teams")
    teams = me.teams()
    me.page.clock.set_fixed_time(datetime.now().astimezone() + timedelta(days=7))
    release = hold_python(me.page)
    assert me.teams() == teams
    me.look("last week")
    me.page.locator("summary", has_text="Who is here").click()
    box(me, "Bram").uncheck()
    me.page.get_by_label("A guest's name").fill("Zed")
    me.page.keyboard.press("Enter")
    me.button("New night").first.click()
    box(me, "Ada").uncheck()
    me.look("new night is waiting")
    release()
    me.wait()
    expect(me.page.get_by_text("No teams yet")).to_be_visible()
    for name in ("Ada", "Bram"):
        expect(box(me, name)).not_to_be_checked()
    expect(box(me, "Zed")).to_be_checked()


def test_a_view_of_other_files_or_another_shape_is_never_shown(visit):
    me = with_a_list(visit())
    page = me.page
    page.evaluate(f"{_STORED_VIEW}.then((view) => {{ window.earlierView = view }})")
    me.tap(box(me, "Fay"))
    for change in (None, {"tab": {"layout": {"jobs": 1}}}, {"source": None}):
        page.evaluate(_CHANGE_THE_VIEW, change)
        with page.expect_request(_TASKS):
            release = hold_python(page)
        expect(page.get_by_role("heading", name="Reading")).to_be_visible()
        release()
        expect(box(me, "Ada")).to_be_checked()

    other = Visitor(page.context.new_page(), me.folder)
    other.page.goto(page.url)
    other.press("More")
    release = hold_python(page)
    expect(page.get_by_role("navigation")).to_be_visible()
    other.press("Forget everything, and start again")
    other.press("Yes, forget it")
    assert page.evaluate(_STORED_VIEW) is None
    expect(page.get_by_role("navigation")).to_have_count(0)
    release()
    me.wait()
    expect(page.get_by_role("heading", name="What are you organising?")).to_be_visible()
    assert page.evaluate(_STORED_VIEW) is None


def test_edits_outlast_a_dead_python_and_one_that_kills_it_can_be_left_out(visit):
    me = with_a_list(visit(PHONE))
    page = me.page
    page.route(_TASKS, lambda route: route.fulfill(**_DIED))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Your work is safe. It ran out of memory.")
    for name in ("Ada", "Bram", "Cleo"):
        box(me, name).uncheck()
    me.press("Sort Teams")
    expect(page.get_by_role("alert")).to_contain_text("could not be saved yet")
    me.look("dead")
    assert me.download("Download the workbook").read_bytes().startswith(b"PK")

    def die_of_bram(route):
        if b'"text":"Bram"' in route.request.post_data_buffer:
            route.fulfill(**_DIED)
        else:
            route.continue_()

    page.route(_TASKS, die_of_bram)
    page.reload()
    me.wait()
    expect(me.button("Leave it out")).to_be_enabled()
    me.look("one edit fails")
    me.press("Leave it out")
    expect(page.get_by_role("alert")).to_have_count(0)
    me.press("Sort Teams")
    assert players(me) == ["Bram", "Dev", "Eli", "Fay"]


def test_a_list_outlasts_a_dead_python(visit):
    me = visit(PHONE)
    page = me.page
    me.choose("A pickup game")
    page.route("**/page/start_with*", lambda route: None, times=1)
    me.set("Or paste a list", "Ada 7\nBram 5")
    with page.expect_request("**/page/start_with*"):
        me.button("Use this list").tap()
    page.reload()
    page.route("**/page/start_with*", lambda route: route.fulfill(**_DIED), times=1)
    me.press("Use this list")
    me.look("list is waiting")
    me.press("Try again")
    expect(box(me, "Bram")).to_be_checked()

    me.bring_a_newer_list(SMALL)
    page.route("**/page/import_list*", lambda route: route.fulfill(**_DIED), times=1)
    me.choose("It is a newer list")
    expect(box(me, "Fay")).to_have_count(0)
    me.press("Try again")
    expect(box(me, "Fay")).to_be_checked()


def test_lasting_storage_is_asked_for_once_there_is_a_season(visit):
    me = visit()
    page = me.page
    page.add_init_script("asked = 0; navigator.storage.persist = async () => Boolean(++asked)")
    page.reload()
    me.choose("A pickup game")
    me.choose("Try a sample")
    assert page.evaluate("asked") == 0
    me.press("Use my own list")
    with_a_list(me)
    assert page.evaluate("asked") == 1
    assert page.evaluate("indexedDB.databases()")[0]["name"] == "teamsorter"


def test_a_waiting_swap_comes_before_a_later_step(visit):
    me = visit()
    me.choose("A pickup game")
    with_a_list(me).press("Sort Teams")
    teams = me.teams()
    release = hold_python(me.page)
    for target in (me.seat(0), me.seat(1)):
        target.click()
    expect(me.page.locator(".prompt")).to_contain_text("Swapping")
    me.button("Options").click()
    me.page.locator("dialog .offer", has_text="New night").click()
    release()
    me.wait()
    me.press("Undo")
    assert teams[0][0] in me.teams()[1]


def test_a_slow_tab_does_not_write_over_a_newer_season(visit):
    me = with_a_list(visit())
    held = []
    me.page.route("**/page/run*", lambda route: held.append(route))
    with me.page.expect_request("**/page/run*"):
        me.button("Sort Teams").click()
    other = Visitor(me.page.context.new_page(), me.folder)
    other.page.goto(me.page.url)
    other.tap(box(other, "Ada"))
    held[0].continue_()
    expect(me.page.locator(".notice").first).to_contain_text("changed in another tab")
    for each in (me, other):
        each.wait()
        expect(box(each, "Ada")).not_to_be_checked()
