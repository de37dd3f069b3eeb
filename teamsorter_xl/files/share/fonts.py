"""Which of this computer's fonts it takes to print some text."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_FIRST = re.compile(
    r"arial|dejavusans|liberationsans-regular|notosans-regular|segoeui", re.IGNORECASE
)
_NOT_PLAIN = re.compile(r"bold|italic|oblique|light|thin|black|mono", re.IGNORECASE)


def fonts_for(letters: set[str]) -> tuple[list[Path], set[str]]:
    """The fonts, the main one first, and the letters that none of them has."""
    fonts, missing = [], set(letters)
    for path in _installed():
        if not missing:
            break
        if found := {letter for letter in missing if ord(letter) in _letters_in(path)}:
            fonts.append(path)
            missing -= found
    return fonts, missing


def _folders() -> Iterator[Path]:
    for name, below in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        yield from (Path(own, below) for own in [os.environ.get(name)] if own)
    yield from map(
        Path,
        ("/System/Library/Fonts", "/Library/Fonts", "/usr/share/fonts", "/usr/local/share/fonts"),
    )
    yield from (Path.home() / own for own in ("Library/Fonts", ".fonts", ".local/share/fonts"))


def _installed() -> list[Path]:
    paths = (path for folder in _folders() for path in folder.rglob("*"))
    fonts = (path for path in paths if path.suffix.lower() in (".ttf", ".otf", ".ttc"))
    usable = (path for path in fonts if "lastresort" not in path.stem.lower())
    return sorted(
        usable,
        key=lambda p: (not _FIRST.fullmatch(p.stem), bool(_NOT_PLAIN.search(p.stem)), p.name),
    )


@cache
def _letters_in(path: Path) -> frozenset[int]:
    from fontTools.ttLib import TTFont, TTLibError

    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            has_outlines = ("glyf" in font or "CFF " in font) and "OS/2" in font
            return frozenset(font.getBestCmap() or () if has_outlines else ())
    except (OSError, TTLibError):
        return frozenset()
