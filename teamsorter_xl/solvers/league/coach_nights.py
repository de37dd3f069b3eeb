"""Give one coach's teams different practice nights.

A coach has at most one team in a division, so this lies between the divisions, which are sorted one
by one. A clash is each team of a coach on a night, beyond the first.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, product
from random import Random
from typing import NamedTuple, cast

import numpy as np

from teamsorter_xl.core.arrays import Bools, Ints
from teamsorter_xl.core.budget import DEFAULT_TIME_LIMIT, Budget, OutOfReachError
from teamsorter_xl.core.mip import INFINITY, Model, with_ties_broken
from teamsorter_xl.solvers.league.model.coaches import children_by_coach
from teamsorter_xl.solvers.league.model.evenness import Evenness
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import SHARE
from teamsorter_xl.solvers.league.proofs.programme import Programme
from teamsorter_xl.solvers.league.request import LeagueRequest
from teamsorter_xl.solvers.league.result import CoachClash, LeagueResult
from teamsorter_xl.solvers.league.rules.assignment_variables import AssignmentVariables
from teamsorter_xl.solvers.league.rules.nights import Nights
from teamsorter_xl.solvers.league.searches.repair import meet_limits

Lineup = Mapping[str, Sequence[str]]
"""Each team's name is mapped to its players' names."""
NightVariables = Sequence[int]
"""There is a variable for each night, and just one of them is 1."""


class DivisionLeague(NamedTuple):
    """A division's league, and the names of its teams."""

    league: League
    team_names: Sequence[str]

    def team_of(self, lineup: Lineup) -> Ints:
        """Return each unit's team in a line-up."""
        number = {name: n for n, team in enumerate(self.team_names) for name in lineup[team]}
        return np.array([number[self.league.names[unit[0]]] for unit in self.league.members])

    def gaps(self, lineup: Lineup) -> list[int]:
        """Return how uneven each count is in a line-up, in order of priority."""
        return Evenness.measure(self.league, self.team_of(lineup), proven=False).gaps

    @property
    def nights(self) -> Nights:
        """Return the league's rule on practice nights."""
        return next(rule for rule in self.league.rules if isinstance(rule, Nights))

    def suits(self, lineup: Lineup) -> Bools:
        """Return which nights each team of a line-up may take, as (teams, nights)."""
        (clashes,) = self.nights.clashes(self.team_of(lineup)[None])
        return np.asarray((clashes == 0) & self.nights.is_open)

    def can_trade_to_suit(
        self, lineup: Lineup, night_of_child: Mapping[str, str], budget: Budget
    ) -> bool:
        """Return whether trades were found that give children their nights, and stay as even."""
        league, nights, team_of = self.league, self.nights, self.team_of(lineup)
        barred_by = dict(nights.barred_by)
        for player, name in enumerate(league.names):
            if night := night_of_child.get(name):
                others = frozenset(n for n, other in enumerate(nights.names) if other != night)
                barred_by[player] = others.union(barred_by.get(player, ()))
        held = replace(nights, barred_by=barred_by)
        if held.is_barred.all(axis=1).any():
            return False
        limits = Evenness.measure(league, team_of, proven=False).limits
        league = league.with_rules(
            [held if r is nights else r for r in league.rules], league.members
        )
        return league.is_within(limits, meet_limits(league, team_of, limits, Random(0), budget))


class NightPlan(NamedTuple):
    """A night for each coach's child, with which other teams would have fewer clashes."""

    night_of_child: dict[str, str]
    """This is empty if no such teams were found."""
    fewest_clashes: int
    """It is proven that no teams with equally even counts have fewer clashes."""


def coaches_of_several_teams(request: LeagueRequest) -> dict[str, list[str]]:
    """Return the children of each coach who is in several divisions, if there are nights."""
    players = sorted(request.participants, key=lambda player: player.name)
    return {
        coach: [players[child].name.strip() for child in children]
        for coach, children in children_by_coach(players).items()
        if request.nights and len({players[child].division for child in children}) > 1
    }


