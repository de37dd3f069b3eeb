"""Choose the fonts on this computer that are needed to print some text."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_PREFERRED_FONTS = re.compile(
    r"arial|dejavusans|liberationsans-regular|notosans-regular|segoeui", re.IGNORECASE
)
_NOT_PLAIN = re.compile(r"bold|italic|oblique|light|thin|black|mono", re.IGNORECASE)


def fonts_for(letters: set[str]) -> tuple[list[Path], set[str]]:
    """Return the fonts that cover some letters, main font first, and the letters still missing."""
    fonts, missing = [], set(letters)
    for path in _installed():
        if not missing:
            break
        if found := {letter for letter in missing if ord(letter) in _letters_in(path)}:
            fonts.append(path)
            missing -= found
    return fonts, missing


def _font_folders() -> Iterator[Path]:
    """Yield each folder in which Windows, macOS or Linux keeps fonts."""
    for name, below in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        yield from (Path(root, below) for root in [os.environ.get(name)] if root)
    yield from map(
        Path,
        ("/System/Library/Fonts", "/Library/Fonts", "/usr/share/fonts", "/usr/local/share/fonts"),
    )
    yield from (
        Path.home() / below_home for below_home in ("Library/Fonts", ".fonts", ".local/share/fonts")
    )


def _installed() -> list[Path]:
    """Return the paths of this computer's fonts, with the common and plain faces first."""
    paths = (path for folder in _font_folders() for path in folder.rglob("*"))
    fonts = (path for path in paths if path.suffix.lower() in (".ttf", ".otf", ".ttc"))
    usable = (path for path in fonts if "lastresort" not in path.stem.lower())
    return sorted(
        usable,
        key=lambda p: (
            not _PREFERRED_FONTS.fullmatch(p.stem),
            bool(_NOT_PLAIN.search(p.stem)),
            p.name,
        ),
    )


@cache
def _letters_in(path: Path) -> frozenset[int]:
    """Return the code points that a font can print, or none if it is unreadable or unusable."""
    from fontTools.ttLib import TTFont, TTLibError

    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            has_outlines = ("glyf" in font or "CFF " in font) and "OS/2" in font
            return frozenset(font.getBestCmap() or () if has_outlines else ())
    except (OSError, TTLibError):
        return frozenset()
