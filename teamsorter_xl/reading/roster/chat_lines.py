"""The parts of a line in a chat.

`chat_list` makes a roster of such lines, and `mentions` matches them to a roster that exists.
"""

import re
import unicodedata

from teamsorter_xl.core.vocabulary import is_one_of, starting
from teamsorter_xl.reading.cells.dates import time_of, weekday_of
from teamsorter_xl.reading.cells.grid import words_of

NUMBERING = re.compile(
    r"(?:\d{1,3}\ufe0f?\u20e3|#?\d{1,3} ?(?:[.):\u2013-]+|(?= ))|[-*\u2022\u00b7\u2013]) ?"
)
GUESTS = re.compile(
    r"(?<=[^\W\d_]|[).]) ?\(?(?:\+ ?(\d)|plus (one|1))\)?(?![\d ]*\d)", re.IGNORECASE
)
_CROSSES = "\u274c\u2716\U0001f6ab"


def is_struck_out(line: str) -> bool:
    """With a cross, or as `~Ann~`."""
    return bool(set(_CROSSES) & set(line) or re.fullmatch("~.+~", line))


def without_decoration(line: str) -> str:
    return without_emoji(line).strip("~")


def status_in(words: str) -> str | None:
    """What to put under Status for a heading or a remark that says out, or maybe."""
    if known := starting("status.not_playing", words) or starting("status.unfinished", words):
        return known
    if re.match(r"(?:cant|cannot|wont|not) (?:make|come|play|coming)\b", words):
        return "Out"
    return "Maybe" if is_one_of("answer.if_need_be", words) else None


def is_a_title(text: str) -> bool:
    words = words_of(text).split()
    has_a_day = any(word.endswith("day") and weekday_of(word) is not None for word in words)
    is_no_name = len(words) > 2 or not text.istitle()  # as Sunday Okoro is
    has_a_time = len(words) > 1 and any(map(time_of, text.split()))
    return has_a_time or (has_a_day and len(words) > 1 and is_no_name)


def guest_names(host: str, plus: re.Match[str] | None) -> list[str]:
    """`plus` is a match of `GUESTS`."""
    count = int(plus[1] or 1) if plus else 0
    return [f"{host}'s guest{f' {number}' if count > 1 else ''}" for number in range(1, count + 1)]


def without_emoji(text: str) -> str:
    def is_pictorial(letter: str) -> bool:
        return (
            unicodedata.category(letter) == "So"
            or letter in "\ufe0f\u200d"
            or "\U0001f3fb" <= letter <= "\U0001f3ff"
        )

    return " ".join("".join(letter for letter in text if not is_pictorial(letter)).split()) or text
