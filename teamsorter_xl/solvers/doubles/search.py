"""The plan of attack for a season: fill the courts, share the seats, then arrange them."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.solvers.doubles.instance import DoublesInstance, Plan, SeasonScore, copy_of
from teamsorter_xl.solvers.doubles.methods.annealing import Annealer, work_a_move
from teamsorter_xl.solvers.doubles.methods.exhaustive import best_plan
from teamsorter_xl.solvers.doubles.methods.filling import fill_courts, seat_everyone
from teamsorter_xl.solvers.doubles.methods.outside import settle_band
from teamsorter_xl.solvers.doubles.methods.rotation import rotation
from teamsorter_xl.solvers.doubles.methods.sharing import Price, narrowest_window, share_out
from teamsorter_xl.solvers.doubles.methods.variety import VarietyCost
from teamsorter_xl.solvers.doubles.params import HELD_BACK, SEARCH


@dataclass(frozen=True)
class BestPlan:
    plan: Plan
    optimal: bool
    """Whether all the provable parts of its score are proven best."""
    gap_lower_bound: Fraction
    """For plans that are as good in everything that comes before utilisation."""


def search(season: DoublesInstance, rivals: list[Plan], rng: Random, budget: Budget) -> BestPlan:
    """The result is no worse than any of `rivals`."""
    return _DoublesSearch(season, rivals, rng, budget).run()


class _DoublesSearch:
    def __init__(
        self, season: DoublesInstance, rivals: list[Plan], rng: Random, budget: Budget
    ) -> None:
        self._season, self._rng, self._budget = season, rng, budget
        with budget.holding_back(HELD_BACK.filling_courts):
            self._plan, self._is_forced = fill_courts(season, rng, budget)
        self._best = copy_of(min([self._plan, *rivals], key=season.score))
        self._score = season.score(self._best)
        self._ideal: SeasonScore | None = None
        """No plan on these courts has a better score."""

    def run(self) -> BestPlan:
        with suppress(OutOfReachError):
            if (exact := self._solved_exactly()) is not None:
                self._plan, self._ideal, self._is_forced = exact, self._season.score(exact), True
                price = self._narrowest_price(keep_band=True)
            else:
                self._seat_everyone()
                price = self._reach_the_band()
            self._keep_if_best()
            self._try_a_rotation(price)
            self._anneal(price, SEARCH.polish_share, SEARCH.polish_heat, strict=True)
        self._keep_if_best()
        if not (self._is_forced and self._ideal):
            return BestPlan(self._best, optimal=False, gap_lower_bound=Fraction())
        return BestPlan(self._best, self._is_ideal(), self._ideal.utilisation_gap)

    def _try_a_rotation(self, price: Price) -> None:
        start = self._plan
        with suppress(OutOfReachError), self._budget.holding_back(HELD_BACK.rotation):
            if plan := rotation(self._season, self._rng, self._budget):
                self._plan = plan
                self._keep_if_best()
                self._anneal(price, SEARCH.rotation_share, SEARCH.rotation_heat, strict=True)
                self._keep_if_best()
        self._plan = start

    def _solved_exactly(self) -> Plan | None:
        with suppress(OutOfReachError), self._budget.holding_back(HELD_BACK.trying_all):
            return best_plan(self._season, self._budget)
        return None

    def _seat_everyone(self) -> None:
        season, budget, plan = self._season, self._budget, self._plan
        if self._is_forced and not season.called_on(plan):
            return
        share_out(season, plan, lambda _player, _games: 0.0, budget, keep_band=False)
        if season.score(plan).without_a_game or season.rules.groups or season.room:
            with suppress(OutOfReachError), budget.holding_back(HELD_BACK.seating_everyone):
                self._plan = min(plan, seat_everyone(season, plan, budget), key=season.score)

    def _reserves_matter(self) -> bool:
        """Whether calling on another reserve could stand in for somebody's first game."""
        season, games = self._season, self._season.games(self._plan)
        short = {c.slot for c in self._plan if season.called_on([c])}
        reserves = (player for slot in short for player in season.reserve[slot])
        return any(season.due[player] and games[player] <= 1 for player in reserves)

    def _reach_the_band(self) -> Price:
        """Share the seats as if there were no band, anneal into it, and win back the fairness."""
        season, budget, plan = self._season, self._budget, self._plan
        price = best_price = self._narrowest_price(keep_band=False)
        share_out(season, plan, price, budget, keep_band=False)
        shared = season.score(plan)
        self._ideal = shared._replace(outside_band=0)
        self._is_forced &= not self._reserves_matter()
        peers = season.evenings.peers  # unless they are everyone, chains hold back for their sake
        self._is_forced &= not peers or (
            len(peers[0]) == len(season.regulars) and len(season.days) == 1 and not season.kept
        )
        # Somebody's only game can push a guaranteed player off one date or off another.
        dates_stand_alone = not (shared.guarantees_missed and 1 in season.games(plan))
        self._keep_if_best()
        for _ in range(SEARCH.band_rounds):
            if self._is_ideal():
                break
            self._anneal(price, SEARCH.band_share, SEARCH.band_heat, strict=False)
            with suppress(OutOfReachError), budget.holding_back(HELD_BACK.settling_the_band):
                unavoidable = settle_band(season, plan, budget) if season.is_plain else 0
                self._ideal = shared._replace(outside_band=unavoidable if dates_stand_alone else 0)
            narrowed = price
            share_out(season, plan, narrowed, budget, keep_band=True)
            if season.score(plan).utilisation_gap > shared.utilisation_gap:
                narrowed = self._narrowest_price(keep_band=True)
                share_out(season, plan, narrowed, budget, keep_band=True)
            if self._keep_if_best():
                best_price = narrowed
        self._plan = copy_of(self._best)
        return best_price

    def _narrowest_price(self, *, keep_band: bool) -> Price:
        window = narrowest_window(self._season, self._plan, self._budget, keep_band=keep_band)
        return window.price(self._season)

    def _is_ideal(self) -> bool:
        return self._ideal is not None and self._score.provable == self._ideal.provable

    def _anneal(self, price: Price, share: float, heat: float, *, strict: bool) -> None:
        season, budget = self._season, self._budget
        wanted = SEARCH.moves_a_seat * budget.effort * season.size * len(self._plan)
        moves = int(share * min(wanted, budget.left / work_a_move(season)))
        Annealer(season, self._plan, self._rng).run(price, moves, heat, budget, strict=strict)

    def _keep_if_best(self) -> bool:
        score = self._season.score(self._plan)
        if score > self._score:
            return False
        if score == self._score and self._cost(self._plan) > self._cost(self._best):
            return False
        self._best, self._score = copy_of(self._plan), score
        return True

    def _cost(self, plan: Plan) -> float:
        return VarietyCost(self._season, plan).cost()
