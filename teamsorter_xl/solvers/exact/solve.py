"""Make an exact split, from the request to the result."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from math import factorial, gcd, isqrt
from random import Random
from typing import Any

from teamsorter_xl.core.arithmetic import exact_decimals, rounded_median, with_average
from teamsorter_xl.core.budget import DEFAULT_TIME_LIMIT, Budget, Watcher
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.models import choose_seed
from teamsorter_xl.core.names import placeholder_name, team_names
from teamsorter_xl.core.team_counts import team_count
from teamsorter_xl.solvers.exact.instance import SplitInstance
from teamsorter_xl.solvers.exact.request import (
    ONE_TO_TEN,
    RatedPlayer,
    Scale,
    SortRequest,
    validate_players,
)
from teamsorter_xl.solvers.exact.result import Figure, Member, Meta, SortResult, Team
from teamsorter_xl.solvers.exact.search import search


class Solutions:
    """This holds the fairest splits of one request, one of which is drawn by the seed.

    Line-ups are numbered from 1 to `meta.lineup_count`. Iterating yields `meta.solution_count`
    dictionaries like `{"Team 1": ["Ann", ...], ...}`, one at a time.

    Attributes:
        meta: The counts, and what was proven. The teams' ratings are not here, but in the `meta` of
            each result.
        decimals: The number of decimal places that ratings were rounded to.
        drawn: The number of the line-up that the seed picks.
        drawn_order: The order of that line-up's teams, which the seed picks too.
    """

    def __init__(
        self,
        request: SortRequest | Mapping[str, Any],
        seed: int | None,
        budget: Budget,
        scale: Scale = ONE_TO_TEN,
        names: Sequence[str] = (),
    ) -> None:
        request = SortRequest.parse(request)
        self.decimals = scale.decimals
        seed, everyone = choose_seed(seed), validate_players(request, scale)
        bench_size = team_count(len(everyone), request.number_of_teams, request.team_size).bench
        benched = set(Random(f"bench {seed}").sample(range(len(everyone)), bench_size))
        self._players = [player for n, player in enumerate(everyone) if n not in benched]
        self._bench = [everyone[n] for n in sorted(benched)] if request.team_size else None
        criteria = zip(*(player.ratings for player in self._players), strict=True)
        has_placeholders = request.short_teams == "placeholder"
        self._empty_place = tuple(
            rounded_median(ratings) if has_placeholders else 0 for ratings in criteria
        )
        instance = SplitInstance.of(
            [_measures(player.ratings) for player in self._players],
            _measures(self._empty_place),
            request.number_of_teams,
        )
        self._team_size, self._team_names = instance.team_size, team_names(names, instance.teams)
        self._shown_size = instance.team_size if has_placeholders else 0
        placeholders = instance.placeholders if has_placeholders else 0

        best = search(instance, Random(f"search {seed}"), budget)
        self._lineups = best.lineups
        self._stride = _golden_stride(best.lineups.count)
        rng = Random(f"draw {seed}")
        self.drawn = 1 + rng.randrange(best.lineups.count)
        self._drawn_placeholders = rng.sample(range(placeholders), placeholders)
        self.drawn_order = rng.sample(range(instance.teams), instance.teams)

        self.meta = Meta(
            team_count=instance.teams,
            participant_count=len(self._players),
            placeholder_count=placeholders,
            members_per_team=instance.team_size,
            solution_count=best.lineups.count * factorial(placeholders),
            lineup_count=best.lineups.count,
            solution_count_exact=best.complete,
            optimal=best.optimal,
            rating_diff_lower_bound=self._as_rating(best.lower_bound),
            seed=seed,
            timed_out=budget.timed_out,
        )

    def draw(self) -> SortResult:
        """Return the solution that the seed picks. All solutions are equally likely."""
        return self.result(self.drawn, self._drawn_placeholders, self.drawn_order)

    def result(
        self, number: int, placeholder_order: Sequence[int] = (), team_order: Sequence[int] = ()
    ) -> SortResult:
        """Return a line-up as a full result, with its teams' totals and spreads.

        Args:
            number: The number of the line-up, from 1.
            placeholder_order: The order in which short teams get the placeholders, counted from 0.
            team_order: The order in which to list the teams, counted from 0.

        Raises:
            IndexError: No line-up has that number.
        """
        lineup = self._teams(number)
        ordered = [lineup[position] for position in team_order] or lineup
        order = iter(placeholder_order or range(self.meta.placeholder_count))
        teams, totals = [], []
        for team_name, players in zip(self._team_names, ordered, strict=True):
            members = self._members(players)
            if len(players) < self._shown_size:
                name, rating = placeholder_name(next(order) + 1), self._as_figure(self._empty_place)
                members.append(Member(name=name, rating=rating, is_placeholder=True))
            totals.append(self._totals(players))
            total = self._as_rating(totals[-1][-1])
            teams.append(Team(name=team_name, total_rating=total, members=members))
        by_measure = list(zip(*totals, strict=True)) if self._empty_place else []
        figures = {
            "min_team_rating": self._as_figure([min(measure) for measure in by_measure]),
            "max_team_rating": self._as_figure([max(measure) for measure in by_measure]),
            "rating_diff": self._as_figure([max(measure) - min(measure) for measure in by_measure]),
        }
        bench = None if self._bench is None else self._members(self._bench)
        return SortResult(teams=teams, bench=bench, meta=self.meta.model_copy(update=figures))

    def names(self, number: int) -> list[list[str]]:
        """Return the names of each team's real players in a line-up. The first line-up is 1."""
        return [[player.name for player in team] for team in self._teams(number)]

    def __iter__(self) -> Iterator[dict[str, list[str]]]:
        placeholders = [placeholder_name(n + 1) for n in range(self.meta.placeholder_count)]
        for number in range(1, self.meta.lineup_count + 1):
            teams = self.names(number)
            for order in map(iter, permutations(placeholders)):
                yield {
                    name: [*team, next(order)] if len(team) < self._shown_size else [*team]
                    for name, team in zip(self._team_names, teams, strict=True)
                }

    def _teams(self, number: int) -> list[list[RatedPlayer]]:
        """Return the players on each team of a line-up, numbered from 1.

        Teams and players are sorted by name, since an order by rating would reveal the ratings.
        """
        if not 1 <= number <= self._lineups.count:
            raise IndexError("no line-up has that number")
        lineup = self._lineups.lineup((number - 1) * self._stride % self._lineups.count)
        return [[self._players[player] for player in team] for team in sorted(map(sorted, lineup))]

    def _members(self, players: list[RatedPlayer]) -> list[Member]:
        """Return the players as members of a result, with their ratings as decimal numbers."""
        return [Member(name=p.name, rating=self._as_figure(p.ratings)) for p in players]

    def _totals(self, team: list[RatedPlayer]) -> list[int]:
        """Return a team's total in each measure, counting its empty place if it is short."""
        ratings = [*(player.ratings for player in team), self._empty_place][: self._team_size]
        return [sum(measure) for measure in zip(*map(_measures, ratings), strict=True)]

    def _as_rating(self, units: int) -> float | None:
        """Return whole units as a decimal rating, or None if the players have no ratings."""
        return float(units / 10**self.decimals) if self._empty_place else None

    def _as_figure(self, units: Sequence[int]) -> Figure | None:
        """Return whole units as one decimal rating, as a list if several, or as None if none."""
        values = [unit / 10**self.decimals for unit in units]
        return values[0] if len(values) == 1 else values or None


