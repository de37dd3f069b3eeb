"""Keep a hidden list of the files that Share wrote, to tell them from the user's files."""

import json
from contextlib import suppress
from pathlib import Path

from teamsorter_xl.core.packing import digest_of
from teamsorter_xl.files.saving import write_atomically

MANIFEST_NAME = ".teamsorter-shared"


class Manifest:
    """A list of the files that Share wrote in a folder, under each mailing's key.

    For each file it holds the digests that the file may have if nobody has edited it.
    """

    def __init__(self, folder: Path, source: Path) -> None:
        self._folder, self._source = folder, source
        self._digests: dict[str, dict[Path, set[str]]] = {}
        with suppress(OSError, ValueError, AttributeError, TypeError):
            self._digests = {
                key: {
                    folder / name: set(digests.split())
                    for name, digests in files.items()
                    if not Path(name).anchor and ".." not in Path(name).parts
                }
                for key, files in json.loads((folder / MANIFEST_NAME).read_bytes()).items()
            }

    def files(self) -> list[tuple[str, Path]]:
        """Return the mailing's key and the path of each listed file that still exists."""
        listed = ((key, path) for key, files in self._digests.items() for path in files)
        return [(key, path) for key, path in listed if path.is_file()]

    def is_untouched(self, key: str, path: Path) -> bool:
        """Return whether a listed file still has the contents that Share wrote."""
        return digest_of(path.read_bytes()) in self._digests[key][path]

    def add(self, key: str, files: dict[Path, bytes]) -> None:
        """Add files to a mailing's entry, and save the manifest.

        Call this before writing the files, so that a run that fails leaves none of them unlisted.
        """
        for path, data in files.items():
            self._digests.setdefault(key, {}).setdefault(path, set()).add(digest_of(data))
        self._save()

    def replace(self, key: str, files: dict[Path, bytes]) -> None:
        """Make these files the only ones listed for a mailing, and save the manifest."""
        self._digests[key] = {}
        self.add(key, files)

    def _save(self) -> None:
        """Write the manifest to its hidden JSON file in the folder."""
        lists = {
            key: {
                path.relative_to(self._folder).as_posix(): " ".join(sorted(digests))
                for path, digests in files.items()
            }
            for key, files in self._digests.items()
        }
        write_atomically(
            self._folder / MANIFEST_NAME, json.dumps(lists).encode(), made_from=self._source
        )
