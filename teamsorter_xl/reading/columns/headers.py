"""What a header says, going by the words in it that mean something."""

import re
from functools import cache, lru_cache

from teamsorter_xl.core.vocabulary import (
    Phrase,
    Place,
    is_one_of,
    lists_in,
    mentions,
    phrases,
    words_in,
)
from teamsorter_xl.reading.cells.grid import Cell, text_of, words_of
from teamsorter_xl.reading.columns.roles import Role

_NUMBERED = (Role.REQUESTS, Role.APART, Role.SIBLING, Role.PARENT, Role.POSITION)
_PERSONAL = (Role.FIRST_NAME, Role.LAST_NAME, Role.GENDER)
_LONGEST_HEADER = 300
_PLURAL = re.compile(r"(?<=\w\w[^s ])s(?= |$)")


def role_of(header: Cell) -> Role | None:
    is_short = isinstance(header, str) and len(header) <= _LONGEST_HEADER
    return _role_of(header) if is_short else None


def heads_names(header: Cell) -> bool:
    return role_of(header) in (Role.NAME, Role.FIRST_NAME)


def question_in(header: str) -> str:
    """The plain words of a form's question, without instructions that follow or are in brackets."""
    return words_of(re.sub(r"\(.*?\)|[?:\n].*", " ", header)) or words_of(header)


def says(what: str, header: Cell) -> bool:
    """Whether it has a word from one of the lists under `header` in `core/words/`."""
    words = _spaced(header)
    if what == "not_skill":  # Team is none, but Team play is
        words = re.sub(r"\bteam (?=[a-z])", "", words)
    return mentions(f"header.{what}", words) or (
        what == "rating" and bool(re.fullmatch(r"[rc]\d+", words))
    )


def says_rating(header: Cell) -> bool:
    """`Team Rating` and `Skill (number)` do; `Rating ID` and `Years of Experience` do not."""
    if says("rating", header):
        other = r"\b(?:id|date|notes?|comments?|age|grade|school|attendance|win)\b"
        return not re.search(other, words_of(header))
    return (says("skill", header) or says("rater", header)) and not says("not_skill", header)


def is_a_loose_match(header: str) -> bool:
    """Tell whether a header seems to be over friends or keep-aparts, but has more to say."""
    role = role_of(header)
    if role not in (Role.REQUESTS, Role.APART):
        return False
    known = (stems for other, _, stems in _phrases() if other is role)
    left_over = _stems(question_in(_spaced_out(header))).difference(
        _words("filler"), _words("person"), _words("polite"), *known
    )
    is_reversed = role is Role.REQUESTS and says("apart", header)
    return is_reversed or not all(map(str.isdigit, left_over))


def heads_relatives(header: str) -> bool:
    """Tell whether a column holds a parent's or a contact's details, and not what they wrote."""
    return says("relative", header) and not says("notes", header)


def is_just_pin(header: Cell) -> bool:
    return is_one_of("header.pin_or_secret", words_of(header))


def is_familiar(header: Cell) -> bool:
    if not isinstance(header, str):
        return False
    is_usual = is_one_of("header.not_skill", words_of(header))
    return bool(role_of(header) or says_rating(header) or is_usual)


@lru_cache(maxsize=4096)
def _role_of(header: str) -> Role | None:
    """A whole phrase beats one that stands among other words."""
    readings = [_stems(words_of(header)), _stems(_spaced(header)), _stems(question_in(header))]
    for stems in readings:
        if stems <= _words("filler") | _words("person"):
            of_a_person = Role.ID if "#" in header else Role.NAME  # as in Player #
            return of_a_person if stems & _words("person") else None
        if role := _first_role(stems, among_others=False):
            return role
    role = _first_role(readings[-1], among_others=True)
    return None if role in _PERSONAL and readings[-1] & _words("someone_else") else role


def _first_role(stems: frozenset[str], *, among_others: bool) -> Role | None:
    meaningful = stems - _words("filler") - _words("person")
    if meaningful.isdisjoint(_stems_of_roles()):
        return None
    unnumbered = {stem for stem in meaningful if not stem.isdigit()}
    for role, phrase, known in _phrases():
        said = unnumbered if role in _NUMBERED else meaningful
        is_all = phrase.allows_others if among_others else said <= known
        if is_all and all(place.is_optional or place.words & said for place in phrase.places):
            return role
    return None


def _spaced(header: Cell) -> str:
    return words_of(_spaced_out(text_of(header)))


def _spaced_out(header: str) -> str:
    """`skillLevel` is two words."""
    return re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", header)


def _stems(words: str) -> frozenset[str]:
    return frozenset(_PLURAL.sub("", words).split())


@cache
def _words(name: str) -> frozenset[str]:
    return _stems(" ".join(words_in(f"header.{name}")))


@cache
def _stems_of_roles() -> frozenset[str]:
    return frozenset[str]().union(*(known for _, _, known in _phrases()))


@cache
def _stemmed(place: Place) -> Place:
    return Place(_stems(" ".join(place.words)), place.is_optional)


@cache
def _phrases() -> list[tuple[Role, Phrase, frozenset[str]]]:
    """Each with all the words that it knows."""
    found, empty_words = [], _words("filler") | _words("person")
    for name in lists_in("role"):
        for phrase in phrases(f"role.{name}"):
            places = [p for p in map(_stemmed, phrase.places) if not p.words <= empty_words]
            known = frozenset[str]().union(*(place.words for place in places))
            found.append((Role[name.upper()], phrase._replace(places=places), known))
    return found
