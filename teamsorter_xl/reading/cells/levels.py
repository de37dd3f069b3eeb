"""Turn ratings in words into numbers: Beginner to Expert, A+ to F, or tiers such as Gold 2."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import cache, lru_cache
from statistics import fmean

from teamsorter_xl.core.vocabulary import (
    is_one_of,
    leading_phrase,
    list_names_in,
    mentions,
    plain_words,
)
from teamsorter_xl.reading.cells.spelling import slips_between

_GRADE = re.compile(r"([SA-F])(\1|(?: ?[-+\u2212]))?(?: (?:tier|grade|level))?", re.IGNORECASE)
_LETTERS = "FEDCBAS"
_DIVISIONS = {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}
_PART_STEP = 0.3
MIDDLE_LEVEL = 3
_MOST_COMPARED, _SHORTEST_MISSPELT = 40, 5
_EMERALD = 6  # a tier that only games with four divisions have


@lru_cache(maxsize=1024)
def level_of(text: str) -> float | None:
    """Return a number for a skill level in words, or None if the text is not a level.

    Examples are `Intermediate+` and `Beginner/Intermediate (some experience)`. Only the order of
    the numbers matters.
    """
    head = without_description(text)
    words = plain_words(head).split()
    levels = [
        int(n) for word in words for n in _numbered_lists("level") if is_one_of(f"level.{n}", word)
    ]
    if not levels or len(words) > len(levels) + 2 or {"not", "no"} & set(words):
        return None
    is_higher = head.endswith("+") or mentions("level.a_little_higher", " ".join(words))
    is_lower = head.endswith("-") or mentions("level.a_little_lower", " ".join(words))
    if len(levels) > 1 and re.fullmatch(r"[^\W\d]+ [^\W\d]+", head):  # as in "advanced beginner"
        return levels[1] + _PART_STEP * (1 if levels[0] > levels[1] else -1)
    step = _PART_STEP * (is_higher - is_lower)
    is_very_weak = "very" in words and levels[0] < MIDDLE_LEVEL
    return fmean(levels) + (-step if is_very_weak else step)


def attainment_of(text: str) -> int | None:
    """Return the step of a school's level, such as `Working towards`, or None for other text."""
    words = plain_words(without_description(text))
    steps = (n for n in _numbered_lists("attainment") if is_one_of(f"attainment.{n}", words))
    return None if text.endswith(("+", "-")) else next(map(int, steps), None)


def misspelt_levels(texts: Iterable[str]) -> dict[str, str]:
    """Return the level that is meant by each text that is one slip from a commoner or known one."""
    times, meant, sound = Counter(texts), dict[str, str](), list[str]()
    if len(times) > _MOST_COMPARED:
        return {}
    known = {text for text in times if ratings_of_levels([text])}
    for text in sorted(times, key=lambda text: (text not in known, -times[text], text)):
        if text not in known and (like := [s for s in sound if _is_one_slip_from(text, s)]):
            meant[text] = like[0]
        else:
            sound.append(text)
    return meant


def _is_one_slip_from(text: str, other: str) -> bool:
    """Return whether two texts differ just by a slip within one long word, unlike Set A and B."""
    ours, theirs = (re.split(r"([^\W\d]+)", each.casefold()) for each in (text, other))
    differing = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
    if len(ours) != len(theirs) or len(differing) != 1:
        return False
    word, like = differing[0]
    is_long = word.isalpha() and min(len(word), len(like)) >= _SHORTEST_MISSPELT
    return is_long and word[0] == like[0] and slips_between(word, like, 1) == 1


def is_a_tier(text: str) -> bool:
    """Return whether a text starts with a video game's tier, such as Gold."""
    return any(
        leading_phrase(f"tier.{number}", plain_words(text)) for number in _numbered_lists("tier")
    )


def without_description(text: str) -> str:
    """Return a level's name without any description that follows a dash, bracket or comma."""
    return re.split(r" [-\u2013] |[(:,.]", text)[0].strip()


def ratings_of_levels(texts: Collection[str]) -> dict[str, Decimal] | None:
    """Return a rating, from about 1 up, for each of a column's grades, tiers or levels.

    None means that the texts are not all recognised as one of these kinds.
    """
    for ladder in (_rate_letter_grades, _rate_game_tiers, _rate_level_words, _rate_attainment):
        if texts and (ratings := ladder(texts)):
            return {text: Decimal(f"{rating:.1f}") for text, rating in ratings.items()}
    return None


def _rate_level_words(texts: Collection[str]) -> dict[str, float] | None:
    """Return the rank from 1 of each level such as `Beginner`, or None if any is unknown."""
    return _ranks({text: level_of(text) for text in texts})


def _rate_attainment(texts: Collection[str]) -> dict[str, float] | None:
    """Return the rank from 1 of each school level such as `Expected`, or None if any is unknown."""
    return _ranks({text: attainment_of(text) for text in texts})


def _ranks(levels: dict[str, float | None]) -> dict[str, float] | None:
    """Return the rank from 1 of each text's level, or None if any text has none."""
    order = sorted({level for level in levels.values() if level})
    ranks = {text: order.index(level) + 1.0 for text, level in levels.items() if level}
    return ranks if len(ranks) == len(levels) else None


def _rate_letter_grades(texts: Collection[str]) -> dict[str, float] | None:
    """Return a rating for each letter grade such as `B+`, or None if any text is not one."""
    grades = {text: match for text in texts if (match := _GRADE.fullmatch(text))}
    if len(grades) < len(texts):
        return None
    letters = {match[1].upper() for match in grades.values()}
    scale = _LETTERS if "E" in letters else _LETTERS.replace("E", "")
    lowest = min(map(scale.index, letters))
    return {
        text: scale.index(letter.upper()) - lowest + 1 + _PART_STEP * _grade_step(sign)
        for text, (letter, sign) in ((text, match.groups()) for text, match in grades.items())
    }


def _grade_step(sign: str | None) -> int:
    """Return 1, -1 or 0 for what follows a grade's letter: a plus, a minus or nothing.

    A doubled letter counts as a plus, since BB is above B in volleyball.
    """
    return 0 if not sign else -1 if sign.strip() in "-\u2212" else 1


def _rate_game_tiers(texts: Collection[str]) -> dict[str, float] | None:
    """Return a rating for each game tier such as `Gold 2`, or None if any text is not one.

    In games with four or five divisions to a tier, division 1 is the best. In those with three, it
    is the worst.
    """
    found = {}
    for text in texts:
        words = re.sub(r"(?<=\D)(?=\d)", " ", plain_words(text))
        named = [
            (n, phrase)
            for n in _numbered_lists("tier")
            if (phrase := leading_phrase(f"tier.{n}", words))
        ]
        if not named:
            return None
        number, name = named[-1]
        found[text] = int(number), _DIVISIONS.get(next(iter(words[len(name) :].split()), ""))
    most = max(max(division or 0 for _, division in found.values()), 3)
    counts_down = most > 3 or any(tier == _EMERALD for tier, _ in found.values())
    tiers = sorted({1, 2, 3, 4, 5, 7, *(tier for tier, _ in found.values())})
    ratings = {}
    for text, (tier, division) in found.items():
        if division is None:
            steps = (most - 1) / 2
        else:
            steps = most - division if counts_down else division - 1
        ratings[text] = tiers.index(tier) + 1 + steps / most
    return ratings


@cache
def _numbered_lists(table: str) -> list[str]:
    """Return the numeric names, such as `3`, among the word lists `<table>.<name>`."""
    return [name for name in list_names_in(table) if name.isdigit()]
