"""Who is here tonight: a pasted list matched to the roster, and its guests."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz.distance import OSA

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.wording import counted, listed, quoted
from teamsorter_xl.reading.cells.grid import Grid, squeezed, words_of
from teamsorter_xl.reading.columns.table import Column, Table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.questions import Question
from teamsorter_xl.reading.roster.mentions import Answer, Mention, Mentions
from teamsorter_xl.reading.roster.name_matching import NameIndex
from teamsorter_xl.reading.roster.pasted import Pasted

if TYPE_CHECKING:
    from nicknames import NickNamer

_A_GUEST = "a guest"
_MOST_CHOICES, _SHORTEST_NICKNAME = 6, 3


class Guest(NamedTuple):
    name: str
    place: str


@dataclass(frozen=True)
class _WithGuests(Grid):
    places: Mapping[int, str] = field(default_factory=dict)

    def place(self, row: int, column: int) -> str:
        return self.places.get(row) or super().place(row, column)


def with_guests(table: Table, name_column: Column, guests: Sequence[Guest]) -> Table:
    """In rows of their own below the rest, which have just a name."""
    grid = table.grid
    new = dict(enumerate(guests, start=max(grid.rows) + 1))
    rows = {row: [*[None] * name_column.index, guest.name] for row, guest in new.items()}
    places = {row: guest.place for row, guest in new.items()}
    longer = _WithGuests(grid.title, {**grid.rows, **rows}, grid.has_hidden_rows, places)
    return replace(table, grid=longer, rows=[*table.rows, *new]) if guests else table


class Tonight:
    """`here` has positions in `names`. Of two lines about one person, the later counts."""

    def __init__(self, pasted: Pasted, names: Sequence[str], findings: Findings) -> None:
        self._names, self._index, self._findings = names, NameIndex(names), findings
        self._places = [place for place, _ in pasted.lines]
        self.here, self.guests, self._taken_as = set[int](), list[Guest](), list[str]()
        mentions = list(Mentions([text for _, text in pasted.lines], self._index))
        latest: dict[int | str, Mention] = {}
        times = Counter[int | str]()
        for mention in (mention for mention in mentions if mention.name):
            player = self._index.match(mention.name).player
            latest[who := squeezed(mention.name) if player is None else player] = mention
            times[who] += mention.answer is Answer.YES
        self._named = {who for who in latest if isinstance(who, int)}
        coming = {who: own for who, own in latest.items() if own.answer is Answer.YES}
        for who, mention in coming.items():
            if isinstance(who, int):
                self._take(mention.name, who)
        for who, mention in coming.items():
            if isinstance(who, str):
                self._settle(mention, times[who])
        twice = (self._names[who] for who in coming if isinstance(who, int) and times[who] > 1)
        self._tell(mentions, latest.values(), listed(twice))

    def _take(self, typed: str, player: int) -> None:
        self.here.add(player)
        self._named.add(player)
        if squeezed(typed) != squeezed(self._names[player]):
            self._taken_as.append(f"{quoted(typed)} as {self._names[player]}")

    def _settle(self, mention: Mention, times: int) -> None:
        """Only a regular who is not on the list already can be meant."""
        typed, place = shareable_name(mention.name), self._places[mention.line]
        namesakes = self._index.match(mention.name).namesakes
        alike = [player for player in namesakes or self._like(typed) if player not in self._named]
        if namesakes and 0 < len(alike) <= times:
            for player in alike:
                self._take(typed, player)
            return
        regulars = {self._names[player]: self._names[player] for player in alike[:_MOST_CHOICES]}
        question = Question(
            f"who {typed} is",
            f"Who is {quoted(typed)} on tonight's list?",
            regulars | {_A_GUEST: "A guest"},
            place,
            "another name from the roster",
        )
        answer = _A_GUEST
        if alike or self._findings.answers.to(question.key):
            answer = self._findings.settle(
                question, lambda own: self._index.match(own).player is not None
            )
        if answer == _A_GUEST:
            self.guests.append(Guest(typed, place))
        else:
            self._take(typed, self._index.match(answer).player or 0)

    def _like(self, typed: str) -> list[int]:
        """Whose nickname or misspelt name it could be. Another last name is another person."""
        first, *more = words_of(typed).split() or [""]
        if "guest" in more:
            return []
        nicknames = _nicknames()
        others = nicknames.canonicals_of(first) | nicknames.nicknames_of(first)

        def could_be(name: str) -> bool:
            own, *rest = words_of(name).split() or [""]
            short, long = sorted((own, first), key=len)
            is_long_enough = len(short) >= _SHORTEST_NICKNAME
            is_alike = own in others or (is_long_enough and long.startswith(short))
            is_alike |= len(short) > _SHORTEST_NICKNAME and OSA.distance(own, first) <= 1
            if re.findall(r"\d+", typed) != re.findall(r"\d+", name):
                return False
            if more and rest:
                return is_alike and (
                    rest[-1].startswith(more[-1]) or OSA.distance(rest[-1], more[-1]) <= 1
                )
            return is_alike or first in rest

        return [player for player, name in enumerate(self._names) if could_be(name)]

    def _tell(self, every: list[Mention], latest: Collection[Mention], twice: str) -> None:
        findings = self._findings
        if self._taken_as:
            findings.notes.append(f"On tonight's list, read {listed(self._taken_as)}.")
        unread = dict.fromkeys(self._places[own.line] for own in every if not own.name)
        if unread:
            findings.warn(f"On tonight's list, no name was read in {listed(unread, most=12)}.")
        for answer, why in ((Answer.NO, "not coming"), (Answer.MAYBE, "not sure to come")):
            if names := listed(shareable_name(own.name) for own in latest if own.answer is answer):
                findings.warn(f"On tonight's list, but {why}: {names}.")
        if twice:
            findings.warn(f"Counted once, though on the list twice: {twice}.")
        if self.guests:
            guests = counted(len(self.guests), "guest is", "guests are")
            findings.warn(f"{guests} not on the roster: {listed(g.name for g in self.guests)}.")


@cache
def _nicknames() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()
