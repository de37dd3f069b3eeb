"""Which team a pin, or a place on the last Teams sheet, means."""

import re
from collections.abc import Mapping, Sequence

from teamsorter_xl.core.names import name_key, team_names
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.grid import words_of
from teamsorter_xl.reading.findings import Findings

Pins = Mapping[int, tuple[str, str]]
"""Each pinned player's team as typed, and where."""


def team_number(typed: str) -> int | None:
    match = re.fullmatch(r"(?:team ?)?(\d{1,6})", words_of(typed))
    return int(match[1]) if match else None


def names_from_pins(pins: Pins, kept: Pins, teams: int, given: Sequence[str]) -> list[str]:
    """Teams that have no name yet take the names that players are pinned to."""
    names = team_names(given, teams)
    known = set(map(name_key, names))
    typed: dict[str, str] = {}
    # Kept teams stay in their order. The roster's order must decide nothing.
    for team, _ in (*kept.values(), *sorted(pins.values())):
        typed.setdefault(name_key(team), team)
    new = [team for key, team in typed.items() if key not in known and team_number(key) is None]
    numbered = {team_number(key) for key in typed}
    unnamed = [team for team in range(len(given), teams) if team + 1 not in numbered]
    for position, name in zip(unnamed, new, strict=False):
        names[position] = name
    return names


def pin_numbers(pins: Pins, names: Sequence[str], findings: Findings) -> dict[int, int]:
    by_name = {name_key(name): number for number, name in enumerate(names, start=1)}
    numbers = {}
    for player, (typed, place) in pins.items():
        number = by_name.get(name_key(typed)) or team_number(typed)
        if number and number <= len(names):
            numbers[player] = number
        else:
            teams = listed(names, "or", most=12)
            findings.problem(place, f"There is no team {quoted(typed)}. Type {teams}.")
    return numbers
