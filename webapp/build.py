"""Build the app: the page and its Python, as plain files for any static host.

Run `python webapp/build.py [FOLDER]`. It needs pip, Node.js and npm.
"""

import argparse
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from downloads import ROOT, download_libraries
from packs import build_packs
from website import build_website, files_of_a_build


def main() -> None:
    """Build the app, and put it in place of any earlier build in the folder that is named."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "dist" / "webapp")
    folder: Path = parser.parse_args().folder
    earlier = files_of_a_build(folder)
    if not earlier and any(folder.glob("[!.]*")):
        parser.error(f"{folder} has other files in it. Name a new or empty folder.")
    if not (shutil.which("node") and shutil.which("npm")):
        parser.error("Building the app needs Node.js and npm. Install them, and try again.")

    with TemporaryDirectory() as scratch:
        libraries = download_libraries(Path(scratch, "downloads"))
        files = build_website(libraries, build_packs(libraries, Path(scratch, "python")))

    _remove(earlier, folder)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    megabytes = sum(map(len, files.values())) / 10**6
    print(f"Wrote {len(files)} files ({megabytes:.1f} MB) to {folder}")


def _remove(names: list[str], folder: Path) -> None:
    """Remove these files of a folder, and any subfolders that are left empty. Others stay."""
    for name in names:
        (folder / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()


if __name__ == "__main__":
    main()
