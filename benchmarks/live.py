"""The live sheets at full size, in LibreOffice: how long an edit on Teams takes to show."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measure import table
from benchmarks.rosters import random_league
from teamsorter_xl import sort_workbook
from tests.office import Office


def after_an_edit() -> None:
    def rows(folder: Path, office: Office) -> Iterator[list[object]]:
        for players in (120, 1200):
            request, source = random_league(players, 0), folder / f"{players}.csv"
            fields = ("name", "rating", "gender", "group", "captain")
            lines = (",".join(str(p.get(f) or "") for f in fields) for p in request["participants"])
            source.write_text("\n".join([",".join(fields), *lines]))
            run = sort_workbook(source, teams=request["number_of_teams"], seed=0)
            assert run.path
            document = office.open(run.path)
            document.uno.calculateAll()
            start = perf_counter()
            document.cell("Teams!A2").String = "Team 2"
            assert document.rows("Meta")[0][0].startswith("Changed by hand")
            document.rows("Handout"), document.rows("Teams")
            seconds = perf_counter() - start
            yield [f"{players:,}", f"{seconds:.2f} s", f"{run.path.stat().st_size // 1000} KB"]

    with TemporaryDirectory() as folder:
        office = Office(Path(folder))
        try:
            table("Live sheets", ["Players", "After an edit", "File"], rows(Path(folder), office))
        finally:
            office.quit()
