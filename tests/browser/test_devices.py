"""The page works with a keyboard, in two tabs and over a poor connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, Visitor
from tests.server import SMALL

_NOTE_CONNECTIONS = """window.connections = new Set();
const transaction = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (...given) {
    connections.add(this);
    return transaction.apply(this, given);
};"""


def test_with_a_keyboard_alone(visit):
    me = visit()
    keys = me.page.keyboard

    def go_to(target, then="Enter"):
        expect(target).to_be_visible()
        for _ in range(200):
            if target.evaluate("(element) => element === document.activeElement"):
                keys.press(then)
                return me.wait()
            keys.press("Tab")
        raise AssertionError("Tab does not reach it")

    go_to(me.page.get_by_role("button", name="A pickup game"))
    go_to(me.page.get_by_role("button", name="Try a sample"))
    go_to(me.page.get_by_role("checkbox").first, "Space")
    go_to(me.button("Sort Teams"))
    expect(me.page.locator("#result")).to_be_focused()
    before = me.teams()
    go_to(me.seat(0))
    keys.press("Escape")
    expect(me.page.locator("[aria-pressed=true]")).to_have_count(0)
    go_to(me.seat(0), "Space")
    go_to(me.seat(1))
    expect(me.seat(1)).to_be_focused()
    assert before[0][0] in me.teams()[1]
    go_to(me.button("Send out"))
    keys.press("Escape")
    expect(me.button("Send out")).to_be_focused()


def test_swaps_and_scores_outlast_a_lost_connection_and_a_reload(visit):
    me = visit()
    me.bring(SMALL)
    me.set("Number of teams", "2")
    me.press("Sort Teams")
    me.page.route("**/page/swap*", lambda route: route.abort())
    for place in range(2):
        before = me.teams()
        me.seat(0, place).click()
        me.seat(1, 2).click()
        expect(me.page.locator(".tile").first).to_contain_text(before[1][2])
    shown = me.teams()
    expect(me.page.get_by_role("alert")).to_contain_text("Your changes wait here")
    me.page.unroute("**/page/swap*")
    me.page.reload()
    assert me.teams() == shown

    me.go_to("Fixtures")
    me.set("First date", "2040-01-07")
    me.press("Make Fixtures")
    me.page.route("**/page/type_in*", lambda route: route.abort())
    for box, score in zip(me.page.locator(".score").all(), ["12", "3"], strict=True):
        box.press_sequentially(score)
    expect(me.page.get_by_role("alert")).to_contain_text("Your changes wait here")
    me.page.unroute("**/page/type_in*")  # and they are sent with no tap
    expect(me.page.locator("tbody tr").first).to_contain_text("311001239")

    me.press("More")
    me.press("Forget everything, and start again")
    me.press("No, keep it")
    me.press("Forget everything, and start again")
    me.press("Yes, forget it")
    expect(me.page.locator(".start")).to_be_visible()
    me.page.reload()
    expect(me.page.get_by_role("heading", name="What are you organising?")).to_be_visible()


def test_a_second_tab_follows_the_first(visit, server):
    me = visit()
    other = Visitor(me.page.context.new_page(), me.folder)
    other.page.goto(server.url)
    expect(other.page.locator(".start")).to_be_visible()
    me.bring(SMALL)
    me.set("Number of teams", "2")
    me.press("Sort Teams")
    expect(other.page.locator(".tile bdi")).to_have_text([n for team in me.teams() for n in team])


def test_work_is_kept_after_the_browser_cuts_its_connection_to_the_store(visit):
    me = visit()
    me.page.add_init_script(_NOTE_CONNECTIONS)
    me.page.reload()
    me.bring(SMALL)
    me.page.evaluate("connections.forEach((each) => each.close())")
    me.set("Number of teams", "2")
    me.press("Sort Teams")
    teams = me.teams()
    me.page.reload()
    assert me.teams() == teams

    me.page.evaluate("IDBObjectStore.prototype.put = () => { throw new Error('full') }; 0")
    me.page.set_viewport_size(PHONE)
    me.press("Undo")
    expect(me.page.get_by_role("alert")).to_contain_text("cannot keep your work")


@pytest.mark.parametrize("is_secure", [True, False])
def test_a_download_that_may_have_been_blocked_does_not_count_as_saved(visit, is_secure):
    me = visit()
    me.bring(SMALL)
    me.set("Number of teams", "2")
    me.press("More")
    me.page.evaluate(
        "(value) => Object.defineProperty(window, 'isSecureContext', {value}) && 0", is_secure
    )
    me.download("Download the workbook")
    me.wait()
    expect(me.page.get_by_text("only on this device")).to_have_count(0 if is_secure else 1)
    expect(me.page.locator(".notice", has_text="choose Keep")).to_have_count(0 if is_secure else 1)


def test_ticks_and_back_on_a_phone(visit):
    me = visit(PHONE)
    page = me.page
    me.choose("A pickup game")
    me.choose("Try a sample")
    me.press("None")
    first = page.locator(".ticks label").first
    first.scroll_into_view_if_needed()
    for label in page.locator(".ticks label").all()[:2]:
        top = first.bounding_box()["y"]
        me.tap(label)
        assert abs(first.bounding_box()["y"] - top) < 2
    expect(page.get_by_label("Number of teams", exact=True)).to_have_attribute(
        "inputmode", "numeric"
    )
    me.set("Or paste the chat's list of who is here", "Ada")
    expect(page.get_by_text("2 of 18")).to_be_visible()
    me.set("Or paste the chat's list of who is here", "")
    me.set("A guest's name", "Zed")
    me.press("Sort Teams")
    assert ["Zed"] in me.teams()

    me.press("Send out")
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator(".tile").first).to_be_visible()
    page.go_back()
    expect(page.get_by_text("3 of 19")).to_be_visible()
