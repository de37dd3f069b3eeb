"""Whom each line of a chat names, and whether it says that they are coming."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.vocabulary import is_one_of, starting
from teamsorter_xl.reading.cells.grid import words_of
from teamsorter_xl.reading.cells.values import means_nothing, yes_or_no
from teamsorter_xl.reading.columns.headers import heads_names
from teamsorter_xl.reading.roster.chat_lines import (
    GUESTS,
    NUMBERING,
    guest_names,
    is_a_title,
    is_struck_out,
    without_decoration,
    without_emoji,
)
from teamsorter_xl.reading.roster.name_matching import NameIndex, split_names

_MESSAGE = re.compile(r"\[?\d[\d:/., ]{3,}(?:[ap]m)?(?:\]| -) ?([^:]{1,40}): (.*)", re.IGNORECASE)
_REMARK = re.compile(r" ?\((.*?)(?:\)|$)|(?: [-\u2013\u2014]|:) (.*)")
_REMARK_OR_GUESTS = re.compile(f"{_REMARK.pattern}|(?i:{GUESTS.pattern})")
_NAMED_GUEST = re.compile(r"\+ ?1 \(([A-Z][^\W\d]+(?: [A-Z][^\W\d]+)?)\)")
_MARKED_GUEST = re.compile(r"([^,;+(]+?) ?\(guest\)", re.IGNORECASE)
_PART_OF_THE_TIME = re.compile(r"\b(?:late|early|until|till?|stay|leave|(?:by|at|before|from) \d)")
_NO = re.compile(r"\b(?:cant|cannot|wont|not(?! sure))\b|\b(?:dropp?\w*|pull\w*|me|im|am|is) out\b")
_MAYBE = re.compile(r"\b(?:maybe|might|not sure|unsure|probably|50 50|tbc)\b")
_YES = re.compile(r"\b(?:(?:me|im|am|are|is|were) in|be there|me too)\b|^me$")
_MOST_WORDS_IN_A_NAME = 4


class Answer(Enum):
    YES, NO, MAYBE = "yes", "no", "maybe"


class Mention(NamedTuple):
    line: int
    """From zero."""
    name: str
    """Empty for a line that could not be read."""
    answer: Answer = Answer.YES


class Mentions:
    def __init__(self, lines: Sequence[str], regulars: NameIndex) -> None:
        self._lines, self._regulars = lines, regulars
        whole = set(regulars.names)
        self._just_names = {n for n, line in enumerate(lines) if line in whole}
        """However much one looks like a number, a heading or a remark."""
        numbered = {n for n, line in enumerate(lines) if NUMBERING.match(line)}
        self._numbered = numbered - self._just_names
        self._is_a_log = any(map(_MESSAGE.fullmatch, lines))

    def __iter__(self) -> Iterator[Mention]:
        under, has_begun = Answer.YES, False
        for number, line in enumerate(self._lines):
            if number in self._just_names:
                has_begun = True
                yield Mention(number, line, under)
                continue
            if message := _MESSAGE.fullmatch(line):
                yield from self._in_a_message(number, message[1], message[2])
                continue
            text = NUMBERING.sub("", line, 1) if number in self._numbered else line
            if guest := _MARKED_GUEST.fullmatch(without_emoji(text)):
                has_begun = True
                yield Mention(number, self._as_a_guest(guest[1]), under)
                continue
            heading, colon, rest = without_emoji(text).partition(":")
            answer = None if self._is_a_regular(heading) else _as_a_heading(heading)
            if not rest and (answer or (colon and not self._is_a_regular(heading))):
                under = answer or Answer.YES
            elif answer:
                yield from self._in_a_line(number, rest.strip(), answer, may_be_guests=True)
            elif words_of(text) and not means_nothing(text):
                # Around a numbered list, anything but a regular's name is talk.
                is_listed = number in self._numbered or not (self._numbered or self._is_a_log)
                is_listed &= has_begun or not is_a_title(text)
                found = list(self._in_a_line(number, text, under, may_be_guests=is_listed))
                has_begun |= any(each.name for each in found)
                yield from (each for each in found if has_begun)

    def _is_a_regular(self, text: str) -> bool:
        match = self._regulars.match(text)
        return match.player is not None or bool(match.namesakes)

    def _as_a_guest(self, name: str) -> str:
        """The mark stays, so that Ben (guest) is not Ben Fox. A whole name has joined since."""
        match = self._regulars.match(name)
        has_joined = " " in name and match.player is not None and match.is_exact
        return name if has_joined else f"{name} (guest)"

    def _in_a_message(self, number: int, sender: str, text: str) -> Iterator[Mention]:
        guests = GUESTS.search(f"a {text}".replace("a +", "a+"))
        answer = _answer_in(GUESTS.sub("", text)) or (Answer.YES if guests else Answer.MAYBE)
        names = [sender, *(word for word in re.findall(r"\band (\w+)", text) if word.istitle())]
        yield from (Mention(number, name, answer) for name in names)
        yield from _guests(Mention(number, sender, answer), guests)

    def _in_a_line(
        self, number: int, text: str, under: Answer, *, may_be_guests: bool
    ) -> Iterator[Mention]:
        if is_struck_out(text):
            under = Answer.NO
        text = _NAMED_GUEST.sub(r"+ \1", without_decoration(text))
        text = re.sub(r"(?i)(?<=\w) x ?([2-9])\b", lambda m: f" +{int(m[1]) - 1}", text)
        for part in self._parts(text):
            guests = GUESTS.search(part)
            name, remark = self._name_and_remark(GUESTS.sub("", part, 1).lstrip("@"))
            answer = _answer_in(remark) if remark else None
            # Under a heading such as Reserves, a yes does not put anyone in.
            mention = Mention(number, name, under if answer is Answer.YES else answer or under)
            if self._is_a_regular(name) or (may_be_guests and _could_be_a_name(name)):
                yield from (mention, *_guests(mention, guests))
            elif not heads_names(name):
                yield Mention(number, "")

    def _parts(self, text: str) -> list[str]:
        """One for each name. A remark, with any commas in it, stays with the name before it."""
        if self._is_a_regular(text):
            return [text]
        hidden = _REMARK_OR_GUESTS.sub(lambda own: "\0" * len(own[0]), text)
        parts, end = list[str](), 0
        for piece in filter(None, split_names(hidden)):
            start = hidden.index(piece, end)
            own, end = text[start : start + len(piece)], start + len(piece)
            goes_on = own[0].islower() and not self._is_a_regular(own.split()[0])
            if parts and goes_on and (parts[-1][0].isupper() or _answer_in(own)):
                parts[-1] += f" ({own})"
            else:
                parts.append(own)
        return parts

    def _name_and_remark(self, text: str) -> tuple[str, str]:
        if self._is_a_regular(text) and not text.endswith("?"):
            return text, ""
        remarks = [own[1] or own[2] or "" for own in _REMARK.finditer(text)]
        bare = shareable_name(_REMARK.sub("", text).strip())
        words = bare.rstrip("?.!").split()
        remarks += ["maybe"] * bare.endswith("?")
        for count in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
            name, rest = " ".join(words[:count]), " ".join(words[count:])
            # Ann Jones is not the regular Ann with a remark.
            is_a_remark = bool(_answer_in(rest)) or (rest[:1].islower() and not name.islower())
            is_a_remark |= " " in rest and not rest.istitle()
            if (is_a_remark or not rest) and self._is_a_regular(name):
                return name, " ".join([rest, *remarks]).strip()
        if words[1:] and _answer_in(words[-1]):
            return " ".join(words[:-1]), " ".join([words[-1], *remarks])
        return " ".join(words), " ".join(remarks)


def _guests(host: Mention, plus: re.Match[str] | None) -> Iterator[Mention]:
    return (host._replace(name=name) for name in guest_names(host.name, plus))


def _could_be_a_name(text: str) -> bool:
    words = text.split()
    is_a_sentence = text[:1].isupper() and sum(word.islower() for word in words) > 1
    return 0 < len(words) <= _MOST_WORDS_IN_A_NAME and text[0].isalpha() and not is_a_sentence


def _as_a_heading(text: str) -> Answer | None:
    words = words_of(text)
    if is_one_of("row.reserves", words) or is_one_of("status.not_playing", words):
        return Answer.NO
    if re.fullmatch(r"(?:cant|cannot|not) (?:make it|come|play|coming)|no", words):
        return Answer.NO
    if is_one_of("answer.if_need_be", words.removesuffix("s")):
        return Answer.MAYBE
    is_in = is_one_of("answer.can_come", words) or words in ("yes", "confirmed", "players")
    return Answer.YES if is_in else None


def _answer_in(remark: str) -> Answer | None:
    """None if it does not say."""
    words = words_of(remark).removeprefix("sorry ")
    if _PART_OF_THE_TIME.search(words):
        return Answer.YES
    if yes_or_no(remark) is False or starting("status.not_playing", words) or _NO.search(words):
        return Answer.NO
    if _MAYBE.search(words) or is_one_of("answer.if_need_be", words):
        return Answer.MAYBE
    first = words.partition(" ")[0]
    is_yes = yes_or_no(remark) or yes_or_no(first) or is_one_of("answer.can_come", first)
    return Answer.YES if is_yes or _YES.search(words) else None
