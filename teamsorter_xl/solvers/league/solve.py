"""League teams from request to result."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import DEFAULT_TIME_LIMIT, Budget, OutOfReachError, Watcher
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.models import settled_seed
from teamsorter_xl.core.names import team_names
from teamsorter_xl.solvers.league.blame import compromises, uneven_counts
from teamsorter_xl.solvers.league.conflicts import refuse_conflicts, refuse_plain_conflicts
from teamsorter_xl.solvers.league.draft import draft
from teamsorter_xl.solvers.league.evenness import Evenness
from teamsorter_xl.solvers.league.figures import Lineup, Measurer
from teamsorter_xl.solvers.league.instance import FREE, League, pairs_of
from teamsorter_xl.solvers.league.objective import Objective, narrowest_averages
from teamsorter_xl.solvers.league.players import resolve
from teamsorter_xl.solvers.league.request import LeagueRequest, checked_players
from teamsorter_xl.solvers.league.result import (
    Alternative,
    LeagueMember,
    LeagueMeta,
    LeagueResult,
    LeagueTeam,
)
from teamsorter_xl.solvers.league.rules import rules_of
from teamsorter_xl.solvers.league.search import BestArrangements, search, settle_counts

_WORKED_OUT = {"name", "rating", "rating_is_median", "gender", "attendance"}
_SHOWN_AS_GIVEN = LeagueMember.model_fields.keys() - _WORKED_OUT


@exact_decimals()
def form_league(
    request: LeagueRequest | Mapping[str, Any],
    *,
    seed: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    watcher: Watcher | None = None,
    lineup: int = 1,
) -> LeagueResult:
    """Form teams that keep every rule, and are as even as the search can make them.

    Args:
        request: The players and the number of teams, as a `LeagueRequest` or its fields.
        seed: Repeats an earlier run. By default a new one is drawn.
        time_limit: The most seconds to search for.
        watcher: Is told what share of the work is done, and returns True to stop early.
        lineup: With the same seed, a number above 1 takes that alternative in place of the best.

    Raises:
        InputError: The request is not sound. A `ConflictError` names the players to blame.
    """
    budget = Budget(time_limit, watcher)
    return LeagueSolver(LeagueRequest.parse(request)).solve(settled_seed(seed), budget, lineup)


class LeagueSolver:
    """A request that has passed every check that needs no search."""

    def __init__(self, request: LeagueRequest) -> None:
        self._method, teams = request.method, request.number_of_teams
        self._players, decimals = resolve(checked_players(request), request.weights)
        self._unit: int = 10**decimals
        self._is_rated = any(player.given.rating for player in self._players)
        ratings = [player.rating for player in self._players]
        names = [player.name for player in self._players]
        self._league = League(names, ratings, teams, rules_of(self._players, teams))
        self._team_names = team_names(request.team_names, teams)
        refuse_plain_conflicts(self._league, self._team_names)
        self._measurer = Measurer(self._league)
        self._tolerance = (max(ratings) - min(ratings)) / 100
        if request.tolerance is not None:
            self._tolerance = float(request.tolerance * self._unit)

    def solve(self, seed: int, budget: Budget, lineup: int = 1) -> LeagueResult:
        league, drafted = self._league, draft(self._league)
        if self._method == "draft":
            found = self._by_draft(drafted, budget)
        else:
            found = self._by_search(drafted, Random(seed), budget)
        others = dict(enumerate(found.arrangements, start=1))
        if lineup not in range(1, len(others) + 1):
            raise InputError(f"There is no line-up {lineup}. The highest number is {len(others)}.")
        chosen = others.pop(lineup := int(lineup))
        evenness = Evenness.of(league, chosen, proven=False)
        teams = dict(zip(self._team_names, self._lineup(chosen), strict=True))
        return LeagueResult(
            teams=[self._team(name, members) for name, members in teams.items()],
            meta=LeagueMeta(
                method=self._method,
                team_count=league.teams,
                participant_count=len(self._players),
                optimal=found.optimal and lineup == 1 and league.spare_units > 0,
                had_a_choice=league.spare_units > 0,
                uneven=[league.columns[c].who for c, _ in uneven_counts(league, evenness)],
                pinned_count=int(league.sizes[league.pins != FREE].sum()),
                group_count=int((league.sizes > 1).sum()),
                keep_apart_count=len(pairs_of(league.apart)),
                teams_without=self._measurer.teams_without(teams),
                lineup=lineup,
                **self._figures(evenness, drafted),
                compromises=self._compromises(evenness, budget),
                seed=seed,
                timed_out=budget.timed_out,
            ),
            alternatives=[self._alternative(number, other) for number, other in others.items()],
        )

    def _by_draft(self, drafted: Ints, budget: Budget) -> BestArrangements:
        if self._league.keeps_the_rules(drafted):
            return BestArrangements([drafted], optimal=False)
        with suppress(OutOfReachError):
            refuse_conflicts(self._league, self._team_names, budget)
        raise InputError(
            "The draft ran into a pin or a keep-apart that it could not keep. "
            "The method best looks ahead, so use that."
        )

    def _by_search(self, start: Ints, rng: Random, budget: Budget) -> BestArrangements:
        league = self._league
        evenness = settle_counts(league, start, self._team_names, rng, budget)
        objective = Objective(league, self._tolerance if any(league.requests) else 0.0)
        needs_blame = any(uneven_counts(league, evenness))
        with budget.holding_back(0.2 if needs_blame else 0):
            return search(objective, evenness, self._tolerance, rng, budget)

    def _compromises(self, evenness: Evenness, budget: Budget) -> list[str]:
        if self._method == "best":
            return list(compromises(self._league, evenness, budget))
        facts = uneven_counts(self._league, evenness)
        return [f"{fact} The draft does not look ahead." for _, fact in facts]

    def _figures(self, evenness: Evenness, drafted: Ints) -> dict[str, Any]:
        """The fields of `LeagueMeta` that measure the teams, beside the draft's."""
        measurer, requests = self._measurer, len(self._measurer.requests)
        lineup = self._lineup(evenness.team_of)
        unmet, gaps = measurer.unmet(lineup), measurer.gaps(lineup)
        figures: dict[str, Any] = {"gaps": gaps, "requests": requests, "unmet_requests": unmet}
        figures["requests_met"], closest = requests - len(unmet), gaps.average_rating
        if self._league.keeps_the_rules(drafted):
            by_draft = self._lineup(drafted)
            figures["draft_gaps"] = draft_gaps = measurer.gaps(by_draft)
            figures["draft_requests_met"] = requests - len(measurer.unmet(by_draft))
            closest = draft_gaps.average_rating
        if closest is not None:
            low, high = narrowest_averages(self._league, evenness.limits)
            bound = round((high - low) / self._unit, 8)
            # With sizes further apart, a draft can have closer averages than any even teams.
            figures["average_gap_lower_bound"] = bound if bound <= closest + 1e-7 else None
            figures["tolerance"] = round(self._tolerance / self._unit, 10) if requests else None
        return figures

    def _team(self, name: str, members: list[int]) -> LeagueTeam:
        figures = self._measurer.team(members)
        return LeagueTeam(name=name, members=list(map(self._member, members)), **figures)

    def _member(self, index: int) -> LeagueMember:
        player = self._players[index]
        given = {name: value or None for name, value in player.given if name in _SHOWN_AS_GIVEN}
        is_median = self._is_rated and (player.given.rating_is_median or not player.given.rating)
        return LeagueMember(
            name=player.name,
            rating=player.shown_rating if self._is_rated else None,
            rating_is_median=is_median or None,
            gender=player.gender or None,
            attendance=None if player.given.attendance is None else float(player.given.attendance),
            **given,
        )

    def _alternative(self, number: int, team_of: Ints) -> Alternative:
        lineup, measurer = self._lineup(team_of), self._measurer
        teams = zip(self._team_names, lineup, strict=True)
        return Alternative(
            lineup=number,
            teams={name: [self._league.names[p] for p in members] for name, members in teams},
            average_gap=measurer.gaps(lineup).average_rating,
            requests_met=len(measurer.requests) - len(measurer.unmet(lineup)),
        )

    def _lineup(self, team_of: Ints) -> Lineup:
        """Captains first, then by name. Teams that no rule tells apart go by their first name."""
        league, players = self._league, self._players
        teams: Lineup = [[] for _ in range(league.teams)]
        for player in sorted(league.unit_of, key=lambda p: (not players[p].given.captain, p)):
            teams[team_of[league.unit_of[player]]].append(player)
        for alike in league.alike_teams:
            for position, team in zip(alike, sorted(teams[team] for team in alike), strict=True):
                teams[position] = team
        return teams