class CoachNights:
    """This chooses nights with few clashes, for teams that are given or for any as even."""

    def __init__(self, request: LeagueRequest, divisions: Iterable[DivisionLeague]) -> None:
        self._nights, self._children = request.nights, coaches_of_several_teams(request)
        self._all_children = set(chain(*self._children.values()))
        self._room = request.teams_a_night or INFINITY
        self._divisions = [self._with_all_the_room(d, request.teams_a_night) for d in divisions]

    def apply(self, result: LeagueResult, fewest_clashes: int) -> LeagueResult:
        """Return a result with its teams on the best nights, and with any clashes that remain."""
        lineup = result.players_by_team(result.meta.lineup)
        night_of = {team.name: team.night or "" for team in result.teams}
        if self._clashes(lineup, night_of):
            night_of = self._best_nights(lineup, night_of)
        teams = [team.model_copy(update={"night": night_of[team.name]}) for team in result.teams]
        meta = result.meta
        if clashes := self._clashes(lineup, night_of):
            are_fewest = count_clashes(clashes) <= fewest_clashes
            meta = meta.model_copy(
                update={"coach_clashes": clashes, "coach_clashes_are_fewest": are_fewest}
            )
        return result.model_copy(update={"teams": teams, "meta": meta})

    def _nights_of_the_best(self, result: LeagueResult) -> dict[str, str]:
        """Return the best nights for a result's first line-up.

        The first line-up decides, so that every line-up's number keeps its meaning.
        """
        lineup = result.players_by_team(1)
        night_of = {team.name: team.night or "" for team in result.teams}
        if result.meta.lineup != 1 or self._clashes(lineup, night_of):
            return self._best_nights(lineup, night_of)
        return night_of

    def is_better(self, other: LeagueResult, result: LeagueResult) -> bool:
        """Return whether `other` has fewer clashes, the same bench, and counts that are as even."""
        if other.bench != result.bench:
            return False
        for division in self._divisions:
            new, old = (division.gaps(r.players_by_team(1)) for r in (other, result))
            if new > old:
                return False
        new_clashes, old_clashes = (
            self._clashes(r.players_by_team(1), self._nights_of_the_best(r))
            for r in (other, result)
        )
        return count_clashes(new_clashes) < count_clashes(old_clashes)

    def _clashes(self, lineup: Lineup, night_of: Mapping[str, str]) -> list[CoachClash]:
        """Return each night on which a coach has several teams."""
        return [
            CoachClash(coach=coach, night=night, teams=sharing)
            for coach, teams in self._teams_by_coach(lineup).items()
            for night in self._nights
            if len(sharing := [team for team in teams if night_of[team] == night]) > 1
        ]

    def _best_nights(self, lineup: Lineup, night_of: Mapping[str, str]) -> dict[str, str]:
        """Return the teams' nights with the fewest clashes, changing few of those in `night_of`.

        The busiest night is kept as quiet as it can be.
        """
        model, takes = Model(), dict[str, NightVariables]()
        for division in self._divisions:
            for team, suits in zip(division.team_names, division.suits(lineup), strict=True):
                takes[team] = model.add_variables(suits.astype(int).tolist())
                model.require(dict.fromkeys(takes[team], 1), 1, 1)
        (busiest,) = model.add_variables([self._room])
        for on_the_night in zip(*takes.values(), strict=True):
            model.require({**dict.fromkeys(on_the_night, 1), busiest: -1}, most=0)
        by_coach = ([takes[t] for t in teams] for teams in self._teams_by_coach(lineup).values())
        weight = len(takes) + 1
        cost = dict.fromkeys(_add_clashes(model, by_coach), weight**2) | {busiest: weight}
        cost |= {takes[team][self._nights.index(night)]: -1 for team, night in night_of.items()}
        ranking = with_ties_broken(cost, list(chain(*takes.values())), 1 / len(takes))
        # This is quick, and is needed even where the search has used up its work.
        values = model.minimise_within_budget(ranking, Budget(DEFAULT_TIME_LIMIT)).values
        if values is None:
            return dict(night_of)
        return {team: self._nights[values[list(takes[team])].argmax()] for team in takes}

    def plan(self, result: LeagueResult, budget: Budget) -> NightPlan:
        """Look for teams that are as even as a result's first line-up, and have fewer clashes.

        A few trades are usually enough. Otherwise an integer programme is tried with all the
        counts, and if that is too hard, with just those up to the sizes.
        """
        lineup, night_of = result.players_by_team(1), self._nights_of_the_best(result)
        clashes = count_clashes(self._clashes(lineup, night_of))
        fewest = sum(
            max(len(t) - len(self._nights), 0) for t in self._teams_by_coach(lineup).values()
        )
        if clashes <= fewest:
            return NightPlan({}, fewest)
        if self._room == INFINITY:  # Otherwise one division's trades may use up another's room.
            with budget.use_share(SHARE.trial):
                night_of = self._nights_after_trades(lineup, night_of, budget)
            if count_clashes(self._clashes(lineup, night_of)) == fewest:
                return NightPlan(self._nights_of_children(lineup, night_of), fewest)
        for has_every_count in (True, False):
            with suppress(OutOfReachError), budget.use_share(SHARE.attempt):
                plan = self._plan(lineup, budget, has_every_count=has_every_count)
                fewest = max(fewest, plan.fewest_clashes)
                return NightPlan(plan.night_of_child if fewest < clashes else {}, fewest)
        return NightPlan({}, fewest)

    def _nights_after_trades(
        self, lineup: Lineup, night_of: dict[str, str], budget: Budget
    ) -> dict[str, str]:
        """Return the teams' nights, with a clashing team moved wherever trades would allow it."""
        clashes = self._clashes(lineup, night_of)
        sharing = dict.fromkeys(team for clash in clashes for team in clash.teams)
        for team, night in product(sharing, self._nights):
            moved = night_of | {team: night}
            left = self._clashes(lineup, moved)
            if count_clashes(left) < count_clashes(clashes) and budget.left > 0:
                division = next(d for d in self._divisions if team in d.team_names)
                wanted = self._nights_of_children(lineup, moved)
                with budget.use_share(SHARE.trial):
                    if division.can_trade_to_suit(lineup, wanted, budget):
                        night_of, clashes = moved, left
        return night_of

    def _nights_of_children(self, lineup: Lineup, night_of: Mapping[str, str]) -> dict[str, str]:
        """Return the night of each child of a coach who is in several divisions."""
        placed = ((name, team) for team, names in lineup.items() for name in names)
        return {name: night_of[team] for name, team in placed if name in self._all_children}

    def _plan(self, lineup: Lineup, budget: Budget, *, has_every_count: bool) -> NightPlan:
        """Return the coaches' nights in the teams with the fewest clashes, or raise if not found.

        Nights that suit the line-up's teams are preferred, since those teams can then stay.
        """
        model, takes, cost = Model(), list[NightVariables](), dict[int, float]()
        children = self._all_children
        night_of_child: dict[str, NightVariables] = {}
        for division in self._divisions:
            league, team_of = division.league, division.team_of(lineup)
            unit_of = {n: league.unit_of[p] for p, n in enumerate(league.names) if n in children}
            if not unit_of and self._room == INFINITY:
                continue
            variables = _add_division(
                model, division, lineup, set(unit_of.values()), budget, has_every_count
            )
            takes += variables.of_teams
            suits = division.suits(lineup)
            for child, unit in unit_of.items():
                night_of_child[child] = nights = variables.of_units[unit]
                cost |= {nights[n]: 1 for n in np.flatnonzero(~suits[team_of[unit]]).tolist()}
        for on_the_night in zip(*takes, strict=True):
            model.require(dict.fromkeys(on_the_night, 1), most=self._room)
        by_coach = (
            {night_of_child[child] for child in names if child in night_of_child}
            for names in self._children.values()
        )
        clashes = _add_clashes(model, by_coach)
        cost |= dict.fromkeys(clashes, len(children) + 1)
        solution = model.minimise_within_budget(cost, budget)
        if (values := solution.values) is None:
            raise OutOfReachError
        return NightPlan(
            {c: self._nights[values[list(v)].argmax()] for c, v in night_of_child.items()},
            int(values[clashes].sum()) if solution.proven else 0,
        )

    def _teams_by_coach(self, lineup: Lineup) -> dict[str, list[str]]:
        """Return the teams of each coach who is in several divisions."""
        team_of = {name: team for team, names in lineup.items() for name in names}
        teams = {}
        for coach, children in self._children.items():
            coached = {team_of.get(child) for child in children}
            teams[coach] = [team for team in lineup if team in coached]
        return teams

    def _with_all_the_room(self, division: DivisionLeague, room: int | None) -> DivisionLeague:
        """Return a division that is not held to its share of each night's room."""
        league, whole = division.league, [room or division.league.teams] * len(self._nights)
        rules = [replace(r, room=whole) if isinstance(r, Nights) else r for r in league.rules]
        return division._replace(league=league.with_rules(rules, league.members))


