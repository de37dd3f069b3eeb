"""Write the Windows installer to dist/. It needs micromamba, uv and makensis on the path."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from installer import downloads, layout, licences, removal
from teamsorter_xl import __version__

HERE = Path(__file__).resolve().parent
OUTPUT = HERE.parent / "dist" / f"TeamSorter-{__version__}-setup.exe"
TOOLS = ("micromamba", "uv", "makensis")


def assemble(work: Path) -> Path:
    """Build the folder to install, inside `work`, as it will be on the user's computer.

    Return the path of that folder.
    """
    folder, host_python = work / "Team Sorter", downloads.fetch_host_python(work / "host")
    python, launchers = folder / "python", work / "launchers"
    downloads.fetch_windows_python(python)
    packages = licences.conda_packages(python)
    project = downloads.build_project_wheel(HERE.parent, work / "wheel", host_python)
    downloads.install_windows_wheels(str(project), python / layout.SITE_PACKAGES, host_python)
    downloads.install_windows_wheels("distlib", launchers, host_python)
    shutil.copytree(
        HERE / "teamsorter_windows", python / layout.SITE_PACKAGES / "teamsorter_windows"
    )

    layout.make_standalone(python)
    layout.write_command(folder / "bin" / "teamsorter.exe", launchers / "distlib" / "t64.exe")
    shutil.copy(HERE / "teamsorter.ico", folder)
    dependencies = [
        *licences.remaining_packages(python, packages),
        *licences.installed_wheels(python / layout.SITE_PACKAGES),
        *licences.installed_wheels(launchers),
    ]
    (folder / "Licences.txt").write_text(
        licences.as_text(dependencies), "utf-8-sig", newline="\r\n"
    )
    layout.precompile(python, host_python)
    return folder


def pack(folder: Path, work: Path) -> None:
    """Compress the assembled folder into the setup program with NSIS, and move that to dist/."""
    removal_script, draft = work / "removal.nsh", work / OUTPUT.name
    removal_script.write_text(removal.uninstall_script(folder), "utf-8")
    values = {"VERSION": __version__, "FOLDER": folder, "REMOVAL": removal_script, "OUTPUT": draft}
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8"]
    subprocess.run(["makensis", *options, *definitions, HERE / "teamsorter.nsi"], check=True)
    OUTPUT.parent.mkdir(exist_ok=True)
    shutil.move(draft, OUTPUT)


def main() -> None:
    """Build the installer, or exit with a message if a tool is missing or a step fails."""
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        sys.exit(
            f"Not on the path: {', '.join(missing)}. See docs/programmers/build-the-installer.md."
        )
    with TemporaryDirectory() as work:
        try:
            print("Gathering Python and the libraries.", flush=True)
            folder = assemble(Path(work))
            print("Compressing them. This takes a few minutes.", flush=True)
            pack(folder, Path(work))
        except subprocess.CalledProcessError as error:
            sys.exit(f"{error.cmd[0]} failed. The lines above say why.")
        except licences.MissingLicenceError as error:
            sys.exit(str(error))
    print(f"Wrote {OUTPUT} ({OUTPUT.stat().st_size / 1e6:.0f} MB).")


if __name__ == "__main__":
    main()
