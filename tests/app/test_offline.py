"""The app installs, keeps to its folder, and moves from one whole version to the next."""

import re
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from tests.app.host import Host
from tests.app.orders import wait_for_python
from tests.books import ROOT
from tests.server import SMALL, eventually

_VERSIONS_IN_USE = """() => [...new Set(performance.getEntriesByType("resource")
    .flatMap(({ name }) => name.match(/app.([0-9a-f]{12})./)?.[1] ?? []))]"""
_KEPT = """async () => (await (await caches.open((await caches.keys())[0])).keys())
    .map((request) => request.url).join()"""
_TRY_TO_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const next = registration.installing ?? registration.waiting;
    while (next?.state === "installing") await new Promise((go) => setTimeout(go, 50));
    return next?.state ?? "redundant";
}"""
_TRY_TO_SEND = """(address) => new Promise((resolve) => {
    const request = Object.assign(new XMLHttpRequest(), { onloadend: () => resolve() });
    request.open("GET", address);
    request.send();
})"""
_NEXT = "0123456789ab"


def version_in(folder):
    return re.search(r'src="(\w+)/main.js"', (folder / "index.html").read_text())[1]


def next_version(folder, target):
    """Return a copy of the app, as a later build would be if its packs had not changed."""
    shutil.copytree(folder, target)
    (target / version_in(folder)).rename(target / _NEXT)
    for path in (target / "index.html", target / "service-worker.js"):
        path.write_text(path.read_text().replace(version_in(folder), _NEXT))
    return target


def test_an_update_comes_whole_or_not_at_all_and_keeps_the_season(me, host, tmp_path):
    page, first = me.page, version_in(host.folder)
    expect(page.get_by_text("now works here with no network")).to_be_visible()
    me.bring(SMALL)
    me.set("Number of teams", "2")
    me.press("Sort Teams")
    teams = me.teams()

    host.folder = next_version(host.folder, tmp_path / "next")
    script = host.folder / _NEXT / "state.js"
    whole = script.read_bytes()
    script.write_bytes(whole[:-10])
    assert page.evaluate(_TRY_TO_UPDATE) == "redundant"

    page.reload()
    assert (me.teams(), page.evaluate(_VERSIONS_IN_USE)) == (teams, [first])

    script.write_bytes(whole)
    host.sent.clear()
    eventually(lambda: page.evaluate(_TRY_TO_UPDATE) == "installed")
    assert [path for path in host.sent if path.suffix == ".bin"] == []
    host.is_cut_off = True
    me.press("Send out")
    assert me.download("Teams PDF").read_bytes().startswith(b"%PDF")
    assert page.evaluate(_VERSIONS_IN_USE) == [first]

    page.goto(f"{host.url}index.html")
    assert me.teams() == teams
    me.press("Undo")
    me.press("Redo")
    assert (me.teams(), page.evaluate(_VERSIONS_IN_USE)) == (teams, [_NEXT])

    def older_version_is_gone():
        page.goto("about:blank")
        page.wait_for_timeout(1_000)
        page.goto(host.url)
        return first not in page.evaluate(_KEPT)

    assert any(older_version_is_gone() for _ in range(30))
    assert me.teams() == teams


def test_it_installs_outlasts_a_bad_network_and_can_reach_no_other_site(me, host, requested):
    page = me.page
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {each["errorId"] for each in errors["installabilityErrors"]} <= {"in-incognito"}

    page.route("**/packs/*", lambda route: route.fulfill(body="Sign in to this hotspot"))
    page.reload()
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    page.reload()
    me.choose("A pickup game")
    me.choose("Try a sample")
    expect(page.locator(".notice")).to_contain_text("has yet to be downloaded")
    page.unroute("**/packs/*")
    me.press("Try again")
    expect(me.button("Sort Teams")).to_be_visible()

    assert page.evaluate("indexedDB.databases()")[0]["name"] == "teamsorter /club/app/"

    with Host(host.folder) as other_site:
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        for scheme in ("blob", "http"):  # the worker of a first visit, and of a later one
            [worker] = page.workers
            for sender in (page, worker):
                sender.evaluate(_TRY_TO_SEND, other_site.url)
            assert (worker.url[:4], other_site.sent) == (scheme, [])
            page.reload()
            wait_for_python(page)
        requested[:] = [address for address in requested if address != other_site.url]
        host.sent.clear()
        with page.context.browser.new_page() as with_no_policy:
            with_no_policy.goto(f"{other_site.url}icon.svg")
            with_no_policy.evaluate(_TRY_TO_SEND, f"{host.url}licences.txt")
        assert "licences.txt" in [path.name for path in host.sent]


def test_the_folder_is_small_and_names_each_licence(built_app):
    files = [path for path in built_app.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 25e6
    licences = (built_app / "licences.txt").read_text("utf-8-sig")
    _, *parts = re.split(r"={79}\n(\S+) \d.*\n={79}", licences)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    assert {"numpy", "fpdf2", "highs", "dejavu-fonts-ttf"} < sections.keys()
    assert [name for name, text in sections.items() if len(text) < 500] == ["nicknames", "pyodide"]
    assert "END OF TERMS AND CONDITIONS" in sections["uharfbuzz"]  # the preface points to it


def test_the_build_leaves_another_site_alone(tmp_path):
    (script := tmp_path / "service-worker.js").write_text("// Our club's own")
    command = [sys.executable, ROOT / "webapp/build.py", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "has other files" in done.stderr) == (2, True)
    assert [*tmp_path.iterdir()] == [script]