def _measures(ratings: tuple[int, ...]) -> tuple[int, ...]:
    """Return a player's values to balance: each criterion, and the average of several.

    A player without ratings gets a single zero, so that all such players are alike.
    """
    return with_average(ratings) or (0,)


def _golden_stride(count: int) -> int:
    """Return a step that visits every index below `count`, with neighbours far apart.

    The step is near `count` divided by the golden ratio. It makes line-ups with consecutive numbers
    look different.
    """
    stride = (isqrt(5 * count * count) - count) // 2
    while gcd(stride, count) != 1:
        stride += 1
    return stride


@exact_decimals()
def list_solutions(
    request: SortRequest | Mapping[str, Any],
    *,
    seed: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    scale: Scale = ONE_TO_TEN,
    watcher: Watcher | None = None,
) -> Solutions:
    """Find all the fairest splits of the participants, to be iterated over.

    Args:
        request: The participants and the number of teams, as a `SortRequest` or a mapping of its
            fields.
        seed: The seed of an earlier run to repeat. By default a new one is drawn.
        time_limit: The most seconds to search for.
        scale: The range that ratings must be in, and the decimals that they are rounded to.
        watcher: A function that is called with the share of the work done, from 0 to 1, and returns
            True to stop early.

    Returns:
        The splits, which are made one at a time as they are iterated over. Their
            `meta.solution_count_exact` says whether every optimal split was found.

    Raises:
        InputError: The request, the scale, the seed or the time limit is not valid.
    """
    if not isinstance(scale, Scale):
        raise InputError("scale must be a Scale, such as Scale(decimals=1, lowest=1, highest=10)")
    return Solutions(request, seed, Budget(time_limit, watcher), scale)


def sort_teams(
    request: SortRequest | Mapping[str, Any],
    *,
    seed: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    scale: Scale = ONE_TO_TEN,
) -> SortResult:
    """Split the participants into the fairest equal teams.

    Args:
        request: The participants and the number of teams, as a `SortRequest` or a mapping of its
            fields.
        seed: The seed of an earlier run to repeat. By default a new one is drawn.
        time_limit: The most seconds to search for.
        scale: The range that ratings must be in, and the decimals that they are rounded to.

    Returns:
        One split, drawn at random from the fairest that were found. Its `meta.optimal` says whether
            it is proven best.

    Raises:
        InputError: The request, the scale, the seed or the time limit is not valid.
    """
    return list_solutions(request, seed=seed, time_limit=time_limit, scale=scale).draw()
