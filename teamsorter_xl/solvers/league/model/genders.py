"""Work out which gender an answer means, and what to call it in the organiser's words."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

from teamsorter_xl.core.vocabulary import is_one_of, mentions, plain_words
from teamsorter_xl.core.wording import quote

WOMAN, MAN, NON_BINARY = "Woman", "Man", "Non-binary"

_LISTS = {WOMAN: "woman", MAN: "man", NON_BINARY: "non_binary"}
_PLURALS = {
    "girls?": "girls",
    "boys?": "boys",
    "lad(?:y|ies)": "ladies",
    "w|(?:cis |trans )?wom[ae]n": "women",
    "(?:cis |trans )?m[ae]n": "men",
}
_NEUTRAL = {WOMAN: "female players", MAN: "male players", NON_BINARY: "non-binary players"}


@lru_cache(maxsize=1024)
def gender_of(answer: str) -> str:
    """Return the gender that an answer means: `WOMAN`, `MAN` or `NON_BINARY`.

    Any other answer is returned as typed, but capitalised. A blank or declined answer gives "".
    """
    words, before_bracket = plain_words(answer), plain_words(answer.partition("(")[0])
    for gender, name in _LISTS.items():
        if is_one_of(f"gender.{name}", words) or is_one_of(f"gender.{name}", before_bracket):
            return gender
    is_declined = is_one_of("gender.not_given", words) or mentions("gender.declined", words)
    return "" if is_declined or not words else normalize("NFC", answer.strip()).capitalize()


def usual_spellings(answers: Iterable[str]) -> dict[str, str]:
    """Return, for each gender among the answers, the way that it is typed most often."""
    times = Counter(answer.strip() for answer in answers if gender_of(answer))
    rarest_first = sorted(times, key=lambda answer: (times[answer], -len(answer), answer))
    return {gender_of(answer): answer for answer in rarest_first}


def plural_of(spelling: str) -> str:
    """Return a plural for players who give this gender, such as "girls" or "female players"."""
    words = plain_words(spelling.partition("(")[0])
    for pattern, plural in _PLURALS.items():
        if re.fullmatch(pattern, words):
            return plural
    if "matching" in words or re.fullmatch("[fwm]mp", words):
        return f"{spelling.upper() if len(words) == 3 else words.removesuffix(' player')} players"
    return _NEUTRAL.get(gender_of(spelling), f"players with Gender {quote(spelling)}")
