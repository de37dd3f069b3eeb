"""The uninstaller's list. It names each file, so that whatever the user put among them stays."""

from pathlib import Path


def script(folder: Path) -> str:
    """NSIS lines, with each folder after its contents. RMDir leaves a folder that is not empty."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):
        installed = "$INSTDIR\\" + "\\".join(path.relative_to(folder).parts).replace("$", "$$")
        if path.name == "__pycache__":
            lines.append(f'Delete "{installed}\\*.pyc"')  # Python may have added some
        if path.is_dir():
            lines.append(f'RMDir "{installed}"')
        elif path.parent.name != "__pycache__":
            lines.append(f'Delete "{installed}"')
    return "\n".join(lines) + "\n"