def count_clashes(clashes: Iterable[CoachClash]) -> int:
    """Return how many teams share a night with an earlier team of their coach."""
    return sum(len(clash.teams) - 1 for clash in clashes)


class _DivisionVariables(NamedTuple):
    """The variables for the night of each team, and of each unit that has a coach to plan for."""

    of_teams: list[range]
    of_units: dict[int, range]


@dataclass(frozen=True)
class _TrackedNights(Nights):
    """This rule also gives the integer programme variables for the nights of some units."""

    tracked: Sequence[int]

    def traits(self) -> Ints:
        """Return the usual traits, with one more that tells each tracked unit from all others."""
        numbers = [unit if unit in self.tracked else -1 for unit in range(len(self.units))]
        return np.column_stack((super().traits(), numbers))

    def constrain(self, assignment: AssignmentVariables) -> list[range]:
        """Add the nights to the programme, and return the teams' variables and then the units'."""
        model, takes = assignment.model, super().constrain(assignment)
        tracked = [model.add_variables([1] * len(self.names)) for _ in self.tracked]
        for unit, nights in zip(self.tracked, tracked, strict=True):
            model.require(dict.fromkeys(nights, 1), 1, 1)
            for team, is_on_it in assignment.set_of[unit].on_team.items():
                for team_night, night in zip(takes[team], nights, strict=True):
                    model.require({is_on_it: 1, team_night: 1, night: -1}, most=1)
        return [*takes, *tracked]


