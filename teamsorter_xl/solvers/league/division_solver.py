"""One division from its players to its result."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import islice
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.solvers.league.bench import benches, trouble_in
from teamsorter_xl.solvers.league.blame import compromises, floors_reached, uneven_counts
from teamsorter_xl.solvers.league.brief import Brief
from teamsorter_xl.solvers.league.conflicts import refuse_conflicts, refuse_plain_conflicts
from teamsorter_xl.solvers.league.divisions import Division
from teamsorter_xl.solvers.league.draft import draft
from teamsorter_xl.solvers.league.evenness import Evenness
from teamsorter_xl.solvers.league.figures import Lineup, Measurer
from teamsorter_xl.solvers.league.instance import FREE, League
from teamsorter_xl.solvers.league.mending import Mender
from teamsorter_xl.solvers.league.mixing.pairs import Past
from teamsorter_xl.solvers.league.mixing.stage import Stage
from teamsorter_xl.solvers.league.objective import Objective, narrowest_averages
from teamsorter_xl.solvers.league.params import HELD_BACK, MENDING
from teamsorter_xl.solvers.league.players import Player, resolve, without
from teamsorter_xl.solvers.league.request import LeagueRequest
from teamsorter_xl.solvers.league.result import (
    Alternative,
    LeagueMember,
    LeagueMeta,
    LeagueResult,
    LeagueTeam,
    Move,
    Repeats,
    Trade,
)
from teamsorter_xl.solvers.league.rule_kinds import TeamChoice
from teamsorter_xl.solvers.league.rules import rules_of
from teamsorter_xl.solvers.league.search import BestArrangements, search
from teamsorter_xl.solvers.league.settling import settle_counts
from teamsorter_xl.solvers.league.steps import Stepper
from teamsorter_xl.solvers.league.trades import best_trades

_WORKED_OUT = {"name", "division", "rating", "rating_is_median", "gender", "attendance"}
_SHOWN_AS_GIVEN = LeagueMember.model_fields.keys() - _WORKED_OUT
_MOST_BENCHES = 60


class Settled(NamedTuple):
    """Teams that were found some other way: by mending, or by avoiding repeats."""

    found: BestArrangements
    are_counts_proven: bool = False
    repeats: Repeats | None = None


class DivisionSolver:
    """The bench is drawn first, and the nights may be shared out, before it is solved."""

    def __init__(
        self, request: LeagueRequest, division: Division, gender_words: Mapping[str, str]
    ) -> None:
        self._request, self.division, self._gender_words = request, division, gender_words
        self._everyone, decimals = resolve(division.players, request.weights)
        self._unit: int = 10**decimals
        self._is_rated = any(player.rating for player in division.players)
        ratings = [player.rating for player in self._everyone]
        self._tolerance = (max(ratings) - min(ratings)) / 100
        if request.tolerance is not None:
            self._tolerance = float(request.tolerance * self._unit)
        self._room = [request.teams_a_night or len(division.team_names)] * len(request.nights)
        self._has_own_nights = True
        self._is_kept = any(player.current_team for player in division.players)
        self._benched = {n for n, player in enumerate(division.players) if player.sits_out}
        self.past = Past(request.history, [player.name for player in self._everyone])
        self._turns = self.past.turns_out()
        self._sit_out(self._benched)
        if not division.bench:
            refuse_plain_conflicts(self.league, division.team_names)

    def draw_bench(self, rng: Random, budget: Budget) -> None:
        """It is drawn again if the rest could not keep the rules in teams of the full size."""
        if not self.division.bench:
            return
        self._sit_out(self._benched)
        others = [n for n in range(len(self._everyone)) if n not in self._benched]
        league, turns = self._league(self._players, holds=True), [self._turns[n] for n in others]
        draws = islice(benches(league, self.division.bench, turns, rng), _MOST_BENCHES)
        best, least_trouble = set[int](), None
        for drawn in draws:
            bench = self._benched | {others[player] for player in drawn}
            self._sit_out(bench)
            trouble = trouble_in(self.league, rng, budget)
            if least_trouble is None or trouble < least_trouble:
                best, least_trouble = bench, trouble
            if not any(trouble) or budget.left <= 0:
                break
        if best is not self._bench:
            self._sit_out(best)
        refuse_plain_conflicts(self.league, self.division.team_names)

    def next_round(self, number: int) -> Self:
        """A solver for the round after this one, which is `number`. Its bench is still to draw."""
        later, lately = copy(self), len(self.past.rounds) + number
        later._turns = [
            (times + 1, lately) if player in self._bench else (times, last)
            for player, (times, last) in enumerate(self._turns)
        ]
        return later

    def take_room(self, room: Sequence[int]) -> None:
        """Its share of each night, where the divisions compete for them."""
        self._room, self._has_own_nights = list(room), False
        self._sit_out(self._bench)

    def _sit_out(self, bench: set[int]) -> None:
        self._bench, self._players = bench, without(self._everyone, bench)
        self.league = self._league(self._players, holds=not self._request.moves)

    def _league(self, players: Sequence[Player], *, holds: bool) -> League:
        """`holds` is whether they must stay on their current teams."""
        brief = Brief(self._request, self.division, players, self._gender_words, self._room, holds)
        names, ratings = [p.name for p in players], [p.rating for p in players]
        return League(names, ratings, brief.teams, rules_of(brief))

    def rules_for_everyone(self) -> League:
        """With the bench, and without holding anyone to their current team."""
        is_the_same = not self._bench and (self._request.moves or not self._is_kept)
        return self.league if is_the_same else self._league(self._everyone, holds=False)

    def mender(self, rng: Random, budget: Budget) -> Mender:
        """It starts from the best teams that move nobody, if the rules allow any."""
        stepper, held = self._stepper(), self._league(self._players, holds=True)
        cheapest = np.where(stepper.is_open, stepper.cost, len(self._players) + 1).argmin(axis=1)
        start = np.where(stepper.cost.any(axis=1), cheapest, FREE)
        if (start == FREE).any():
            pins = (
                TeamChoice(held.units[u][0], frozenset([t]))
                for u, t in enumerate(start.tolist())
                if t != FREE
            )
            held = League(held.names, held.player_ratings, held.teams, [*self.league.rules, *pins])
            start = draft(held)
            with suppress(InputError), budget.using(MENDING.new_players_share):
                refuse_plain_conflicts(held, self.division.team_names)
                start = self._by_search(held, start, rng, budget)[0].arrangements[0]
        mender = Mender(stepper, min(self._request.moves, len(self._players)), rng)
        mender.search(start, budget)
        if not mender.front:
            with suppress(OutOfReachError):
                refuse_conflicts(self.league, self.division.team_names, budget)
        return mender

    def _stepper(self) -> Stepper:
        league = self.league if self._request.moves else self._league(self._players, holds=False)
        is_tolerant = league.request_pairs or self._request.tolerance is not None
        current = [(player.given.current_team or 0) - 1 for player in self._players]
        return Stepper(Objective(league, self._tolerance if is_tolerant else 0.0), current)

    def stage(self, rng: Random, budget: Budget) -> Stage:
        """What any teams of this round must keep to, by the best that can be found."""
        league = self.league
        found, is_proven = self._by_search(league, draft(league), rng, budget, is_tolerant=True)
        playing = [n for n in range(len(self._everyone)) if n not in self._bench]
        evenness = Evenness.of(league, found.arrangements[0], proven=is_proven)
        return Stage(league, playing, evenness, self._tolerance)

    def solve(
        self, seed: int, rng: Random, budget: Budget, lineup: int, settled: Settled | None
    ) -> LeagueResult:
        """With too few line-ups to have that number, it takes the first."""
        league, drafted = self.league, draft(self.league)
        budget.charge(len(league.units) * (40_000 + 12 * league.teams))
        self._measurer = Measurer(league)
        self._order = [rng.sample(alike, len(alike)) for alike in league.alike_teams]
        if settled:
            found, are_counts_proven = settled.found, settled.are_counts_proven
            self._order = [] if self._request.moves else self._order
        elif self._request.method == "draft":
            found, self._order = self._by_draft(drafted, budget), league.alike_teams
            are_counts_proven = False
        else:
            found, are_counts_proven = self._by_search(league, drafted, rng, budget)
        others = dict(enumerate(found.arrangements, start=1))
        chosen = others.pop(lineup := lineup if lineup in others else 1)
        evenness = Evenness.of(league, chosen, proven=are_counts_proven)
        teams = dict(zip(self.division.team_names, self._lineup(chosen), strict=True))
        had_a_choice = league.spare_units > 0 and league.teams > 1
        is_free = had_a_choice and lineup == 1 and self._has_own_nights
        return LeagueResult(
            teams=self._teams(teams),
            bench=[
                self._member(self._everyone[p], self.division.name) for p in sorted(self._bench)
            ],
            meta=LeagueMeta(
                method=self._request.method,
                team_count=league.teams,
                participant_count=len(self._players),
                optimal=found.optimal and is_free,
                all_tried=found.all_tried and is_free,
                had_a_choice=had_a_choice,
                uneven=[league.columns[c].who for c, _ in uneven_counts(league, evenness)],
                pinned_count=int(league.sizes[league.pins != FREE].sum()) * (league.teams > 1),
                choice_count=sum(len(teams) > 1 for teams in league.choices.values()),
                group_count=int((league.sizes > 1).sum()),
                keep_apart_count=len(league.apart_pairs),
                quota_count=len(self.division.quotas),
                moved=list(self._moves(teams)) if self._request.moves else None,
                repeats=settled and settled.repeats,
                bench_in_turns=(self.division.bench and len(set(self._turns)) > 1) or None,
                trades=list(self._trades(teams)) if self._is_kept and league.teams > 1 else None,
                teams_without=self._measurer.teams_without(teams),
                lineup=lineup,
                titles=self._measurer.titles,
                gender_words=dict(self._gender_words),
                **self._figures(
                    evenness, drafted, found.narrowest_gap * self._has_own_nights, settled
                ),
                compromises=self._compromises(evenness, budget),
                turnout=list(floors_reached(league, evenness)),
                seed=seed,
                timed_out=budget.timed_out,
            ),
            alternatives=[self._alternative(number, other) for number, other in others.items()],
        )

    def _by_draft(self, drafted: Ints, budget: Budget) -> BestArrangements:
        if self.league.keeps_the_rules(drafted):
            return BestArrangements([drafted])
        with suppress(OutOfReachError):
            refuse_conflicts(self.league, self.division.team_names, budget)
        raise InputError(
            "The draft ran into a pin, a keep-apart or another rule that it could not keep. "
            "The method best looks ahead, so use that."
        )

    def _by_search(
        self, league: League, start: Ints, rng: Random, budget: Budget, *, is_tolerant: bool = False
    ) -> tuple[BestArrangements, bool]:
        """And whether no counts are more even."""
        if league.teams == 1:
            return self._by_draft(start, budget), True
        evenness = settle_counts(league, start, self.division.team_names, rng, budget)
        objective = Objective(
            league, self._tolerance if is_tolerant or league.request_pairs else 0.0
        )
        needs_blame = any(uneven_counts(league, evenness))
        with budget.holding_back(HELD_BACK.search_before_blame if needs_blame else 0):
            found = search(objective, evenness, self._tolerance, rng, budget)
        return found, (evenness.proven or found.all_tried) and self._has_own_nights

    def _compromises(self, evenness: Evenness, budget: Budget) -> list[str]:
        facts = (fact for _, fact in uneven_counts(self.league, evenness))
        if self._request.moves:
            return [f"{fact} None closer were found within the moves allowed." for fact in facts]
        if self._request.method == "draft":
            return [f"{fact} The draft does not look ahead." for fact in facts]
        return list(compromises(self.league, evenness, budget))

    def _moves(self, teams: Mapping[str, list[int]]) -> Iterator[Move]:
        for name, members in teams.items():
            for player in map(self._players.__getitem__, members):
                current = player.given.current_team
                if current and (left := self.division.team_names[current - 1]) != name:
                    yield Move(name=player.name, from_team=left, to_team=name)

    def _trades(self, teams: Mapping[str, list[int]]) -> Iterator[Trade]:
        league, names, now = self.league, list(teams), self._team_of(list(teams.values()))
        strength = "total_rating" if league.by_total else "average_rating"
        for team_of, is_better in best_trades(self._stepper(), now):
            lineup: Lineup = [[] for _ in names]
            for player, unit in league.unit_of.items():
                lineup[team_of[unit]].append(player)
            units = sorted(np.flatnonzero(team_of != now).tolist(), key=now.__getitem__)
            yield Trade(
                players={names[now[u]]: [league.names[p] for p in league.units[u]] for u in units},
                gap=self._measurer.gap(strength, lineup),
                requests_met=len(self._measurer.requests) - len(self._measurer.unmet(lineup)),
                is_better=is_better,
            )

    def _team_of(self, lineup: Lineup) -> Ints:
        team_of = np.empty(len(self.league.units), np.int64)
        for team, members in enumerate(lineup):
            team_of[[self.league.unit_of[player] for player in members]] = team
        return team_of

    def _figures(
        self, evenness: Evenness, drafted: Ints, proven_gap: float, settled: Settled | None
    ) -> dict[str, Any]:
        """The fields of `LeagueMeta` that measure the teams, beside the draft's."""
        league, measurer, requests = self.league, self._measurer, len(self._measurer.requests)
        lineup = self._lineup(evenness.team_of)
        unmet, gaps = measurer.unmet(lineup), measurer.gaps(lineup)
        figures: dict[str, Any] = {"gaps": gaps, "requests": requests, "unmet_requests": unmet}
        figures["requests_met"], closest = requests - len(unmet), gaps.strength
        if league.keeps_the_rules(drafted):
            by_draft = self._lineup(drafted)
            figures["draft_gaps"] = draft_gaps = measurer.gaps(by_draft)
            figures["draft_requests_met"] = requests - len(measurer.unmet(by_draft))
            closest = draft_gaps.strength
        if closest is not None:
            low, high = narrowest_averages(league, evenness.limits)
            scale = (len(league.names) / league.teams if league.by_total else 1) / self._unit
            bound = round(max(high - low, proven_gap) * scale, 8)
            # With counts further apart, a draft can have closer averages than any even teams.
            figures["average_gap_lower_bound"] = bound if bound <= closest + 1e-7 else None
            if requests or (settled and settled.repeats):
                figures["tolerance"] = round(self._tolerance * scale, 10)
        return figures

    def _teams(self, teams: Mapping[str, list[int]]) -> list[LeagueTeam]:
        league, lineup = self.league, list(teams.values())
        nights = [self._request.nights[slot] for slot in league.slots_of(self._team_of(lineup))]
        return [
            LeagueTeam(
                name=name,
                division=self.division.name or None,
                night=nights[team] if nights else None,
                members=[self._member(self._players[player]) for player in teams[name]],
                **figures,
            )
            for team, (name, figures) in enumerate(
                zip(teams, self._measurer.teams(lineup), strict=True)
            )
        ]

    def _member(self, player: Player, division: str = "") -> LeagueMember:
        given = {name: getattr(player.given, name) or None for name in _SHOWN_AS_GIVEN}
        is_median = self._is_rated and (player.given.rating_is_median or not player.given.rating)
        return LeagueMember(
            name=player.name,
            division=division or None,
            rating=player.shown_rating if self._is_rated else None,
            rating_is_median=is_median or None,
            gender=player.gender or None,
            attendance=None if player.given.attendance is None else float(player.given.attendance),
            **given,
        )

    def _alternative(self, number: int, team_of: Ints) -> Alternative:
        lineup, measurer = self._lineup(team_of), self._measurer
        teams = zip(self.division.team_names, lineup, strict=True)
        return Alternative(
            lineup=number,
            teams={name: [self.league.names[p] for p in members] for name, members in teams},
            average_gap=measurer.gap("average_rating", lineup),
            requests_met=len(measurer.requests) - len(measurer.unmet(lineup)),
        )

    def _lineup(self, team_of: Ints) -> Lineup:
        """Captains first, then by name. Teams that no rule tells apart go in the order drawn."""
        league, players, of_unit = self.league, self._players, team_of.tolist()
        teams: Lineup = [[] for _ in range(league.teams)]
        for player in sorted(league.unit_of, key=lambda p: (not players[p].given.captain, p)):
            teams[of_unit[league.unit_of[player]]].append(player)
        for alike in self._order:
            for position, team in zip(alike, sorted(teams[team] for team in alike), strict=True):
                teams[position] = team
        return teams
