"""The page's tasks, carried out by the app in a tab, and the runs of the samples."""

from base64 import b64decode, b64encode
from pathlib import PureWindowsPath
from typing import NamedTuple

from teamsorter_xl.web.messages import Reply, Upload
from tests.books import SAMPLES
from tests.visit import Visit

_CARRY_OUT = """async (order) => {
    const main = document.querySelector("script").src;
    const { backend } = await import(new URL("backend.js", main));
    for (const [field, [name, data]] of Object.entries(order.files)) {
        order.files[field] = new File([Uint8Array.fromBase64(data)], name);
    }
    const reply = await backend.carryOut(order);
    return [(await reply.bytes()).toBase64(), reply.status];
}"""


class AppVisit(Visit):
    """This visit is answered by the app in a tab of Chromium."""

    def __init__(self, page, *arguments, **settings):
        super().__init__(*arguments, **settings)
        self.page = page

    def send(self, task, file=None, **fields):
        uploads = {"file": file} if file else {"file": self.file, "previous": self.previous}
        files = {
            field: [str(upload.name), b64encode(upload.data).decode()]
            for field, upload in uploads.items()
            if upload
        }
        order = {"task": task, "job": self.job, "fields": self.settings | fields, "files": files}
        body, status = self.page.evaluate(_CARRY_OUT, order | {"ticket": ""})
        return Reply(b64decode(body), status)


def wait_for_python(page):
    AppVisit(page, b"Name\nAda\n").do("open_file")


class Run(NamedTuple):
    job: str
    sample: str
    flags: dict[str, str]

    def __str__(self):
        return " ".join([self.job, self.sample, *self.as_flags()])

    def as_flags(self):
        return [f"--{name.replace('_', '-')}={text}" for name, text in self.flags.items()]

    @property
    def upload(self):
        return Upload(PureWindowsPath(self.sample), (SAMPLES / self.sample).read_bytes())


SAMPLE_RUNS = [
    Run("sort", "pickup.csv", {"teams": "2"}),
    Run("sort", "volleyball.csv", {"teams": "3"}),
    Run("sort", "football.xlsx", {}),
    Run("sort", "class.csv", {"team_size": "4", "spread": "Support"}),
    Run("rounds", "class.csv", {"team_size": "4", "rounds": "3", "tolerance": "0.5"}),
    Run("sort", "year-group.csv", {"teams": "3", "spread": "SEN"}),
    Run("sort", "ultimate-league.xlsx", {"teams": "6"}),
    Run("sort", "ultimate-later.csv", {"teams": "6"}),
    Run("sort", "youth-club.csv", {"team_size": "10"}),
    Run("sort", "youth-club-later.csv", {"team_size": "10"}),
    Run("schedule", "tennis-season.csv", {}),
]
