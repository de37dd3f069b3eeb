"""The words that are understood in a user's file. They are in `words/`, one file a language."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from teamsorter_xl.core.limits import TEXTS_REMEMBERED

_FOLDER = Path(__file__).with_name("words")
_AND_OTHERS = "..."
_WORD = re.compile(r"[^\W_]+")
_NUMBER_ON_THE_END, _PLURAL = re.compile(r"(?<=[^\W\d])\d+\b"), re.compile(r"s\b")


class Place(NamedTuple):
    """One word's place in a phrase."""

    words: frozenset[str]
    is_optional: bool


class Phrase(NamedTuple):
    places: list[Place]
    allows_others: bool


@lru_cache(maxsize=TEXTS_REMEMBERED)
def plain_words(text: str) -> str:
    """Without case, accents or punctuation: `Player_Request_#1:` is `player request 1`."""
    plain = text.casefold()
    if not plain.isascii():
        letters = unicodedata.normalize("NFKD", plain).replace("\u2019", "")
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(_WORD.findall(plain.replace("'", "")))


def languages() -> list[str]:
    """English first."""
    return sorted((path.stem for path in _FOLDER.glob("*.toml")), key=lambda c: (c != "en", c))


def lists_in(table: str) -> list[str]:
    """In the order of the English file."""
    return [name.partition(".")[2] for name in _entries() if name.startswith(f"{table}.")]


def phrases(name: str) -> list[Phrase]:
    """Of all languages. `name` is a table and a list, such as `role.gender`."""
    return [
        Phrase([_place(at) for at in entry.split() if at != _AND_OTHERS], _AND_OTHERS in entry)
        for entry in _entries()[name]
    ]


@cache
def words_in(name: str) -> frozenset[str]:
    """Return every word that is in any phrase of a list."""
    return frozenset(plain_words(" ".join(_entries()[name])).split())


def is_one_of(name: str, words: str) -> bool:
    """`words` are plain, here and below."""
    return _has_a_word_of(name, words) and _pattern(name).fullmatch(f" {words}") is not None


def starting(name: str, words: str) -> str | None:
    """The phrase that `words` start with."""
    match = _pattern(name).match(f" {words}") if _has_a_word_of(name, words) else None
    return match and match[0].strip()


def found_in(name: str, words: str) -> str | None:
    """Return the first phrase of the list that stands anywhere among the words."""
    match = _pattern(name).search(f" {words}") if _has_a_word_of(name, words) else None
    return match and match[0].strip()


def mentions(name: str, words: str) -> bool:
    """Anywhere, and also as a plural or with a number on its end."""
    bare = _NUMBER_ON_THE_END.sub("", words)
    return bool(found_in(name, bare) or found_in(name, _PLURAL.sub("", bare)))


def _has_a_word_of(name: str, words: str) -> bool:
    """Tell quickly whether a list could match, so that most patterns are never compiled."""
    return not words_in(name).isdisjoint(words.split())


@cache
def _place(text: str) -> Place:
    return Place(frozenset(map(plain_words, text.split("|"))), text.endswith("?"))


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """Each word has a space before it. Longer phrases are tried first."""

    def of(place: Place) -> str:
        return f"(?: (?:{'|'.join(sorted(place.words))})\\b){'?' if place.is_optional else ''}"

    longest_first = sorted(phrases(name), key=lambda phrase: -len(phrase.places))
    return re.compile("|".join("".join(map(of, phrase.places)) for phrase in longest_first))


@cache
def _entries() -> dict[str, list[str]]:
    entries: dict[str, list[str]] = {}
    for language in languages():
        tables = tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8"))
        for table, lists in tables.items():
            for name, own in lists.items():
                entries.setdefault(f"{table}.{name}", []).extend(own)
    return entries
