"""Find the fewest players whose rules cannot all hold, and explain their conflict."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.sets import minimal_conflict
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.proofs.programme import rules_can_hold
from teamsorter_xl.solvers.league.request import ConflictError
from teamsorter_xl.solvers.league.rules.rule import Condition, Rule, Suspects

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
        rules = _rules_to_name(league, suspects, team_names, _is_plainly_impossible)
        raise _conflict_error(league, suspects, rules, team_names)
    if league.spare_units < 0:
        raise InputError(
            f"With these groups and pins, {league.teams:,} teams would leave one empty. "
            "Ask for fewer teams, or remove some pins or groups."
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
            "Some of your rules contradict each other. A longer time limit would find out which."
        )

    def is_proven_impossible(part: League) -> bool:
        """Return whether the integer programme proves that this league's rules conflict."""
        return not rules_can_hold(part, league.with_rules(part.rules, league.members), budget)

    rules = _rules_to_name(league, smallest, team_names, is_proven_impossible)
    raise _conflict_error(league, smallest, rules, team_names)


def _rules_to_name(
    league: League,
    suspects: Suspects,
    team_names: Sequence[str],
    is_impossible: Callable[[League], bool],
) -> list[Rule]:
    """Return the rules that cause the conflict among these players, and no needless ones.

    `is_impossible` judges a league of just these players. If the work runs out, all their rules are
    returned.
    """
    parts = [part for rule in league.rules for part in rule.split_for(suspects)]
    stated = [part for part in parts if next(part.clauses_about(suspects, team_names), None)]
    unstated = [part for part in parts if not next(part.clauses_about(suspects, team_names), None)]
    units = _units_among(league, suspects)

    @cache
    def are_in_conflict(chosen: tuple[int, ...]) -> bool:
        """Return whether the stated rules at these positions are enough for the conflict."""
        rules = [*unstated, *(stated[position] for position in chosen)]
        return len(chosen) == len(stated) or is_impossible(league.with_rules(rules, units))

    with suppress(OutOfReachError):
        needed = minimal_conflict(tuple(range(len(stated))), are_in_conflict)
        return [stated[position] for position in needed]
    return stated


def _is_plainly_impossible(league: League) -> bool:
    """Return whether the league's groups and pins alone break a rule, with no search."""
    return next(_plain_conflicts(league), None) is not None


def _units_among(league: League, suspects: Iterable[int]) -> list[list[int]]:
    """Return the given players in lists, one for each unit that any of them is in."""
    units: defaultdict[int, list[int]] = defaultdict(list)
    for suspect in suspects:
        units[league.unit_of[suspect]].append(suspect)
    return list(units.values())


def _plain_conflicts(league: League) -> Iterator[Suspects]:
    """Yield each set of players whose groups and pins alone break a rule."""
    choices = league.choices_by_player

    def have_no_team(suspects: Suspects) -> bool:
        """Return whether no team is allowed by the pins of all these players."""
        return bool(suspects) and not frozenset.intersection(*map(choices.__getitem__, suspects))

    for unit in (unit for unit, teams in league.choices.items() if not teams):
        yield minimal_conflict(tuple(p for p in league.members[unit] if p in choices), have_no_team)
    pins = {player: min(teams) for player, teams in choices.items() if len(teams) == 1}
    for rule in league.rules:
        yield from rule.plain_conflicts(pins)


def _conflict_error(
    league: League, suspects: Suspects, rules: Sequence[Rule], team_names: Sequence[str]
) -> ConflictError:
    """Return a `ConflictError` that names these players, their groups and the given rules."""
    units, parts = _units_among(league, suspects), []
    for players in (players for players in units if len(players) > 1):
        label = league.labels.get(league.unit_of[players[0]])
        parts.append(
            f"{league.units.list_names(players)} are in one group{f' ({label})' if label else ''}"
        )
    parts += dict.fromkeys(
        clause for rule in rules for clause in rule.clauses_about(suspects, team_names)
    )
    other_units = len(league.units) - len(units)
    if other_units < league.teams and (league.teams < len(suspects) or league.never_alone.any()):
        parts.append("no team may be empty")
        if any(unit[1:] and not set(unit) <= set(suspects) for unit in league.members):
            parts.append("every group stays together")
    if len(suspects) > max(league.teams, 2) and any(isinstance(r, Condition) for r in rules):
        parts.append(f"there are only {league.teams:,} teams")
    return ConflictError([league.names[suspect] for suspect in suspects], parts)
