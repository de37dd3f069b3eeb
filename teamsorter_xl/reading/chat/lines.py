"""Take one line of a pasted list apart into a name, numbers and remarks.

`roster_list` makes a roster of such lines, and `mentions` matches them to an existing roster.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.vocabulary import is_one_of, leading_phrase
from teamsorter_xl.reading.cells.dates import time_of, weekday_of
from teamsorter_xl.reading.cells.foreign_dates import weekday_names
from teamsorter_xl.reading.cells.grid import words_of
from teamsorter_xl.reading.chat.answers import Rsvp, answer_in, is_about_the_time, is_known_remark
from teamsorter_xl.reading.mentions.name_matching import MOST_WORDS_IN_A_NAME

NUMBER = r"\d{1,6}(?:[.,]\d{1,6})?(?:/(?:5|10|100))?"
NUMBERING = re.compile(
    r"(?:\d{1,3}\ufe0f?\u20e3|[-\u2022\u00b7\u2013]|\*(?!.*\*)"
    rf"|#?(?P<number>{NUMBER})(?:(?P<stop>[.)]+)| ?[:\u2013-]+|(?= ))(?!\d)) ?"
)
GUESTS = re.compile(
    r"(?<=[^\W_]|[).]) ?\(?(?:\+ ?(\d)|plus (?:one|1)|(?<= )x ?([2-9]))\)?(?![\d ]*\d)", re.I
)
MESSAGE = re.compile(r"\[?\d[\d:/., ]{3,}(?:[ap]m)?(?:\]| -) ?([^:]{1,40}): (.*)", re.IGNORECASE)
"""This matches a line of an exported chat, and captures its sender and its text."""
POSSESSIVE = re.compile(r"\w['\u2019]s\b")

_END_OF_A_NAME = re.compile(rf" ?[(\[:=?!]| [-\u2013\u2014]|, ?(?=[\da-z]|\w\b)|[ -]#?{NUMBER}\b")
_BETWEEN_REMARKS = re.compile(r"[()\[\]=;]|:(?!\d\d)|(?:^| )[-\u2013\u2014#]|,(?!\d)|(?<!\d),")
_NUMBERS_AT_AN_END = re.compile(rf"^(?:{NUMBER}(?: |$))+|(?: {NUMBER})+$")
_CROSSES, _GLOVES = "\u274c\u2716\U0001f6ab", "\U0001f9e4\U0001f945"


class NamedPerson(NamedTuple):
    """The parts of one line of a pasted list: a name, and what is written beside it."""

    name: str
    numbers: list[str]
    remarks: list[str]
    guests: int
    """The person brings this many guests."""
    could_be_talk: bool
    """This is true if the line reads like a sentence or a label, and so may name nobody."""

    @property
    def answer(self) -> Rsvp | None:
        """Return what the remarks say about coming, or None if they say nothing of it."""
        return answer_in(", ".join(self.remarks))


def guest_names(host: str, count: int) -> list[str]:
    """Return names for a player's guests, such as `Ann's guest` or `Ann's guest 2`."""
    numbers = [f" {number}" for number in range(1, count + 1)] if count != 1 else [""]
    return [f"{host}'s guest{number}" for number in numbers]


def person_in(line: str, is_a_regular: Callable[[str], bool] | None = None) -> NamedPerson:
    """Return a line split into a name, numbers, remarks and a count of guests.

    Everything after the name ends up among the numbers or the remarks. `is_a_regular` says whether
    a name is on the roster, which helps to find where the name ends.
    """
    # a struck-out name that another follows
    line = re.sub(r"~[^~]+~ ?(?=[A-Z][a-z])(?!Out\b)", "", line)
    is_struck_out = bool(set(_CROSSES) & set(line) or re.match("~[^~]+~", line))
    remarks = ["out"] * is_struck_out + ["GK"] * bool(set(_GLOVES) & set(line))
    text, guests = without_decoration(line), 0
    if not text[:1].isalnum() and not is_a_regular:  # text such as =1+1 stays as it is
        return NamedPerson(text, [], remarks, 0, starts_like_talk(text))
    if plus := GUESTS.search(text):
        text = text.replace(plus[0], "", 1)
        guests = int(plus[2]) - 1 if plus[2] else int(plus[1] or 1)
    text, numbers = re.sub(r"(?i)(?<=[ (])no\.? ?(?=\d+\)?$)", "#", shareable_name(text)), []
    name = (is_a_regular and _regular_at_the_start(text, is_a_regular)) or _name_at_the_start(text)
    rest = text[len(name) :]
    for remark in map(str.strip, _BETWEEN_REMARKS.split(rest.replace("?", "maybe", rest == "?"))):
        if not is_about_the_time(words_of(remark)):
            numbers += " ".join(_NUMBERS_AT_AN_END.findall(remark)).split()
            remark = _NUMBERS_AT_AN_END.sub("", remark)
        guests += is_one_of("chat.with_a_guest", words_of(remark))
        remarks += filter(None, [remark])
    runs_on = re.match(r"(?::| \d+)? [^\W\d]+\b", rest) and not all(map(is_known_remark, remarks))
    return NamedPerson(name, numbers, remarks, guests, bool(runs_on) or starts_like_talk(name))


