"""Say which counts could not be made even, and what causes that."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.mip import Solution
from teamsorter_xl.core.sets import minimal_conflict
from teamsorter_xl.core.wording import list_of
from teamsorter_xl.solvers.league.explanations.causes import (
    closer_teams,
    groups_in_words,
    rules_to_blame,
)
from teamsorter_xl.solvers.league.model.evenness import Evenness
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.rules.rule import Suspects


def compromises(
    league: League, evenness: Evenness, budget: Budget, *, is_drafted: bool = False
) -> Iterator[str]:
    """Yield a sentence for each count that `uneven_counts` finds, with its cause.

    Where no cause can be proven, the sentence gives a likely one.
    """
    for column, fact in uneven_counts(league, evenness):
        cause = None
        with suppress(OutOfReachError):
            cause = _proven_cause(league, evenness, column, budget, is_drafted=is_drafted)
        if not cause and is_drafted:
            cause = "A draft picks one player at a time, so it can end up uneven."
        yield f"{fact} {cause or _likely_cause(league, column, is_proven=evenness.proven)}"


def uneven_counts(league: League, evenness: Evenness) -> Iterator[tuple[int, str]]:
    """Yield the column of each count that is uneven, and a sentence that gives its range.

    A count is uneven if teams are more than one apart, or further apart than its stated limits.
    Hard counts and the turnout on game dates are left out.
    """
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
    """Yield sentences on the lowest turnout on any date, and whether it could be higher.

    There is one for each floor: the count of all players who can come, and that of the women.
    """
    for columns in league.floors:
        least, who = evenness.limits[0, columns[0]], league.columns[columns[0]].who
        fact = f"The fewest {who} that any team has on any date is {least}."
        scarcest = min((league.columns[column] for column in columns), key=lambda c: len(c.players))
        if evenness.gaps[columns[0]] == 1:
            why = f"only {len(scarcest.players):,} can come on {scarcest.title}"
            yield f"{fact} It cannot be higher, as {why}."
        elif evenness.proven:
            yield (
                f"{fact} It cannot be higher without breaking a rule or making a more important "
                "number uneven."
            )
        else:
            yield f"{fact} No teams with a better turnout were found."


def _proven_cause(
    league: League, evenness: Evenness, column: int, budget: Budget, *, is_drafted: bool
) -> str | None:
    """Return a sentence on why a column cannot be more even, or None if that is not proven.

    The cause is either the rules that are never broken, or counts that have a higher priority.
    """
    gaps = evenness.gaps

    @cache
    def find_closer_teams(held_columns: Suspects) -> Solution:
        """Look for teams more even in the column, while the given columns keep their gaps."""
        return closer_teams(
            league, column, gaps[column], {c: gaps[c] for c in held_columns}, budget
        )

    def rules_out_closer(held_columns: Suspects) -> bool:
        """Return whether holding these columns to their gaps is proven to allow no closer teams."""
        return (
            find_closer_teams(held_columns).values is None
            and find_closer_teams(held_columns).proven
        )

    if gaps[column] == league.closest_gaps[column] or rules_out_closer(()):
        if rules := rules_to_blame(league, column, gaps[column], budget):
            return f"They cannot be more even because of {rules}."
        return "They cannot be more even without breaking one of your rules."
    earlier = tuple(range(league.soft_columns.start, column))
    if is_drafted or find_closer_teams(()).values is None or not rules_out_closer(earlier):
        return None
    winners = list_of(
        f"the {league.columns[c].who}" for c in minimal_conflict(earlier, rules_out_closer)
    )
    return f"Evening them out would make {winners} uneven, and that matters more."


def _likely_cause(league: League, column: int, *, is_proven: bool) -> str:
    """Return a sentence that says no closer count was found or is possible.

    It goes on to name the largest groups with such players, which are the likely cause.
    """
    verdict = "No more even teams were found."
    if is_proven:
        verdict = (
            "They cannot be more even without breaking a rule or making a more important "
            "number uneven."
        )
    groups = [unit for unit in league.groups_by_count(column) if league.counts[unit, column]][:3]
    largest = f" The largest groups with such players are {groups_in_words(league, groups)}."
    return verdict + largest if groups else verdict
