"""The fewest players whose rules cannot all hold."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.wording import listed
from teamsorter_xl.solvers.league.arrangement import rules_can_hold
from teamsorter_xl.solvers.league.instance import FREE, League
from teamsorter_xl.solvers.league.request import ConflictError
from teamsorter_xl.solvers.league.rule_kinds import Pair, TeamChoice

Suspects = tuple[int, ...]

_MOST_TRIES = 60
_MOST_TO_LIST = 6  # when there was no time to narrow them down


def refuse_plain_conflicts(league: League, team_names: Sequence[str]) -> None:
    """Those that need no search. The model of units could not even express some."""
    if suspects := next(_plain_conflicts(league), None):
        raise _explained(league, suspects, team_names)
    if league.spare_units < 0:
        raise InputError(
            f"With these groups and pins, {league.teams:,} teams would leave one empty. "
            "Ask for fewer teams, or free some players."
        )


def refuse_conflicts(league: League, team_names: Sequence[str], budget: Budget) -> None:
    ruled = {player for pair in _kept_apart(league) for player in (pair.first, pair.second)}
    ruled.update(_choices(league), *(league.columns[c].players for c in league.hard_columns))
    bound = tuple(sorted(ruled))

    @cache
    def conflict(suspects: Suspects) -> bool:
        if not suspects:
            return False
        return not rules_can_hold(league.regrouped(_units_among(league, suspects)), league, budget)

    if not conflict(bound):
        return
    smallest = bound
    with suppress(OutOfReachError):
        # Any other conflict lacks some player of this one, so leaving each out in turn finds all.
        pools = [bound]
        for tried, pool in enumerate(pools):
            if tried == _MOST_TRIES:
                break
            if conflict(pool):
                found = irreducible(pool, conflict)
                smallest = min(smallest, found, key=len)
                fewer = (tuple(kept for kept in pool if kept != gone) for gone in found)
                pools += [
                    suspects for suspects in fewer if suspects not in pools and len(smallest) > 3
                ]
    if smallest is bound and len(bound) > _MOST_TO_LIST:
        raise InputError(
            "The rules that may never be broken conflict. A longer time limit would find which."
        )
    raise _explained(league, smallest, team_names)


def irreducible(items: Suspects, conflict: Callable[[Suspects], bool]) -> Suspects:
    """A part of `items` that conflicts, and would not without any one of them. Earlier ones win."""
    needed: Suspects = ()
    while not conflict(tuple(sorted(needed))):
        low, high = 0, len(items) - 1
        while low < high:
            middle = (low + high) // 2
            if conflict(tuple(sorted(needed + items[: middle + 1]))):
                high = middle
            else:
                low = middle + 1
        needed, items = (*needed, items[low]), items[:low]
    return tuple(sorted(needed))


def _kept_apart(league: League) -> list[Pair]:
    return [pair for pair in league.pairs if pair.weight is None and not pair.together]


def _choices(league: League) -> dict[int, frozenset[int]]:
    """By player."""
    found: dict[int, frozenset[int]] = {}
    for rule in league.rules:
        if isinstance(rule, TeamChoice):
            found[rule.player] = rule.teams & found.get(rule.player, rule.teams)
    return found


def _units_among(league: League, suspects: Iterable[int]) -> list[list[int]]:
    units: defaultdict[int, list[int]] = defaultdict(list)
    for suspect in suspects:
        units[league.unit_of[suspect]].append(suspect)
    return list(units.values())


def _plain_conflicts(league: League) -> Iterator[Suspects]:
    choices = _choices(league)
    pins = {player: min(teams) for player, teams in choices.items() if len(teams) == 1}

    def have_no_team(suspects: Suspects) -> bool:
        return bool(suspects) and not frozenset.intersection(
            *(choices[suspect] for suspect in suspects)
        )

    for unit in (unit for unit, teams in league.choices.items() if not teams):
        yield irreducible(tuple(p for p in league.units[unit] if p in choices), have_no_team)
    for pair in _kept_apart(league):
        one, other = sorted((pair.first, pair.second))
        same_pin = pins.get(one, FREE) == pins.get(other)
        if same_pin or league.unit_of[one] == league.unit_of[other]:
            yield one, other
    for column in league.hard_columns:
        count, pinned_to = league.columns[column], defaultdict[int, dict[int, int]](dict)
        for player in sorted(count.players & pins.keys()):
            counted = pinned_to[pins[player]]
            counted.setdefault(league.unit_of[player] if count.once_a_group else player, player)
            if len(counted) > league.even_limits[1, column]:
                yield tuple(counted.values())


def _explained(league: League, suspects: Suspects, team_names: Sequence[str]) -> ConflictError:
    def named(players: Iterable[int]) -> str:
        return listed(league.names[player] for player in players)

    rules = [
        f"{named(unit)} are in one group" for unit in _units_among(league, suspects) if unit[1:]
    ]
    choices = _choices(league)
    apart = [
        pair for pair in _kept_apart(league) if pair.first in suspects and pair.second in suspects
    ]
    for suspect in suspects:
        if suspect in choices:
            teams = listed((team_names[team] for team in sorted(choices[suspect])), "or")
            rules.append(f"{league.names[suspect]} must be on {teams}")
        if others := [pair.second for pair in apart if pair.first == suspect]:
            rules.append(f"{league.names[suspect]} is kept apart from {named(others)}")
    for count in (league.columns[column] for column in league.hard_columns):
        counted = [suspect for suspect in suspects if suspect in count.players]
        if count.limits and counted:
            limits = "every team must have from {:,} to {:,}".format(*count.limits)
            rules.append(f"the {count.who} include {named(counted)}, and {limits}")
        elif len(_units_among(league, counted) if count.once_a_group else counted) > 1:
            rules.append(f"{named(counted)} are {count.who}, and {count.who} are spread evenly")
    if apart and len(suspects) > max(league.teams, 2):
        rules.append(f"there are only {league.teams:,} teams")
    return ConflictError([league.names[suspect] for suspect in suspects], rules)
