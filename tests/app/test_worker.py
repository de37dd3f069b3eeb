"""The page outlives whatever happens to the worker in which Python runs."""

from playwright.sync_api import expect

from tests.app.orders import wait_for_python
from tests.server import ENDLESS, eventually

_DIE_AT_THE_NEXT_ORDER = "File.prototype.arrayBuffer = () => new Promise(() => close()); null"
_NO_MORE_MEMORY = "WebAssembly.Memory.prototype.grow = () => { throw new RangeError() }; null"
_SPOIL_THE_SNAPSHOT = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    const key = (await cache.keys()).find(({ url }) => url.includes("snapshot"));
    if (key) await cache.put(key, new Response("Not a snapshot"));
    return Boolean(key);
}"""


def test_a_search_shows_its_progress_and_stop_keeps_the_best_so_far(me):
    page = me.page
    me.bring(ENDLESS)
    me.set("Number of teams", "6")
    page.get_by_text("More settings").tap()
    me.set("Time limit", "3000")
    me.button("Sort Teams").tap()
    expect(page.locator(".setup progress[value]:not([value='0'])")).to_be_visible()
    me.look("searching")
    me.press("Stop and keep the best")
    assert [len(team) for team in me.teams()] == [15] * 6
    expect(page.locator(".verdict")).to_contain_text("not proven")


def test_a_worker_that_dies_or_runs_out_of_memory_loses_nothing(me):
    page = me.page
    me.choose("A pickup game")
    me.choose("Try a sample")
    ada = page.get_by_role("checkbox", name="Ada Okafor")
    page.workers[-1].evaluate(_DIE_AT_THE_NEXT_ORDER)
    me.press("Sort Teams")
    expect(page.get_by_text("was stopped before it had finished").first).to_be_visible()
    me.look("died")

    wait_for_python(page)
    page.workers[-1].evaluate(_DIE_AT_THE_NEXT_ORDER)
    ada.uncheck()
    me.wait()
    page.workers[-1].evaluate(_NO_MORE_MEMORY)
    me.press("More")
    me.choose("Bring a newer list")
    huge = {"name": "huge.csv", "mimeType": "text/csv", "buffer": b"Name\n" + b"A" * 40_000_000}
    page.locator("input[type=file]").set_input_files(huge)
    expect(page.locator("dialog .notice")).to_contain_text("memory")
    me.look("out of memory")

    eventually(lambda: page.evaluate(_SPOIL_THE_SNAPSHOT))
    page.reload()
    me.press("Teams")
    me.press("Sort Teams")
    names = [name for team in me.teams() for name in team if name != "Empty place"]
    assert (len(names), "Ada Okafor" in names) == (17, False)
