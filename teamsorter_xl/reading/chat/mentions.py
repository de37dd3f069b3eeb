"""Whom each line of a chat names, and whether it says that they are coming."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from teamsorter_xl.reading.cells.grid import words_of
from teamsorter_xl.reading.cells.values import means_nothing
from teamsorter_xl.reading.chat.answers import Rsvp, answer_in, heading_answer
from teamsorter_xl.reading.chat.lines import (
    GUESTS,
    MESSAGE,
    NUMBERING,
    NamedPerson,
    guest_names,
    is_a_title,
    person_in,
    without_decoration,
)
from teamsorter_xl.reading.columns.headers import heads_names
from teamsorter_xl.reading.mentions.name_matching import (
    MOST_WORDS_IN_A_NAME,
    NameIndex,
    split_names,
)

GUEST_MARK = " (guest)"

_NEVER_SPLIT = re.compile(rf" ?\(.*?(?:\)|$)|(?: [-\u2013\u2014]|:) .*|\d[,/]\d|{GUESTS.pattern}")
_NAMED_GUEST = re.compile(r"\+ ?1 \(([A-Z][^\W\d]+(?: [A-Z][^\W\d]+)?(?: \d\S*)?)\)")


class Mention(NamedTuple):
    line: int
    """From zero."""
    name: str
    """Empty for a line that could not be read."""
    answer: Rsvp | None = Rsvp.YES
    """None for a line that says something else. It does not take back an earlier answer."""
    remark: str = ""
    number: str = ""


class Mentions:
    def __init__(self, lines: Sequence[str], regulars: NameIndex) -> None:
        self._lines, self._regulars = lines, regulars
        whole = set(regulars.names)
        self._just_names = {n for n, line in enumerate(lines) if line in whole}
        """However much one looks like a number, a heading or a remark."""
        numbered = {n for n, line in enumerate(lines) if NUMBERING.match(line)}
        self._numbered = numbered - self._just_names
        self.is_a_log = any(map(MESSAGE.fullmatch, lines))
        """Whether the lines are messages, each with its time and its sender."""

    def __iter__(self) -> Iterator[Mention]:
        under, has_begun = Rsvp.YES, False
        for number, line in enumerate(self._lines):
            if number in self._just_names:
                has_begun = True
                yield Mention(number, line, under)
                continue
            if message := MESSAGE.fullmatch(line):
                yield from self._in_a_message(number, message[1], message[2])
                continue
            text = NUMBERING.sub("", line, 1) if number in self._numbered else line
            heading, colon, rest = without_decoration(text).partition(":")
            answer = None if self._is_a_regular(heading) else heading_answer(heading)
            if not rest and (answer or (colon and not self._is_a_regular(heading))):
                under = answer or Rsvp.YES
            elif answer:
                yield from self._in_a_line(number, rest.strip(), answer, may_be_guests=True)
            elif words_of(text) and not means_nothing(text):
                # Around a numbered list, anything that is not like a regular's name is talk.
                is_listed = number in self._numbered or not (self._numbered or self.is_a_log)
                is_listed &= has_begun or not is_a_title(text)
                found = list(self._in_a_line(number, text, under, may_be_guests=is_listed))
                has_begun |= any(each.name for each in found)
                yield from (each for each in found if has_begun)

    def _is_a_regular(self, text: str) -> bool:
        return bool(self._regulars.named_exactly(text))

    def _in_a_message(self, number: int, sender: str, text: str) -> Iterator[Mention]:
        """A message is about its sender, unless it starts with another's name and their answer."""
        other = person_in(text, self._is_a_regular)
        if self._is_a_regular(other.name) and other.answer and not answer_in(text):
            yield Mention(number, other.name, other.answer, ", ".join(other.remarks))
            return
        friends = [word for word in re.findall(r"\band (\w+)", text) if word.istitle()]
        said = re.sub(rf"\band (?:{'|'.join(friends)})\b", "", text) if friends else text
        guests = guest_names(sender, person_in(f"Me {said}").guests)
        answer = answer_in(GUESTS.sub("", said)) or (Rsvp.YES if guests else None)
        for name in (sender, *(friends if answer else ()), *guests):
            yield Mention(number, name, answer, said)

    def _in_a_line(
        self, number: int, text: str, under: Rsvp, *, may_be_guests: bool
    ) -> Iterator[Mention]:
        for part in self._parts(_NAMED_GUEST.sub(r"+ \1", text)):
            person = person_in(part.lstrip("@"), self._is_a_regular)
            name = self._name_of(person, number, may_be_a_guest=may_be_guests)
            # Under a heading such as Reserves, a yes does not put anyone in.
            is_talk = person.remarks and not person.answer and under is Rsvp.YES
            answer = under if person.answer in (Rsvp.YES, None) else person.answer
            if name:
                remark, rating = ", ".join(person.remarks), "".join(person.numbers[:1])
                yield Mention(number, name, None if is_talk else answer, remark, rating)
                yield from (
                    Mention(number, guest, answer)
                    for guest in guest_names(person.name, person.guests)
                )
            elif not heads_names(person.name):
                yield Mention(number, "")

    def _name_of(self, person: NamedPerson, line: int, *, may_be_a_guest: bool) -> str:
        """Return the name that a line gives, or nothing if the line is talk."""
        name, match = person.name, self._regulars.match(person.name)
        if "guest" in map(words_of, person.remarks):
            # The mark stays, so that Ben (guest) is not Ben Fox. A whole name has joined since.
            has_joined = " " in name and match.player is not None and match.is_exact
            return name if has_joined else name + GUEST_MARK
        if match.player is not None or match.namesakes:
            return name
        could_be_one = name[:1].isalpha() and len(name.split()) <= MOST_WORDS_IN_A_NAME
        if could_be_one and may_be_a_guest and (not person.could_be_talk or line in self._numbered):
            return name
        return name if could_be_one and person.answer and self._regulars.alike(name) else ""

    def _parts(self, text: str) -> list[str]:
        """Return a part for each name. A remark, with any commas in it, stays with its name."""
        if self._is_a_regular(text):
            return [text]
        hidden = _NEVER_SPLIT.sub(lambda match: "\0" * len(match[0]), text)
        parts, end = list[str](), 0
        for piece in filter(None, split_names(hidden)):
            start = hidden.index(piece, end)
            part, end = text[start : start + len(piece)], start + len(piece)
            goes_on = not part[0].isupper() and not self._is_a_regular(part.split()[0])
            if parts and goes_on and (parts[-1][0].isupper() or answer_in(part)):
                parts[-1] += f" ({part})"
            else:
                parts.append(part)
        return parts
