"""What is sent out goes through a phone's share sheet. A script stands in for the sheet."""

from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.server import SMALL

_SHEET = """
window.sheet = { shared: [], isTapRecent: true, isCancelled: false, takesAnyType: false };
Object.defineProperty(navigator.userActivation, "isActive", { get: () => sheet.isTapRecent });
navigator.canShare = () => true; // as Chromium says of every file
navigator.share = async ({ text, files: [file] = [] }) => {
    const types = ["application/pdf", "text/html"];
    const isTaken = !file || sheet.takesAnyType || types.includes(file.type);
    if (!isTaken || !sheet.isTapRecent) throw new DOMException("", "NotAllowedError");
    if (sheet.isCancelled) throw new DOMException("", "AbortError");
    sheet.shared.push(text ?? file.name);
};
0"""


def about_to_send(me):
    me.page.evaluate(_SHEET)
    me.bring(SMALL)
    me.set("Number of teams", "2")
    me.press("Sort Teams")
    me.press("Send out")
    downloads = []
    me.page.on("download", lambda file: downloads.append(file.suggested_filename))
    return me, downloads


def set_the_sheet(me, **how):
    me.page.evaluate("(how) => Object.assign(sheet, how)", how)


def test_a_phone_shares_what_it_can_and_downloads_the_rest(visit):
    me, downloads = about_to_send(visit(PHONE))
    me.choose("Share the text")
    set_the_sheet(me, isTapRecent=False)
    me.choose("Web page")
    expect(me.button("Share").last).to_be_in_viewport()
    me.look("ready")
    set_the_sheet(me, isTapRecent=True)
    me.tap(me.button("Share").last)
    set_the_sheet(me, isCancelled=True)
    me.choose("Teams PDF")
    expect(me.button("Download").last).to_be_visible()
    expect(me.page.locator(".bad")).to_have_count(0)
    me.download("These as one zip")
    me.download("Workbook")
    text, *files = me.page.evaluate("sheet.shared")
    assert "Cleo" in text
    assert [name.split(".")[-1] for name in files + downloads] == ["html", "zip", "xlsx"]


def test_an_iphones_home_screen_shares_the_workbook_which_is_unsaved_if_cancelled(visit):
    me, downloads = about_to_send(visit(PHONE))
    me.page.evaluate("navigator.standalone = true")
    me.press("Close")
    me.press("More")
    for is_cancelled in (True, False):
        set_the_sheet(me, takesAnyType=True, isCancelled=is_cancelled)
        me.choose("Download the workbook")
        expect(me.page.get_by_text("only on this device")).to_have_count(int(is_cancelled))
    assert (me.page.evaluate("sheet.shared"), downloads) == (["club-teams.xlsx"], [])


def test_a_computer_copies_and_downloads_though_it_has_a_sheet(visit):
    me, _ = about_to_send(visit())
    me.choose("Copy the text")
    me.download("Web page")
    assert me.page.evaluate("sheet.shared") == []
