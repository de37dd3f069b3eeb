"""List each file for the uninstaller to delete, so that any files that the user added stay."""

from pathlib import Path


def uninstall_script(folder: Path) -> str:
    """Return the NSIS commands that delete each installed file and folder.

    Each folder comes after its contents, because RMDir leaves a folder that is not empty.
    """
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
