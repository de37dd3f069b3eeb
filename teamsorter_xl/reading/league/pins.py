"""Which team a pin, or a place on the last Teams sheet, means."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain

from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.grid import words_of
from teamsorter_xl.reading.findings import Findings

Pins = Mapping[int, tuple[str, str]]
"""Each pinned player's team as typed, and where."""

_NOT = re.compile(
    r"^(?:(?:not|never|neither)(?: on| in)?|any(?: team|one|thing|where)? (?:but|except)|except) ",
    re.IGNORECASE,
)
_OR = re.compile(r"[,;/|]| or ", re.IGNORECASE)
_AFTER_NOT = re.compile(r"[,;/|&]| (?:n?or|and) ", re.IGNORECASE)


def team_number(typed: str) -> int | None:
    match = re.fullmatch(r"(?:team ?)?(\d{1,6})", words_of(typed))
    return int(match[1]) if match else None


class TeamFinder:
    """The teams of one division. Those that have no name yet take the names that are typed."""

    def __init__(
        self, division: str, given: Mapping[str, Sequence[str]], pins: Pins, kept: Pins
    ) -> None:
        """`given` has the names in every division."""
        self._prefix, self.names = f"{name_key(division)} ", list(given[division])
        self._other_prefixes = tuple(f"{name_key(name)} " for name in given if name != division)
        self._numbers = {name_key(name): number for number, name in enumerate(self.names, start=1)}
        # Kept teams stay in their order. The roster's order must decide nothing.
        self._name_the_rest(
            [team for team, _ in kept.values()], sorted(t for t, _ in pins.values())
        )

    def number(self, typed: str) -> int | None:
        """With or without the division's name in front."""
        for key in (name_key(typed), name_key(typed).removeprefix(self._prefix)):
            if (number := self._numbers.get(key) or team_number(key)) and number <= len(self.names):
                return number
        return None

    def choice(self, typed: str, place: str, findings: Findings) -> list[int]:
        """The teams that a pin allows, such as `Reds`, `Reds or Blues` or `not Reds`."""
        is_barring, teams = self._parts(typed)
        if unknown := [team for team in teams if not self.number(team)]:
            known = listed(self.names, "or", most=12)
            findings.problem(place, f"There is no team {quoted(unknown[0])}. Type {known}.")
        named = set(map(self.number, teams))
        allowed = [n for n in range(1, len(self.names) + 1) if (n in named) != is_barring]
        if not allowed and not unknown:
            findings.problem(place, f"{quoted(typed)} rules out every team. Leave one open.")
        return allowed

    def _parts(self, typed: str) -> tuple[bool, list[str]]:
        """A team may itself be called Win or Lose."""
        if self.number(typed):
            return False, [typed]
        rest = _NOT.sub("", typed)
        parts = (_AFTER_NOT if rest != typed else _OR).split(rest)
        teams = (
            [rest] if self.number(rest) else [_NOT.sub("", p.strip()) for p in parts if p.strip()]
        )
        return rest != typed, teams

    def _name_the_rest(self, kept: list[str], pins: list[str]) -> None:
        numbered = set(map(self.number, [*kept, *(t for pin in pins for t in self._parts(pin)[1])]))
        unnamed = (
            number
            for number, name in enumerate(list(self.names), start=1)
            if name == f"Team {number}" and number not in numbered
        )
        for team in chain(kept, (team for pin in pins for team in self._parts(pin)[1])):
            own = name_key(team).removeprefix(self._prefix)
            is_a_number = re.fullmatch(r"(?:teams? ?)?[\d ]+", words_of(own))
            is_new = not (self.number(team) or is_a_number or own.startswith(self._other_prefixes))
            if is_new and (number := next(unnamed, None)):
                self.names[number - 1], self._numbers[name_key(team)] = team, number


def is_a_choice(typed: str) -> bool:
    return bool(_NOT.match(typed) or _OR.search(typed))
