"""The app in Chromium, from a static host on this computer, beside the same work done natively."""

import gzip
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import table
from tests.app.host import Host, build_app
from tests.app.orders import SAMPLE_RUNS, AppVisit, Run, wait_for_python
from tests.books import ROOT, SAMPLES
from tests.browser.visitor import PHONE, Visitor
from tests.server import LOOPBACK_ONLY
from tests.visit import Visit

TRIES = 3
_TAP_SORT_AT_ONCE = """
window.moments = new Promise((resolve) => {
    const seconds = {};
    new MutationObserver(() => {
        const has = (selector) => document.querySelector(selector);
        const note = (name) => (seconds[name] ??= performance.now() / 1000);
        const buttons = [...document.querySelectorAll("button")];
        const sort = buttons.find((button) => button.textContent === "Sort Teams");
        if (has(".offer") && !has("nav")) resolve({ shown: note("shown") });
        if (sort && !seconds.shown) note("shown"), sort.click();
        if (has(".tile")) note("sorted"), resolve(seconds);
    }).observe(document, { childList: true, subtree: true });
});
"""
_IN_A_READY_PROCESS = """
import sys
from teamsorter_xl.web.in_browser import get_ready
from benchmarks.web.app import SAMPLE_RUNS, Visit, seconds_of_two_runs
get_ready([])
print(*seconds_of_two_runs(Visit, SAMPLE_RUNS[int(sys.argv[1])]))
"""


@contextmanager
def new_browser(profile: Path) -> Iterator[Page]:
    """Start Chromium with what it has stored in this folder, and yield its tab."""
    with sync_playwright() as playwright:
        options = {"executable_path": shutil.which("chromium"), "args": [LOOPBACK_ONLY]}
        launch = playwright.chromium.launch_persistent_context
        with launch(profile, viewport=PHONE, has_touch=True, **options) as context:
            sleep(3)  # its own start keeps the cores busy
            yield context.pages[0]


def wait_until_kept(page: Page) -> None:
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def first_visit(host: Host, profile: Path) -> None:
    with new_browser(profile) as page:
        page.add_init_script(_TAP_SORT_AT_ONCE)
        page.goto(host.url)
        shown = page.evaluate("moments")["shown"]
        wait_for_python(page)
        ready = page.evaluate("performance.now() / 1000")
        wait_until_kept(page)
    first = host.sent[: [path.name for path in host.sent].index("service-worker.js")]
    table(
        "The first download",
        ["Files", "From a host that compresses", "From one that does not"],
        (
            [name, *(f"{sum(map(size, paths)) / 10**6:.1f} MB" for size in (packed_size, size_of))]
            for name, paths in (("Before the first sort", first), ("All", host.sent))
        ),
    )
    print(
        f"\nThe start screen showed after {shown:.2f} s, and Python was ready after {ready:.1f} s."
    )


def size_of(path: Path) -> int:
    return path.stat().st_size


def packed_size(path: Path) -> int:
    return min(size_of(path), len(gzip.compress(path.read_bytes(), 6)))


def bring(page: Page, host: Host, sample: str, setting: str, text: str) -> Visitor:
    page.goto(host.url)
    me = Visitor(page, None)
    me.bring((SAMPLES / sample).read_bytes(), sample)
    me.set(setting, text)
    me.wait()
    return me