def _add_division(
    model: Model,
    division: DivisionLeague,
    lineup: Lineup,
    units: set[int],
    budget: Budget,
    has_every_count: bool,
) -> _DivisionVariables:
    """Add a division to the model, held as even as in `lineup`, and return its variables."""
    nights, league = division.nights, division.league
    tracking = _TrackedNights(
        nights.names, nights.barred_by, nights.room, nights.fixed_nights, sorted(units)
    )
    league = league.with_rules(
        [tracking if r is nights else r for r in league.rules], league.members
    )
    columns = range(len(league.columns) if has_every_count else league.size_column + 1)
    programme = Programme(league, columns, budget, model)
    programme.keep_hard_counts()
    gaps = division.gaps(lineup)
    programme.limit_gaps([column for column in league.goals if column in columns], gaps)
    variables = cast(list[range], programme.variables_of[_TrackedNights])
    of_units = dict(zip(tracking.tracked, variables[league.teams :], strict=True))
    return _DivisionVariables(variables[: league.teams], of_units)


def _add_clashes(model: Model, by_coach: Iterable[Iterable[NightVariables]]) -> list[int]:
    """Add a variable for each coach's clashes on each night, and return those variables."""
    clashes: list[int] = []
    for teams in by_coach:
        for on_the_night in zip(*sorted(teams, key=min), strict=True):
            clashes += model.add_variables([len(on_the_night)])
            model.require({**dict.fromkeys(on_the_night, 1), clashes[-1]: -1}, most=1)
    return clashes