def starts_like_talk(name: str) -> bool:
    """Return whether a text starts like a sentence, with a price or a word such as Need."""
    words = words_of(name)
    is_a_price = re.match(r"[$€£]\d|\d+ ?[$€£]", name)
    return bool(
        is_a_price or leading_phrase("chat.talk", words) or leading_phrase("row.about_pairs", words)
    )


def _regular_at_the_start(text: str, is_a_regular: Callable[[str], bool]) -> str | None:
    """Return the longest start of a text that is a name on the roster, or None.

    A start does not count if the name seems to go on after it.
    """
    words = text.split()
    for count in range(min(len(words), MOST_WORDS_IN_A_NAME + 1), 0, -1):
        name, rest = " ".join(words[:count]).rstrip("?!:, -\u2013"), " ".join(words[count:])
        # Ann Jones, Ann jones and Ann's brother are not the regular Ann.
        goes_on = rest[:1].isupper() or rest.isalpha() or POSSESSIVE.search(name)
        is_cut_off = name != " ".join(words[:count])
        if is_cut_off or not goes_on or is_known_remark(rest):
            name = re.sub(r"['\u2019]s$", "", name) if answer_in(rest) else name
            if is_a_regular(name) and not POSSESSIVE.search(name):
                return name
    return None


def _name_at_the_start(text: str) -> str:
    """Return the name that a line starts with, going by punctuation and capital letters."""
    if not text[:1].isalpha():
        return text
    words = _END_OF_A_NAME.split(text, maxsplit=1)[0].split()
    for count in range(1, min(len(words), MOST_WORDS_IN_A_NAME + 1)):
        word, rest = words[count], " ".join(words[count:])
        is_unlike_a_name = word.islower() or (word.isupper() and not text.isupper())
        if (
            is_unlike_a_name
            and len(words_of(word)) > 1
            and not is_one_of("chat.particle", words_of(word))
        ):
            is_a_sentence = text[0].isupper() and " " in rest and not POSSESSIVE.search(text)
            if is_known_remark(rest) or (is_a_sentence and word.islower()):
                return " ".join(words[:count])
    return " ".join(words)


def is_a_title(text: str) -> bool:
    """Return whether a line looks like a title: it has a weekday or a time among other words."""
    words = words_of(text).split()
    has_a_day = any(word.endswith("day") and weekday_of(word) is not None for word in words)
    is_no_name = len(words) > 2 or not text.istitle()  # Sunday Okoro is a name
    has_a_time = len(words) > 1 and any(map(time_of, text.split()))
    has_a_day |= (
        len(words) > 3
        and not text.istitle()
        and any(  # in another language, where Domingo is also a name
            word in names and len(word) > 3 for word in words[1:] for names in weekday_names()
        )
    )
    return has_a_time or (has_a_day and len(words) > 1 and is_no_name)


def without_decoration(text: str) -> str:
    """Return a text without emoji, a chat's marks for bold and the like, or a final comma."""

    def is_pictorial(letter: str) -> bool:
        is_a_skin_tone = "\U0001f3fb" <= letter <= "\U0001f3ff"
        return unicodedata.category(letter) == "So" or letter in "\ufe0f\u200d" or is_a_skin_tone

    plain = text if text.isascii() else "".join(c for c in text if not is_pictorial(c))
    plain = re.sub(r"(?<!\w)([*_~]+)(\w.*?)\1(?!\w)", r"\2", plain)
    plain = " ".join(plain.split())
    return (plain.rstrip(",; ") if plain[:1].isalpha() else plain) or text
