"""Find the fewest players whose rules cannot all hold, and explain their conflict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.sets import minimal_conflict
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.proofs.programme import rules_can_hold
from teamsorter_xl.solvers.league.request import ConflictError
from teamsorter_xl.solvers.league.rules.rule import Suspects

_MOST_TRIES = 60
_FEW_ENOUGH = 3  # No smaller conflict is looked for once one has this few players.
_MOST_TO_LIST = 6  # This many players may be named when there was no time to narrow them down.


def refuse_plain_conflicts(league: League, team_names: Sequence[str]) -> None:
    """Raise an `InputError` if the rules conflict in a way that needs no search to see.

    Some of these conflicts, such as rivals in one group, could not even be expressed in terms of
    units.
    """
    for rule in league.rules:
        rule.refuse_if_impossible()
    if suspects := next(_plain_conflicts(league), None):
        raise _conflict_error(league, suspects, team_names)
    if league.spare_units < 0:
        raise InputError(
            f"With these groups and pins, {league.teams:,} teams would leave one empty. "
            "Ask for fewer teams, or free some players."
        )


def refuse_conflicts(league: League, team_names: Sequence[str], budget: Budget) -> None:
    """Raise an error if the integer programme proves that the rules conflict.

    The error is a `ConflictError` that names as few players as it can. If there was no time to
    narrow many players down, it is a plain `InputError`.
    """
    bound = tuple(sorted({player for rule in league.rules for player in rule.bound_players()}))

    @cache
    def are_in_conflict(suspects: Suspects) -> bool:
        """Return whether it is proven that these players' rules cannot all hold."""
        if not suspects:
            return False
        part = league.with_rules(league.rules, _units_among(league, suspects))
        return not rules_can_hold(part, league, budget)

    if not are_in_conflict(bound):
        return
    smallest = bound
    with suppress(OutOfReachError):
        # Any other conflict lacks some player of this one, so leaving each out in turn finds all.
        pools = [bound]
        for tried, pool in enumerate(pools):
            if tried == _MOST_TRIES:
                break
            if are_in_conflict(pool):
                found = minimal_conflict(pool, are_in_conflict)
                smallest = min(smallest, found, key=len)
                if len(smallest) > _FEW_ENOUGH:
                    fewer = (tuple(kept for kept in pool if kept != gone) for gone in found)
                    pools += [suspects for suspects in fewer if suspects not in pools]
    if smallest is bound and len(bound) > _MOST_TO_LIST:
        raise InputError(
            "The rules that may never be broken conflict. A longer time limit would find which."
        )
    raise _conflict_error(league, smallest, team_names)


def _units_among(league: League, suspects: Iterable[int]) -> list[list[int]]:
    """Return the suspects in lists, one for each unit that any of them is in."""
    units: defaultdict[int, list[int]] = defaultdict(list)
    for suspect in suspects:
        units[league.unit_of[suspect]].append(suspect)
    return list(units.values())


def _plain_conflicts(league: League) -> Iterator[Suspects]:
    """Yield each set of players whose groups and pins alone break a rule."""
    choices = league.choices_by_player

    def have_no_team(suspects: Suspects) -> bool:
        return bool(suspects) and not frozenset.intersection(*map(choices.__getitem__, suspects))

    for unit in (unit for unit, teams in league.choices.items() if not teams):
        yield minimal_conflict(tuple(p for p in league.members[unit] if p in choices), have_no_team)
    pins = {player: min(teams) for player, teams in choices.items() if len(teams) == 1}
    for rule in league.rules:
        yield from rule.plain_conflicts(pins)


def _conflict_error(league: League, suspects: Suspects, team_names: Sequence[str]) -> ConflictError:
    """Return a `ConflictError` that names the suspects and states the rules that bind them."""
    units, parts = _units_among(league, suspects), []
    for players in (players for players in units if len(players) > 1):
        label = league.labels.get(league.unit_of[players[0]])
        parts.append(
            f"{league.units.list_names(players)} are in one group{f' ({label})' if label else ''}"
        )
    parts += dict.fromkeys(
        part for r in league.rules for part in r.clauses_about(suspects, team_names)
    )
    other_units = len(league.units) - len(units)
    if other_units < league.teams and (league.teams < len(suspects) or league.never_alone.any()):
        parts.append("no team may be empty")
        if any(unit[1:] and not set(unit) <= set(suspects) for unit in league.members):
            parts.append("every group stays together")
    if len(suspects) > max(league.teams, 2) and any(
        next(rule.clauses_about(suspects, team_names), None) for rule in league.constraints
    ):
        parts.append(f"there are only {league.teams:,} teams")
    return ConflictError([league.names[suspect] for suspect in suspects], parts)
