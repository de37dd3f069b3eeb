"""Make the README's picture again: python -m docs.picture

It needs Chromium, LibreOffice and pdftoppm.
"""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright
from pypdf import PdfReader

from teamsorter_xl import sort_workbook
from tests.books import ROOT, SAMPLES
from tests.server import LOOPBACK_ONLY, Server

LAYOUT = """
<body style="margin:0; width:1680px; height:720px; background:#dfe9ec; display:flex; gap:24px;
             align-items:center; justify-content:center">
<style>img { height: 660px; border-radius: 12px; box-shadow: 0 4px 18px #0003 }</style>
<img src="sheet.png" style="width:640px; object-fit:cover; object-position:0 12%">
<img src="tablet.png">
<img src="phone.png">
"""


def sheet(folder: Path) -> None:
    workbook = sort_workbook(SAMPLES / "football.xlsx", folder / "teams.xlsx", seed=1).path
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--convert-to", "pdf", workbook], cwd=folder, check=True)
    pages = enumerate(PdfReader(folder / "teams.pdf").pages, start=1)
    meta = str(next(number for number, page in pages if "Team by team" in page.extract_text()))
    command = ["pdftoppm", "-png", "-singlefile", "-f", meta, "-l", meta, "teams.pdf", "sheet"]
    subprocess.run(command, cwd=folder, check=True)


def screens(browser: Browser, folder: Path) -> None:
    server = Server(folder)
    try:
        for name, width, sample in (("tablet", 700, "A youth club"), ("phone", 375, "A pickup")):
            page = browser.new_page(viewport={"width": width, "height": 760}, device_scale_factor=2)
            page.goto(server.url)
            page.get_by_text(sample).click()
            page.get_by_role("button", name="Sort Teams").click()
            page.wait_for_selector(".tile")
            if name == "tablet":
                page.get_by_role("button", name="U10", exact=True).click()
            else:
                page.locator(".tile .seat").nth(1).click()
            page.mouse.move(0, 0)
            page.screenshot(path=folder / f"{name}.png")
    finally:
        server.stop()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[LOOPBACK_ONLY]
        )
        sheet(folder)
        screens(browser, folder)
        (folder / "layout.html").write_text(LAYOUT)
        whole = browser.new_page(viewport={"width": 1680, "height": 720})
        whole.goto((folder / "layout.html").as_uri())
        whole.screenshot(path=ROOT / "docs/result.png")
