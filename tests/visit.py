"""A visit to the page without a browser: its tasks, called as its script calls them."""

import json
from base64 import b64decode
from io import BytesIO
from pathlib import PureWindowsPath

from teamsorter_xl.web.answering import reply_to
from teamsorter_xl.web.messages import Upload, WorkOrder
from teamsorter_xl.web.page.doubts import refusal
from teamsorter_xl.web.page.tasks import TASKS

LEAGUE = (
    b"Name,Rating,Gender,Group,Email,School\nAda,9,F,x,ada@example.org,N\nBram,7,M,x,,S\n"
    b"Cleo,6,F,,,N\nDev,4,M,,,S\nEli,8,M,,,N\nFay,2,F,,,S\nGus,5,M,,,N\nHal,3,F,,,S\nIvy,6,F,,,N\n"
)
SEASON = (
    b"Name,Rating,2040-01-02,2040-01-09\nAda,4,x,x\nBram,4,x,\nCleo,3,x,\nDev,3,x,\n"
    b"Eli,4.5,,x\nFay,3.5,,x\nGus,2,,x\n"
)


class Visit:
    def __init__(self, data, name="club.csv", job="sort", **settings):
        self.file, self.previous = Upload(PureWindowsPath(name), data), None
        self.steps = {}
        self.job, self.settings, self.result = job, {"seed": "1", **settings}, None

    def send(self, task, file=None, **fields):
        files = (file, None) if file else (self.file, self.previous)
        order = WorkOrder(TASKS[task], refusal, self.job, *files, self.settings | fields, 30)
        return reply_to(order, lambda _: False)

    def do(self, task, **fields):
        return self.take(self.send(task, **fields))

    def commit(self, task, *edits):
        """Take a step with some edits, and return the reply, which has the job's tab."""
        return self.do(task, edits=json.dumps(edits), tab=self.job)

    def take(self, reply):
        assert reply.status == 200, reply.body
        data = json.loads(reply.body)
        if made := data.get("workbook"):
            workbook = Upload(PureWindowsPath(made["name"]), b64decode(made["data"]))
            self.file, self.previous = (
                (workbook, None) if made["stands_alone"] else (self.file, workbook)
            )
        self.result, self.steps = data.get("result", self.result), data.get("steps", self.steps)
        return data

    def bring(self, data, name="newer.csv"):
        """Bring a newer list."""
        self.file, self.previous = Upload(PureWindowsPath(name), data), self.previous or self.file
        return self.do("import_list")

    def refused(self, task, **fields):
        reply = self.send(task, **fields)
        assert reply.status == 422
        return " ".join(problem["text"] for problem in json.loads(reply.body)["problems"])

    def swap(self, one, other):
        """Swap two players, and check that what is shown at once is what is then saved."""
        edit = json.dumps([one, other])
        record = Upload(PureWindowsPath(), self.result["record"].encode())
        tried = self.do("try_swap", file=record, edit=edit)
        self.do("swap", edits=f"[{edit}]")
        assert tried | {"record": ""} == {key: self.result[key] for key in tried} | {"record": ""}

    @property
    def workbook(self):
        return BytesIO((self.previous or self.file).data)

    @property
    def tiles(self):
        return [tile for shelf in self.result["shelves"] for tile in shelf["tiles"]]

    @property
    def teams(self):
        return {tile["heading"]: [seat["name"] for seat in seats(tile)] for tile in self.tiles}

    def spot(self, name, tile=None):
        tiles = self.tiles if tile is None else [self.tiles[tile]]
        return next(seat["spot"] for tile in tiles for seat in seats(tile) if seat["name"] == name)


def seats(tile):
    return [seat for side in tile["sides"] for seat in side]
