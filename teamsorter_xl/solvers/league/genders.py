"""Which gender an answer means, and what to call it in the organiser's own words."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from teamsorter_xl.core.wording import quoted

WOMAN, MAN, NON_BINARY = "Woman", "Man", "Non-binary"

_MATCHING = "(?: matching(?: player)?)?"
_GENDERS = {
    WOMAN: rf"[fw]|[fw]mp|(?:cis |trans )?(?:females?|wom[ae]n){_MATCHING}|girls?|lad(?:y|ies)",
    MAN: rf"m|mmp|(?:cis |trans )?(?:males?|m[ae]n){_MATCHING}|boys?",
    NON_BINARY: r"x|nb|enby|non ?binary",
    "": r"|n ?a|none|u|unknown|unspecified|undisclosed|no answer|.*\b(?:prefer|rather) not\b.*",
}
_PLURALS = {
    "girls?": "girls",
    "boys?": "boys",
    "lad(?:y|ies)": "ladies",
    "w|(?:cis |trans )?wom[ae]n": "women",
    "(?:cis |trans )?m[ae]n": "men",
    "f|(?:cis |trans )?females?": "female players",
    "m|(?:cis |trans )?males?": "male players",
}


@lru_cache(maxsize=1024)
def gender_of(answer: str) -> str:
    """One spelling for the usual answers, any other as it is, and nothing for no answer."""
    words, unexplained = _words(answer), _words(answer.partition("(")[0])
    for gender, spellings in _GENDERS.items():
        if re.fullmatch(spellings, words) or (gender and re.fullmatch(spellings, unexplained)):
            return gender
    return answer.strip().capitalize()


def usual_spellings(answers: Iterable[str]) -> dict[str, str]:
    """For each gender, the way that it is typed most often."""
    times = Counter(answer.strip() for answer in answers if gender_of(answer))
    rarest_first = sorted(times, key=lambda answer: (times[answer], -len(answer), answer))
    return {gender_of(answer): answer for answer in rarest_first}


def plural_of(spelling: str) -> str:
    """What those who give this answer are called: `girls`, `women`, `female players`."""
    words = _words(spelling.partition("(")[0])
    for pattern, plural in _PLURALS.items():
        if re.fullmatch(pattern, words):
            return plural
    if gender_of(spelling) == NON_BINARY:
        return "non-binary players"
    if gender_of(spelling) in (WOMAN, MAN):
        return f"{spelling.upper() if len(words) <= 3 else words} players"
    return f"players with Gender {quoted(spelling)}"


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
