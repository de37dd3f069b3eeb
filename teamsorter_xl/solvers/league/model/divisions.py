"""A request taken apart into divisions, each of which is sorted by itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_DIVISIONS
from teamsorter_xl.core.names import name_key, team_names
from teamsorter_xl.core.team_counts import TeamCount, team_count
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.solvers.league.request import (
    ByDivision,
    ConflictError,
    DivisionsError,
    LeaguePlayer,
    LeagueRequest,
    Quota,
    checked_players,
)

Value = TypeVar("Value")


@dataclass(frozen=True)
class Division:
    name: str
    """Empty in a league that has none."""
    players: Sequence[LeaguePlayer]
    team_names: Sequence[str]
    bench: int
    """How many of the players are drawn to sit out."""
    quotas: Sequence[Quota]


class Troubles:
    """Gathers what is wrong in each division, so that all of it is told at once."""

    def __init__(self) -> None:
        self._errors: list[InputError] = []

    @contextmanager
    def of(self, division: str) -> Iterator[None]:
        try:
            yield
        except ConflictError as error:
            self._errors.append(ConflictError(error.names, error.rules, division))
        except InputError as error:
            self._errors.append(InputError(f"{division}: {error}") if division else error)

    def stop_on_any(self) -> None:
        if self._errors:
            raise DivisionsError(self._errors) if len(self._errors) > 1 else self._errors[0]


def divisions_of(request: LeagueRequest) -> list[Division]:
    given = checked_players(request)
    members = gathered(player.division for player in given)
    quotas = [_for_each({quota.division: quota}, members) for quota in request.quotas]
    sizes = {name: sum(not given[p].sits_out for p in own) for name, own in members.items()}
    counts = team_counts(sizes, request.number_of_teams, request.team_size)
    names = distinct_names(names_within(request.team_names, counts))
    return [
        Division(
            name,
            [given[p] for p in players],
            names[name],
            counts[name].bench,
            [own[name] for own in quotas if name in own],
        )
        for name, players in members.items()
    ]


def division_key(name: str) -> str:
    """Return a key under which U10 Boys, boys u-10 and Under 10 Boys are one division."""
    parts = re.findall(r"\d+|[^\W\d_]+|\+", name_key(name).replace("under", "u"))
    numbers_first = sorted(parts, key=lambda part: "" if part.isdigit() else part)
    return " ".join(numbers_first) or name_key(name)


def _takes_in(typed: str, division: str) -> bool:
    """Return whether a name stands for a division: U8 does for U8 Boys, and a blank for all."""
    return set(division_key(typed).split()) <= set(division_key(division).split())


def gathered(divisions: Iterable[str]) -> dict[str, list[int]]:
    """Return where each division stands in the list, under its usual spelling, youngest first."""
    typed = [division.strip() for division in divisions]
    times = Counter(typed)
    keys = {name: division_key(name) for name in times}
    spelling = {keys[name]: name for name in sorted(times, key=lambda name: (times[name], name))}
    if len(spelling) > MAX_DIVISIONS:
        raise InputError(
            f"There are {len(spelling):,} divisions. Team Sorter takes up to {MAX_DIVISIONS}."
        )
    positions: defaultdict[str, list[int]] = defaultdict(list)
    for position, name in enumerate(typed):
        positions[keys[name]].append(position)
    order = sorted(spelling, key=lambda key: ([float(n) for n in re.findall(r"\d+", key)], key))
    return {spelling[key]: positions[key] for key in order}


def team_counts(
    players: Mapping[str, int], teams: ByDivision, team_size: ByDivision
) -> dict[str, TeamCount]:
    """Return each division's teams and bench, from its number of `players`.

    A small division may be a single team.
    """
    numbers, sizes = (
        _for_each(figure if isinstance(figure, dict) else {"": figure}, players)
        for figure in (teams, team_size)
    )
    counts, troubles = {}, Troubles()
    for name, count in players.items():
        number, size = numbers.get(name), sizes.get(name)
        with troubles.of(name):
            if not number and not size:
                raise InputError("It has no number of teams and no team size. Give it one.")
            counts[name] = team_count(count, number, size)
    troubles.stop_on_any()
    if sum(count.teams for count in counts.values()) < 2:
        total = sum(players.values())
        raise InputError(
            f"There are {total:,} players, so Team size must be below {total:,} to make two teams."
        )
    return counts


def names_within(
    given: Sequence[str] | Mapping[str, Sequence[str]], counts: Mapping[str, TeamCount]
) -> dict[str, list[str]]:
    """Return the team names of each division. A list too long for any one is dealt out."""
    if isinstance(given, Mapping):
        own = _for_each(given, counts)
        return {name: team_names(own.get(name, ()), count.teams) for name, count in counts.items()}
    if len(given) <= max(count.teams for count in counts.values()):
        return {name: team_names(given[: c.teams], c.teams) for name, c in counts.items()}
    team_names(given, sum(count.teams for count in counts.values()))  # refuses too many
    left = iter(given)
    return {name: team_names([*islice(left, c.teams)], c.teams) for name, c in counts.items()}


def distinct_names(within: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Return the names with the division in front of Team 1, and of any that is shared."""
    times = Counter(name_key(team) for teams in within.values() for team in teams)

    def in_full(division: str, team: str) -> str:
        is_shared = times[name_key(team)] > 1 or re.fullmatch(r"Team \d+", team)
        return f"{division} {team}" if division and is_shared else team

    names = {name: [in_full(name, team) for team in teams] for name, teams in within.items()}
    every = [team for teams in names.values() for team in teams]
    team_names(every, len(every))  # refuses any two that are still the same
    return names


def _for_each(values: Mapping[str, Value], divisions: Collection[str]) -> dict[str, Value]:
    """Return, for each division that has one, the value under the fullest name that fits it."""
    found: dict[str, Value] = {}
    for typed in sorted(values, key=lambda typed: len(division_key(typed).split())):
        same = [name for name in divisions if typed and division_key(name) == division_key(typed)]
        named = same or [name for name in divisions if _takes_in(typed, name)]
        if not named:
            others = f"The divisions are {listed(divisions, most=20)}."
            raise InputError(
                f"There is no division {quoted(typed)}. "
                f"{others if any(divisions) else 'The players are all sorted together.'}"
            )
        found |= dict.fromkeys(named, values[typed])
    return found
