"""Make the counts as even as they can be, one after another in order of priority."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.league.model.evenness import Evenness, limits_with_gaps
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import COVER, SEARCH, SHARE
from teamsorter_xl.solvers.league.proofs.candidates import CandidateFinder
from teamsorter_xl.solvers.league.proofs.cover import Cover
from teamsorter_xl.solvers.league.proofs.programme import Programme
from teamsorter_xl.solvers.league.searches.repair import meet_limits

_WORK_PER_FLOOR_ENTRY = 100_000


def most_even(
    league: League, known: Evenness | None, rng: Random, budget: Budget
) -> Evenness | None:
    """Return the teams with the most even counts that the exact engines can find.

    Each count's gap is narrowed in turn, while the counts before it are held. The search starts
    from `known`, if given. None means that no teams were found that keep the rules.
    """
    narrowest, proven = league.closest_gaps, True
    if known is None and (known := _any_teams(league, rng, budget)) is None:
        return None
    for column in league.goals:
        if league.columns[column].is_a_floor:
            known = _with_floor_raised(league, known, column, rng, budget)
        try:
            while known.gaps[column] > narrowest[column]:
                if (team_of := _more_even_teams(league, known, column, budget)) is None:
                    break
                found = Evenness.measure(league, team_of, proven=False)
                known = _with_later_counts_evened(league, found, column, rng, budget)
        except OutOfReachError:
            proven = False
    return replace(known, proven=proven)


def _any_teams(league: League, rng: Random, budget: Budget) -> Evenness | None:
    """Return any teams that keep the rules, or None if the integer programme finds none."""
    with suppress(OutOfReachError):
        programme = Programme(league, range(league.size_column + 1), budget)
        programme.keep_hard_counts()
        if (answer := programme.model.minimise_within_budget({}, budget)).values is not None:
            found = Evenness.measure(league, programme.team_of(answer), proven=False)
            return _with_later_counts_evened(
                league, found, len(league.hard_columns) - 1, rng, budget
            )
    return None


def _more_even_teams(league: League, known: Evenness, column: int, budget: Budget) -> Ints | None:
    """Return teams that are more even in one column, and no less even in those before it.

    None means that it is proven that there are no such teams. `OutOfReachError` is raised if that
    cannot be decided.
    """
    if league.teams > SEARCH.most_teams_for_lesser_counts and column > league.size_column:
        raise OutOfReachError
    columns = league.floor_columns(column)
    if league.columns[column].is_a_floor:
        # Trades raise a floor nearly wherever it can be, and the proof that it cannot is slow.
        budget.expect(_WORK_PER_FLOOR_ENTRY * len(league.units) * league.teams * columns.stop)
    gaps = [*known.gaps[:column], *[known.gaps[column] - 1] * len(columns)]
    with suppress(OutOfReachError), budget.use_share(SHARE.attempt):
        return _by_covers(league, gaps, known.limits, budget)
    programme = Programme(league, range(columns.stop), budget)
    programme.keep_hard_counts()
    programme.limit_gaps([goal for goal in league.goals if goal <= column], gaps)
    answer = programme.solve(programme.gap(column), budget)
    if answer.values is None and not answer.proven:
        raise OutOfReachError
    return None if answer.values is None else programme.team_of(answer)


def _by_covers(league: League, gaps: list[int], usual: Ints, budget: Budget) -> Ints | None:
    """Return teams whose counts are within the given gaps, or None if there are none.

    It chooses among whole candidate teams, which beats the integer programme where groups are
    large. `OutOfReachError` is raised if there are too many units, or if `gaps` stops short of the
    sizes.
    """
    if len(league.units) > COVER.most_units_for_counts or len(gaps) <= league.size_column:
        raise OutOfReachError
    ratings = league.player_ratings
    any_strength = min(0, *ratings) * league.teams, max(0, *ratings) * league.teams
    for limits in limits_with_gaps(league, gaps, usual):
        finder = CandidateFinder(league, limits, budget)
        candidates = finder.candidates_between(*any_strength)
        if (team_of := Cover(finder, candidates, budget).solve()) is not None:
            return team_of
    return None


def _with_floor_raised(
    league: League, known: Evenness, column: int, rng: Random, budget: Budget
) -> Evenness:
    """Return the teams after trades have raised their lowest turnout as far as they can.

    It is raised one player at a time, because trades that aim too high spread the shortfall
    unevenly. If it is just one short of its bound, `known` is returned as it is.
    """
    columns = league.floor_columns(column)
    if known.gaps[column] == league.closest_gaps[column] + 1:
        return known  # The earlier trades already aimed just one higher, and failed.
    while known.gaps[column] > league.closest_gaps[column]:
        limits = known.limits.copy()
        limits[0, columns] += 1
        limits[0, columns.stop :] = 0
        with budget.use_share(SHARE.trial):
            team_of = meet_limits(league, known.team_of, limits, rng, budget)
        if not league.is_within(limits, team_of):
            break
        known = Evenness.measure(league, team_of, proven=False)
    return known


def _with_later_counts_evened(
    league: League, found: Evenness, column: int, rng: Random, budget: Budget
) -> Evenness:
    """Return the teams with the counts after `column` evened by trades, if that helps.

    Trades do this far faster than the exact engines.
    """
    limits, settled = league.closest_limits.copy(), league.floor_columns(column).stop
    limits[:, :settled] = found.limits[:, :settled]
    with budget.use_share(SHARE.trial):
        team_of = meet_limits(league, found.team_of, limits, rng, budget)
    mended = Evenness.measure(league, team_of, proven=False)
    return mended if league.keeps_the_rules(team_of) and mended.gaps < found.gaps else found
