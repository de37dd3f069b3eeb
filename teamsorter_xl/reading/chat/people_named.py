"""Find whom each line of a chat names, and whether it says that they are coming."""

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
from teamsorter_xl.reading.columns.headers import is_name_header
from teamsorter_xl.reading.mentions.name_matching import (
    MOST_WORDS_IN_A_NAME,
    NameIndex,
    split_names,
)

GUEST_MARK = " (guest)"

_NEVER_SPLIT = re.compile(rf" ?\(.*?(?:\)|$)|(?: [-\u2013\u2014]|:) .*|\d[,/]\d|{GUESTS.pattern}")
_NAMED_GUEST = re.compile(r"\+ ?1 \(([A-Z][^\W\d]+(?: [A-Z][^\W\d]+)?(?: \d\S*)?)\)")


class Mention(NamedTuple):
    """One person who is named on a line, with what the line says of them."""

    line: int
    """This is the line's position in the list, counted from zero."""
    name: str
    """The name is empty for a line that could not be read."""
    answer: Rsvp | None = Rsvp.YES
    """The answer is None if the line is about something else. An earlier answer then stands."""
    remark: str = ""
    number: str = ""


class MentionReader:
    """An iterable of the people who are named in a pasted list or a chat log.

    A regular is a player who is on the roster.
    """

    def __init__(self, lines: Sequence[str], regulars: NameIndex) -> None:
        self._lines, self._regulars = lines, regulars
        whole = set(regulars.names)
        self._just_names = {n for n, line in enumerate(lines) if line in whole}
        """These lines are exactly a regular's name, even if they look like a heading or a number.
        """
        numbered = {n for n, line in enumerate(lines) if NUMBERING.match(line)}
        self._numbered = numbered - self._just_names
        self.is_a_log = any(map(MESSAGE.fullmatch, lines))
        """This is true if the lines are chat messages, each with its time and its sender."""

    def __iter__(self) -> Iterator[Mention]:
        """Yield a mention for each person named, with their answer or their heading's."""
        heading_rsvp, has_begun = Rsvp.YES, False
        for number, line in enumerate(self._lines):
            if number in self._just_names:
                has_begun = True
                yield Mention(number, line, heading_rsvp)
                continue
            if message := MESSAGE.fullmatch(line):
                yield from self._mentions_in_message(number, message[1], message[2])
                continue
            text = NUMBERING.sub("", line, 1) if number in self._numbered else line
            heading, colon, rest = without_decoration(text).partition(":")
            answer = None if self._is_a_regular(heading) else heading_answer(heading)
            if not rest and (answer or (colon and not self._is_a_regular(heading))):
                heading_rsvp = answer or Rsvp.YES
            elif answer:
                yield from self._mentions_in_line(number, rest.strip(), answer, may_be_guests=True)
            elif words_of(text) and not means_nothing(text):
                # Around a numbered list, anything that is not like a regular's name is talk.
                is_listed = number in self._numbered or not (self._numbered or self.is_a_log)
                is_listed &= has_begun or not is_a_title(text)
                found = list(
                    self._mentions_in_line(number, text, heading_rsvp, may_be_guests=is_listed)
                )
                has_begun |= any(mention.name for mention in found)
                yield from (mention for mention in found if has_begun)

    def _is_a_regular(self, text: str) -> bool:
        """Return whether a text is exactly the full or short name of someone on the roster."""
        return bool(self._regulars.exact_matches(text))

    def _mentions_in_message(self, number: int, sender: str, text: str) -> Iterator[Mention]:
        """Yield the people whom one chat message answers for.

        They are its sender, with any friends and guests. If the message gives the name and answer
        of someone else on the roster, just that player is yielded.
        """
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

    def _mentions_in_line(
        self, number: int, text: str, heading_rsvp: Rsvp, *, may_be_guests: bool
    ) -> Iterator[Mention]:
        """Yield each person named on one line of a list, and each of their guests.

        `heading_rsvp` is the answer that the heading above the line gives. A part in which no name
        can be read yields a mention with an empty name.
        """
        for part in self._split_by_person(_NAMED_GUEST.sub(r"+ \1", text)):
            person = person_in(part.lstrip("@"), self._is_a_regular)
            name = self._name_of(person, number, may_be_a_guest=may_be_guests)
            # Under a heading such as Reserves, a yes does not put anyone in.
            is_talk = person.remarks and not person.answer and heading_rsvp is Rsvp.YES
            answer = heading_rsvp if person.answer in (Rsvp.YES, None) else person.answer
            if name:
                remark, rating = ", ".join(person.remarks), "".join(person.numbers[:1])
                yield Mention(number, name, None if is_talk else answer, remark, rating)
                yield from (
                    Mention(number, guest, answer)
                    for guest in guest_names(person.name, person.guests)
                )
            elif not is_name_header(person.name):
                yield Mention(number, "")

    def _name_of(self, person: NamedPerson, line: int, *, may_be_a_guest: bool) -> str:
        """Return the name to use for a person on a line, or "" if the line seems to name nobody.

        Someone marked as a guest keeps `(guest)` in their name, unless their full name is on the
        roster.
        """
        name, match = person.name, self._regulars.match(person.name)
        if "guest" in map(words_of, person.remarks):
            # Keep the mark, so that Ben (guest) is not Ben Fox. A full name on the roster has since
            # joined.
            has_joined = " " in name and match.player is not None and match.is_exact
            return name if has_joined else name + GUEST_MARK
        if match.player is not None or match.namesakes:
            return name
        could_be_one = name[:1].isalpha() and len(name.split()) <= MOST_WORDS_IN_A_NAME
        if could_be_one and may_be_a_guest and (not person.could_be_talk or line in self._numbered):
            return name
        return (
            name if could_be_one and person.answer and self._regulars.similar_players(name) else ""
        )

    def _split_by_person(self, text: str) -> list[str]:
        """Return a line split into one part for each name.

        A remark stays with its name, even if it has commas in it.
        """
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
