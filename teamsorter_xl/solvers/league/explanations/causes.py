"""Find the rules that, with no help from any others, keep a count as uneven as it is."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.mip import Solution
from teamsorter_xl.core.sets import minimal_conflict
from teamsorter_xl.core.wording import list_of, quote
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.proofs.programme import Programme
from teamsorter_xl.solvers.league.rules.counts import Count
from teamsorter_xl.solvers.league.rules.rule import Condition, Rule, Suspects

_WORK_PER_PLAYER = 10_000


class _Cause(NamedTuple):
    """A cause is something to blame: either some rules that share a name, or one group's unit."""

    name: str = ""
    rules: Sequence[Rule] = ()
    group: int | None = None


def closer_teams(
    league: League, column: int, gap: int, held: Mapping[int, int], budget: Budget
) -> Solution:
    """Return the integer programme's answer on whether a column's gap can be below `gap`.

    `held` gives the largest gap that is allowed in some other columns. The answer has no values if
    no such teams were found.
    """
    columns = [*league.hard_columns, league.size_column, *held, column]
    programme = Programme(league, columns, budget)
    programme.keep_hard_counts()
    for limited_column, most in {**held, column: gap - 1}.items():
        programme.model.require(programme.gap(limited_column), most=most)
    return programme.solve({}, budget)


def rules_to_blame(league: League, column: int, gap: int, budget: Budget) -> str | None:
    """Return a phrase that names a minimal set of rules that force a column's gap.

    The rules force `gap` by themselves, and would not without any one of them. The caller must know
    that all the league's rules together force it. None means that the work ran out.
    """
    count, causes = league.columns[column], list(_causes(league, column))
    everything = tuple(range(len(causes)))

    @cache
    def league_with_only(suspects: Suspects) -> tuple[League, int]:
        """Return the league with only these causes, and the count's column in that league."""
        budget.charge(_WORK_PER_PLAYER * len(league.names))
        part = _with_only(league, count, [causes[suspect] for suspect in suspects])
        return part, part.columns.index(count)

    def is_plainly_forced(suspects: Suspects) -> bool:
        """Return whether simple arithmetic shows that these causes force the gap."""
        part, position = league_with_only(suspects)
        return part.closest_gaps[position] >= gap

    @cache
    def is_forced(suspects: Suspects) -> bool:
        """Return whether these causes force the gap, asking the integer programme if need be."""
        if not suspects:
            return False
        if suspects == everything or is_plainly_forced(suspects):
            return True
        answer = closer_teams(*league_with_only(suspects), gap, {}, budget)
        if answer.values is None and not answer.proven:
            raise OutOfReachError
        return answer.values is None

    # The pins or the largest group mostly do it alone, which takes no search in any size of league.
    for suspect in everything[:2]:
        if is_plainly_forced((suspect,)):
            return _causes_in_words(league, [causes[suspect]])
    with suppress(OutOfReachError):
        return _causes_in_words(
            league, [causes[n] for n in minimal_conflict(everything, is_forced)]
        )
    return None


def groups_in_words(league: League, groups: Sequence[int]) -> str:
    """Return a phrase that lists the groups, each with its label and its players' names."""
    described = (
        f"{quote(league.labels.get(unit, ''))} "
        f"({list_of((league.names[player] for player in league.members[unit]), most=6)})"
        for unit in groups
    )
    return list_of(described, most=12)


def _causes(league: League, column: int) -> Iterator[_Cause]:
    """Yield each hard rule and each group, as a possible cause of a column's gap.

    Of two explanations, the one that is yielded earlier is given.
    """
    by_name: dict[str, list[Rule]] = {}
    for rule in (rule for rule in league.rules if rule.cause):
        by_name.setdefault(rule.cause, []).append(rule)
    causes = [_Cause(name, rules) for name, rules in by_name.items()]
    yield from (cause for cause in causes if cause.rules[0].team_choices())
    yield from (_Cause(group=unit) for unit in league.groups_by_count(column))
    others = (cause for cause in causes if not cause.rules[0].team_choices())
    yield from sorted(others, key=lambda cause: isinstance(cause.rules[0], Condition))


def _with_only(league: League, count: Count, causes: Sequence[_Cause]) -> League:
    """Return the league with no rules but these causes, and no counts but `count` and sizes."""
    rules = [rule for cause in causes for rule in cause.rules]
    rules += dict.fromkeys([count, league.columns[league.size_column]])
    whole_groups = {cause.group for cause in causes}
    # Co-captains count as one, so they stay together or the total would change.
    as_one = {p for r in rules if isinstance(r, Count) and r.once_per_group for p in r.players}
    units = []
    for unit, members in enumerate(league.members):
        stay = [player for player in members if unit in whole_groups or player in as_one]
        units += [stay] if stay else []
        units += [[player] for player in members if player not in stay]
    return league.with_rules(rules, units)


def _causes_in_words(league: League, causes: Sequence[_Cause]) -> str:
    """Return a phrase that lists the rules and groups among these causes."""
    names = [cause.name for cause in causes if cause.name]
    if groups := [cause.group for cause in causes if cause.group is not None]:
        which = "the group" if len(groups) == 1 else f"these {len(groups):,} groups:"
        names.append(f"{which} {groups_in_words(league, groups)}")
    return list_of(names)
