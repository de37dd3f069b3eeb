"""A parcel as files in a folder. Only files that an earlier Share left there are replaced."""

import json
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from teamsorter_xl.core.wording import counted, listed
from teamsorter_xl.files.origin import way_to
from teamsorter_xl.files.saving import numbered, safe_stem, write_atomically, writing
from teamsorter_xl.files.share.contents import files_of
from teamsorter_xl.report.documents import Parcel

_LIST = ".teamsorter-shared"


class Written(NamedTuple):
    folder: Path
    paths: list[Path]
    calendars: str = ""

    @property
    def summary(self) -> str:
        top = [path.name for path in self.paths if path.parent == self.folder]
        below = Counter(path.parent.name for path in self.paths if path.parent != self.folder)
        others = (f"{counted(count, 'file')} in {name}" for name, count in below.items())
        return f"Wrote {listed([*top, *others])}, in {self.folder}. {self.calendars}".strip()


def write_parcel(parcel: Parcel, source: Path, folder: Path | None) -> Written:
    folder = folder or source.with_name(f"{source.stem}-share")
    files = list(files_of(parcel))
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        lists = _lists_in(folder)
        own = f"{way_to(source, folder / _LIST)} {parcel.text_name[-1]}"
        there = {
            p.relative_to(folder).as_posix(): p
            for p in (*folder.glob("*.*"), *folder.glob("*/*.*"))
        }
        listed_before = (
            (there[name], digest) for name, digest in lists.get(own, {}).items() if name in there
        )
        ours = {path for path, digest in listed_before if digest == _digest(path.read_bytes())}
        written, taken = dict[Path, bytes](), set[str]()
        for name, ending, data in files:
            usual = folder.joinpath(*name[:-1], safe_stem(name[-1]) + ending)
            usual.parent.mkdir(exist_ok=True)
            free = (
                p
                for p in numbered(usual)
                if str(p).casefold() not in taken and (p in ours or not p.exists())
            )
            write_atomically(path := next(free), data, made_from=source)
            written[path] = data
            taken.add(str(path).casefold())
        for stale in ours - written.keys():
            stale.unlink()
        lists[own] = {
            p.relative_to(folder).as_posix(): _digest(data) for p, data in written.items()
        }
        write_atomically(folder / _LIST, json.dumps(lists).encode(), made_from=source)
    calendars = ""
    if parcel.diary:
        from teamsorter_xl.files.calendars import write_calendars

        calendars = write_calendars(parcel.diary, folder / parcel.diary.folder, source)
    return Written(folder, list(written), calendars)


def _lists_in(folder: Path) -> dict[str, dict[str, str]]:
    """For each thing that was shared here, its files and their digests."""
    with suppress(OSError, ValueError, AttributeError, TypeError):
        return {key: dict(own) for key, own in json.loads((folder / _LIST).read_bytes()).items()}
    return {}


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]
