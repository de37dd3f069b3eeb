"""Choose candidate teams that include every unit once, by branch and bound on set partitioning."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from teamsorter_xl.core.arrays import Floats, Ints
from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.mip import solve_in_fractions
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.params import COVER
from teamsorter_xl.solvers.league.proofs.candidates import (
    BITS,
    CandidateFinder,
    CandidateTeams,
    PartialTeams,
    bits_in,
)

_WORK_PER_NODE, _WORK_PER_CANDIDATE = 45_000, 90
_ROUNDING = 1e-6


class Cover:
    """A cover search chooses candidate teams that together include every unit exactly once.

    Each limit is treated as a resource, of which the chosen teams may use only so much in all. A
    team uses one place in its set of alike teams. It also uses up whatever it has above the least
    of each count, since that much less is left for the other teams, and likewise below the most.
    """

    def __init__(self, finder: CandidateFinder, candidates: CandidateTeams, budget: Budget) -> None:
        league, self._finder, self._budget = finder.league, finder, budget
        self._candidates, teams = candidates, candidates.teams
        budget.spend(len(teams.masks) * (150 + 30 * len(league.columns)))
        self._places = np.eye(len(league.alike_teams), dtype=bool)[candidates.classes]
        self._room = np.array([len(alike) for alike in league.alike_teams], np.float64)
        self._members = np.unpackbits(
            teams.masks.astype("<u8").view(np.uint8).reshape(-1, BITS // 8), 1, bitorder="little"
        )[:, : len(finder.units_of_bit)]
        """This says which bits each candidate has, in shape (candidates, bits)."""

        resources = [
            *zip(self._places.T, self._room, strict=True),
            *_scarce_resources(league, teams),
        ]
        self._uses = np.column_stack([use for use, _ in resources])
        self._stock = np.array([stock for _, stock in resources]) + _ROUNDING

    def solve(self) -> Ints | None:
        """Return an arrangement made of the candidates, or None if it is proven that none exists.

        `OutOfReachError` is raised if none is found and the candidates are only a sample.
        """
        league = self._finder.league
        live = np.flatnonzero((self._uses <= self._stock).all(axis=1))
        wanted = np.ones(len(self._finder.units_of_bit), bool)
        for chosen in self._completions(live, wanted, self._stock, self._room, league.teams):
            # A constraint may be about several teams together, which no candidate can answer for.
            self._budget.spend(_WORK_PER_NODE * (1 + len(league.constraints)))
            if not league.broken_constraints((team_of := self._as_arrangement(chosen))[None]).any():
                return team_of
        if not self._candidates.is_complete:
            raise OutOfReachError
        return None

    def _as_arrangement(self, chosen: list[int]) -> Ints:
        """Return each unit's team, given the rows of the chosen candidates."""
        finder, league = self._finder, self._finder.league
        team_of = np.empty(len(league.units), np.int64)
        unused = [iter(alike) for alike in league.alike_teams]
        for row in chosen:
            team = next(unused[self._candidates.classes[row]])
            for bit in bits_in(int(self._candidates.teams.masks[row])):
                team_of[finder.units_of_bit[bit]] = team
        return team_of

    def _completions(
        self, live: Ints, wanted: NDArray[np.bool_], stock: Floats, room: Floats, teams: int
    ) -> Iterator[list[int]]:
        """Yield each way to choose `teams` candidates that include each `wanted` unit once.

        `live` has the rows of the candidates that may still be chosen, and each way is a list of
        such rows. `stock` is what is left of each resource, and `room` of each set of alike teams.
        """
        if not teams or not wanted.any():
            yield from () if teams or wanted.any() else [[]]
            return
        self._budget.spend(_WORK_PER_NODE + _WORK_PER_CANDIDATE * len(live))
        members = self._members[live]
        takers = np.where(wanted, members.sum(axis=0, dtype=np.int32), len(live) + 1)
        scarcest = int(takers.argmin())
        options = np.flatnonzero(members[:, scarcest])
        if len(options) > 1 and teams > 2 and len(live) <= COVER.most_to_relax:
            amounts = self._solve_relaxation(live, wanted, room)
            if amounts is None:
                return
            options = options[np.argsort(-amounts[options].round(6), kind="stable")]
        masks, others = self._candidates.teams.masks, live[members[:, scarcest] == 0]
        other_masks = masks[others]
        for row in live[options].tolist():
            self._budget.spend(_WORK_PER_NODE / 2 + 4 * len(others))
            rest, left = others[(other_masks & masks[row]) == 0], stock - self._uses[row]
            rest = rest[(self._uses[rest] <= left).all(axis=1)]
            if len(rest) >= teams - 1:
                still_wanted = wanted & (self._members[row] == 0)
                ways = self._completions(
                    rest, still_wanted, left, room - self._places[row], teams - 1
                )
                yield from ([row, *way] for way in ways)

    def _solve_relaxation(
        self, live: Ints, wanted: NDArray[np.bool_], room: Floats
    ) -> Floats | None:
        """Return a fraction of each remaining candidate, so that each wanted unit is used once.

        None means that not even fractions can do so, which rules out this branch.
        """
        columns = np.hstack((self._members[live][:, wanted], self._places[live]))
        needed = np.r_[np.ones(int(wanted.sum())), room]
        return solve_in_fractions(columns, needed, self._budget)


def _scarce_resources(league: League, teams: PartialTeams) -> Iterator[tuple[Floats, float]]:
    """Yield each candidate's use of a resource, and its stock, for each that could run out.

    A resource is the slack in the ratings or in one count: how much all teams together can have
    above the lowest candidate, or below the highest.
    """
    divisors = league.divisors(teams.counts[:, league.size_column])
    # Ratings are measured per unit of a team's divisor, and counts per team.
    sums = [(teams.ratings, league.ratings.sum(), divisors, len(league.names))]
    once = np.ones(len(divisors))
    sums += (
        (counts, n, once, league.teams)
        for counts, n in zip(teams.counts.T, league.counts.sum(0), strict=True)
    )
    for amounts, total, shares, all_shares in sums if len(once) else ():
        levels = amounts / shares
        for level, sign in ((levels.min(), 1), (levels.max(), -1)):
            use, stock = sign * (amounts - level * shares), sign * (total - level * all_shares)
            if use.max() * league.teams > stock + _ROUNDING:
                yield use, float(stock)