def opening_again(host: Host, scratch: Path) -> None:
    with new_browser(scratch / "pickup") as page:
        bring(page, host, "pickup.csv", "Number of teams", "2")
        wait_until_kept(page)
    in_the_app, by_the_command = [], []
    for number in range(TRIES):
        folder = scratch / f"pickup {number}"
        with new_browser(shutil.copytree(scratch / "pickup", folder, symlinks=True)) as page:
            page.add_init_script(_TAP_SORT_AT_ONCE)
            page.goto(host.url)
            in_the_app.append(page.evaluate("moments"))
        command = ["-m", "teamsorter_xl", "sort", shutil.copy(SAMPLES / "pickup.csv", folder)]
        start = perf_counter()
        subprocess.check_output([sys.executable, *command, "--teams=2"], cwd=ROOT)
        by_the_command.append(perf_counter() - start)
    shown, done = (min(each[name] for each in in_the_app) for name in ("shown", "sorted"))
    seconds = (f"{each:.2f} s" for each in (shown, done, min(by_the_command)))
    table(
        "From opening it again to a pickup sort",
        ["The roster shows", "The teams show", "The command", "Ratio"],
        [[*seconds, f"{done / min(by_the_command):.1f}"]],
    )


def seconds_of_two_runs(new_visit: Callable[..., Visit], run: Run) -> list[float]:
    """Bring a sample as the page does, and time its run twice, each after a pause to look at it."""
    visit = new_visit(run.upload.data, run.sample, run.job, **run.flags)
    visit.do("open_file")
    visit.do("start_with", tab="job")
    seconds = []
    for _ in range(2):
        sleep(2)
        start = perf_counter()
        assert visit.send("run", tab="job").status == 200
        seconds.append(perf_counter() - start)
    return seconds


def sample_row(page: Page, host: Host, run: Run) -> list[str]:
    page.goto(host.url)
    in_the_app = seconds_of_two_runs(partial(AppVisit, page), run)
    page.goto("about:blank")
    command = [sys.executable, "-c", _IN_A_READY_PROCESS, str(SAMPLE_RUNS.index(run))]
    natively = map(float, subprocess.check_output(command, cwd=ROOT).split())
    pairs = zip(in_the_app, natively, strict=True)
    cells = ((f"{app:.2f} s", f"{native:.2f} s", f"{app / native:.1f}") for app, native in pairs)
    return [f"`{run}`", *chain(*cells)]


def peak_of_the_tab() -> list[str]:
    """Return the most memory that the tab has held, without and with Chromium's own code."""
    processes = psutil.Process().children(recursive=True)
    tabs = (each for each in processes if "--type=renderer" in " ".join(each.cmdline()))
    status = Path(
        f"/proc/{max(tabs, key=lambda tab: tab.memory_info().rss).pid}/status"
    ).read_text()
    peak, shared = (
        int(re.findall(rf"{name}:\s*(\d+)", status)[0]) for name in ("VmHWM", "RssFile")
    )
    return [f"{kilobytes * 1024 // 10**6} MB" for kilobytes in (peak - shared, peak)]


def memory(host: Host, profile: Path) -> None:
    with new_browser(profile) as page:
        empty = peak_of_the_tab()
        bring(page, host, "youth-club.csv", "Team size", "10").press("Sort Teams")
        first = peak_of_the_tab()
        wait_until_kept(page)
        Visitor(page, None).press("Undo")
    with new_browser(profile) as page:
        page.add_init_script(_TAP_SORT_AT_ONCE)
        page.goto(host.url)
        page.evaluate("moments")
        later = peak_of_the_tab()
    rows = [["An empty tab", *empty], ["The first visit", *first], ["A later visit", *later]]
    table("Peak memory, sorting the youth club", ["", "Its own", "With Chromium's code"], rows)


def beside_the_computer() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["OPENPYXL_DEFUSEDXML"] = "False"  # users have none, and it slows the command
    with TemporaryDirectory() as name:
        scratch, built = Path(name), os.environ.get("BUILT_APP")
        with Host(Path(built) if built else build_app(scratch / "app")) as host:
            first_visit(host, scratch / "profile")
            opening_again(host, scratch)
            memory(host, scratch / "youth")
            with new_browser(scratch / "profile") as page:
                rows = (sample_row(page, host, run) for run in SAMPLE_RUNS)
                table(
                    "Each sample, once started",
                    [
                        "Run",
                        *("App", "Computer", "Ratio"),
                        *("App, again", "Computer, again", "Ratio"),
                    ],
                    rows,
                )
