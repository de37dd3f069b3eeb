"""Say which counts could not be made even, and what causes it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.mip import Answer
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.solvers.league.arrangement import Arrangement
from teamsorter_xl.solvers.league.conflicts import Suspects, irreducible
from teamsorter_xl.solvers.league.evenness import Evenness
from teamsorter_xl.solvers.league.instance import FREE, League

_PINS = "because of the players who are pinned or kept"


def compromises(league: League, evenness: Evenness, budget: Budget) -> Iterator[str]:
    """Each count that is more than one apart, with its cause as far as that can be proven."""
    for column, fact in uneven_counts(league, evenness):
        cause = None
        with suppress(OutOfReachError):
            cause = _proven_cause(league, evenness, column, budget)
        yield f"{fact} {cause or _likely_cause(league, column, is_proven=evenness.proven)}"


def uneven_counts(league: League, evenness: Evenness) -> Iterator[tuple[int, str]]:
    even_gaps = league.gaps(league.even_limits)
    for column in league.soft_columns:
        (least, most), who = evenness.limits[:, column], league.columns[column].who
        if league.columns[column].is_a_floor or most - least <= even_gaps[column]:
            continue
        if column == league.size_column:
            yield column, f"Team sizes run from {least} to {most}."
        elif " " in who:
            yield column, f"Teams have from {least} to {most} {who}."
        else:
            yield column, f"{who.capitalize()} per team run from {least} to {most}."


def floors_reached(league: League, evenness: Evenness) -> Iterator[str]:
    """How high each floor is, and whether it could be higher."""
    for columns in league.floors:
        least, who = evenness.limits[0, columns[0]], league.columns[columns[0]].who
        fact = f"The fewest {who} that any team has on any date is {least}."
        scarcest = min((league.columns[column] for column in columns), key=lambda c: len(c.players))
        if evenness.gaps[columns[0]] == 1:
            why = f"only {len(scarcest.players):,} can come on {scarcest.title}"
            yield f"{fact} It cannot be higher, as {why}."
        elif evenness.proven:
            yield f"{fact} It cannot be higher with the rules and the numbers that come first."
        else:
            yield f"{fact} No higher was found."


def _proven_cause(league: League, evenness: Evenness, column: int, budget: Budget) -> str | None:
    gaps = evenness.gaps

    @cache
    def closer(holding: Suspects) -> Answer:
        arrangement = _arrangement(league, [*holding, column], budget)
        arrangement.hold(holding, gaps)
        arrangement.model.require(arrangement.gap(column), most=gaps[column] - 1)
        return arrangement.solve({}, budget)

    def rule_it_out(holding: Suspects) -> bool:
        return closer(holding).values is None and closer(holding).proven

    if gaps[column] == league.closest_gaps[column] or rule_it_out(()):
        with suppress(OutOfReachError):
            return f"No closer is possible {_rules_to_blame(league, column, budget)}."
        return "No closer is possible with the rules that are never broken."
    earlier = tuple(range(league.soft_columns.start, column))
    if closer(()).values is None or not rule_it_out(earlier):
        return None
    winners = listed(f"the {league.columns[c].who}" for c in irreducible(earlier, rule_it_out))
    return f"They gave way to spreading {winners} evenly, which comes first."


def _arrangement(league: League, columns: Sequence[int], budget: Budget) -> Arrangement:
    arrangement = Arrangement(league, [*league.hard_columns, league.size_column, *columns], budget)
    arrangement.keep_the_rules()
    return arrangement


def _rules_to_blame(league: League, column: int, budget: Budget) -> str:
    pinned = league.forced_loads[: league.teams, column].max()
    heaviest = max(league.even_limits[1, column], league.counts[:, column].max())
    if (league.pins != FREE).all() or pinned > heaviest:
        return _PINS
    if groups := _groups_to_blame(league, column, budget):
        which = "the group" if len(groups) == 1 else f"these {len(groups):,} groups:"
        return f"because of {which} {_described(league, groups)}"
    hard = (league.columns[column] for column in league.hard_columns)
    rules = [f"your rule for {count.who}" if count.limits else f"the {count.who}" for count in hard]
    rules += ["the practice nights"] if league.timetable else []
    rules += ["the players who are pinned or kept"] if league.choices else []
    rules += ["the players who are kept apart"] if any(league.apart) else []
    return f"because of {listed(dict.fromkeys(rules))}"


def _likely_cause(league: League, column: int, *, is_proven: bool) -> str:
    groups = [unit for unit in _groups(league, column) if league.counts[unit, column]]
    largest = f" The largest groups with such players are {_described(league, groups[:3])}."
    verdict = "is possible with the rules and numbers that come first" if is_proven else "was found"
    return f"No closer {verdict}.{largest if groups else ''}"


def _described(league: League, groups: list[int]) -> str:
    described = (
        f"{quoted(league.labels.get(unit, ''))} "
        f"({listed((league.names[player] for player in league.units[unit]), most=6)})"
        for unit in groups
    )
    return listed(described, most=12)


def _groups(league: League, column: int) -> list[int]:
    groups = (unit for unit, members in enumerate(league.units) if len(members) > 1)
    return sorted(groups, key=lambda unit: -league.counts[unit, column])


def _groups_to_blame(league: League, column: int, budget: Budget) -> list[int]:
    """Units that, kept whole, stop a count from being even. Empty if other rules already do."""
    (least, most), groups = league.even_limits[:, column], _groups(league, column)
    if oversized := [unit for unit in groups if league.counts[unit, column] > most]:
        return oversized

    @cache
    def conflict(whole: Suspects) -> bool:
        loosened = league.regrouped(_broken_up(league, {groups[n] for n in whole}))
        arrangement = _arrangement(loosened, [column], budget)
        arrangement.limit(column, least, most)
        answer = arrangement.solve({}, budget)
        if answer.values is None and not answer.proven:
            raise OutOfReachError
        return answer.values is None

    return [groups[n] for n in irreducible(tuple(range(len(groups))), conflict)]


def _broken_up(league: League, whole: set[int]) -> list[list[int]]:
    """Players who count as one stay together, so that the totals do not change."""
    as_one = {player for count in league.columns if count.once_a_group for player in count.players}
    units = []
    for unit, members in enumerate(league.units):
        stay = [player for player in members if unit in whole or player in as_one]
        units += [stay] if stay else []
        units += [[player] for player in members if player not in stay]
    return units
