"""Judge whether a remark beside a name says that the person is coming.

Only a clear no takes somebody out.
"""

import re
from enum import Enum
from functools import lru_cache

from teamsorter_xl.core.vocabulary import is_one_of, leading_phrase, mentions
from teamsorter_xl.reading.cells.grid import Cell, text_of, words_of
from teamsorter_xl.reading.cells.values import yes_or_no
from teamsorter_xl.reading.columns.headers import header_says
from teamsorter_xl.reading.league.positions import is_goalkeeper

_BETWEEN_CLAUSES = re.compile(r"[,.!;]|(?<=\?) | (?:but|because|as|so|due) ", re.IGNORECASE)
_NOES = ("chat.no", "status.not_playing", "answer.cannot_come")


class Rsvp(Enum):
    """What a remark says about coming.

    If one remark gives several answers, the first in this order counts.
    """

    NO, UNCLEAR, MAYBE, YES = range(4)


@lru_cache(maxsize=1024)
def answer_in(remark: str) -> Rsvp | None:
    """Return what a remark says about coming, or None if it is about something else."""
    answers = filter(None, map(_answer_in_a_clause, _BETWEEN_CLAUSES.split(remark)))
    apology = Rsvp.UNCLEAR if mentions("chat.sorry", words_of(remark)) else None
    return min(answers, key=lambda answer: answer.value, default=apology)


def _answer_in_a_clause(clause: str) -> Rsvp | None:
    """Return what one clause of a remark says about coming, or None if it says nothing of it."""
    said, plain = words_of(clause).split(), yes_or_no(clause.strip())
    meaningful = [word for word in said if not is_one_of("chat.filler", word)]
    # elsewhere it means I'll
    words = left_over = " ".join(meaningful + ["ill"] * (said[-1:] == ["ill"]))
    while no := max((leading_phrase(name, left_over) or "" for name in _NOES), key=len):
        left_over = left_over[len(no) :].strip()
    if (words and not left_over) or (plain is False and len(words) != 1):  # F is a gender
        return Rsvp.NO
    if is_one_of("chat.maybe", words) or is_one_of("answer.if_need_be", words):
        return Rsvp.MAYBE
    if "?" in clause or is_goalkeeper(left_over):
        return None
    if is_about_the_time(words):
        return Rsvp.YES
    if words.removesuffix(left_over).strip() not in ("", "no", "not", "cant", "wont"):
        return Rsvp.UNCLEAR
    is_about_a_player = not clause.strip()[1:].islower()
    if mentions("chat.unclear", words) and not (is_about_a_player or header_says("money", words)):
        return Rsvp.UNCLEAR
    first = words.partition(" ")[0]
    is_yes = (
        plain or (len(first) > 1 and yes_or_no(first)) or leading_phrase("answer.can_come", words)
    )
    is_me = words in ("there", "confirmed") or said in (["me"], ["me", "too"])
    return Rsvp.YES if is_yes or is_me else None


def says_coming(cell: Cell) -> bool | None:
    """Return True for a cell that says someone is coming, False for a no, or None if unclear.

    The cell may hold a yes, a no or a sentence.
    """
    if (answer := yes_or_no(cell)) is not None:
        return answer
    return {Rsvp.YES: True, Rsvp.NO: False, None: None}.get(answer_in(text_of(cell)))


def is_about_the_time(words: str) -> bool:
    """Return whether a remark is about arriving or leaving, as `10 mins late` or `out by 8`."""
    return mentions("chat.part_time", words) or bool(
        re.search(r"\b(?:at|by|from|before) \d", words)
    )


def is_known_remark(remark: str) -> bool:
    """Return whether a remark is about coming, keeping goal or having paid."""
    words = words_of(remark)
    is_about_money = remark.islower() and is_one_of("header.money", words)
    return is_about_money or is_one_of("answer.goalkeeper", words) or bool(answer_in(remark))


def heading_answer(heading: str) -> Rsvp | None:
    """Return whether the names below a heading are coming, or None for an unknown heading.

    `Confirmed` gives `YES`, `Out` and `Reserves` give `NO`, and `Maybes` gives `MAYBE`.
    """
    words = words_of(heading.partition("(")[0])
    if is_one_of("row.reserves", words):
        return Rsvp.NO
    if is_one_of("answer.can_come", words) or words in ("yes", "confirmed", "players"):
        return Rsvp.YES
    answer = answer_in("maybe" if words == "maybes" else words)
    return answer if answer in (Rsvp.NO, Rsvp.MAYBE) else None
