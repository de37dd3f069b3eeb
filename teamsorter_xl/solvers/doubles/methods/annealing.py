"""Move players between courts: into the band, among new faces, near the target, all season long."""

from math import inf, log
from random import Random

from teamsorter_xl.core.budget import Budget
from teamsorter_xl.solvers.doubles.instance import DoublesInstance, Plan
from teamsorter_xl.solvers.doubles.methods.sharing import Price
from teamsorter_xl.solvers.doubles.methods.variety import VarietyCost
from teamsorter_xl.solvers.doubles.params import ANNEALING, COSTS

_WORK_A_MOVE, _WORK_A_SEAT = 2_000, 300
_WORK_A_PLAYER = 4
"""A large club's tallies do not fit the processor's cache."""
_NEVER_WORTH_IT = 1e12

Seat = tuple[int, int]
"""A court, by its position in the plan, and a place on it. A named tuple is slower to make."""


def work_a_move(season: DoublesInstance) -> int:
    work = _WORK_A_MOVE + _WORK_A_SEAT * season.size + _WORK_A_PLAYER * min(len(season.names), 500)
    return work * (1 + (not season.is_plain))


class Annealer:
    """A move puts one player in another's seat, and perhaps the other in one of theirs.

    No move ever breaks a rule, goes against a claim, or takes one more player if need be.
    """

    def __init__(self, season: DoublesInstance, plan: Plan, rng: Random) -> None:
        self._season, self._plan, self._rng = season, plan, rng
        self._games, self._called_on = season.games(plan), season.called_on(plan)
        self._tally, self._is_plain = VarietyCost(season, plan), season.is_plain
        self._same_date = {slot: season.days[day] for slot, day in season.day_of.items()}
        self._bounds = season.evenings.bounds(season.games_by_day(plan))

    def run(self, price: Price, moves: int, heat: float, budget: Budget, *, strict: bool) -> None:
        """Unless `strict`, fairness bends, so that the band can be reached through worse plans."""
        cooling = ANNEALING.strict_cooling if strict else ANNEALING.loose_cooling
        for stage in range(ANNEALING.stages if self._plan else 0):
            budget.spend(work_a_move(self._season) * moves / ANNEALING.stages)
            temperature = heat * cooling ** (stage / (ANNEALING.stages - 1))
            self._stage(price, moves // ANNEALING.stages, temperature, strict)

    def _stage(self, price: Price, moves: int, temperature: float, strict: bool) -> None:
        season, plan, tally, random = self._season, self._plan, self._tally, self._rng.random
        ratings, asked, courts = season.ratings, season.asked, len(plan)
        totals, total_costs, court_in = tally.totals, tally.total_costs, tally.court_in
        most_gained = ANNEALING.most_gained + 2 * COSTS.changed_seat * bool(season.planned)
        most_gained += COSTS.sitting_out_twice * (season.games_per_date > 1)
        for _ in range(moves):
            index, allowed = int(random() * courts), -temperature * log(1 - random())
            slot, players = plan[index].slot, plan[index].players
            leaver = players[seat := int(random() * len(players))]
            is_firm = slot in asked[leaver]
            pool = season.firm[slot] if is_firm else season.reserve[slot]
            taker = pool[int(random() * len(pool))]
            other = court_in[taker].get(slot)
            if other == index or random() < ANNEALING.sides_chance:
                self._try_other_sides(index, allowed)
                continue
            if other is None and (other := self._seat_in_return(taker, leaver, slot)) == index:
                continue
            rise = ratings[taker] - ratings[leaver]
            change = total_costs[index][totals[index] + rise] - total_costs[index][totals[index]]
            if other is None:
                change += tally.level_weight * (ratings[taker] ** 2 - ratings[leaver] ** 2)
                change += self._giving_away(leaver, taker, slot, price, change, strict)
            elif is_firm and (there := plan[other].slot) in asked[leaver] and there in asked[taker]:
                change += (
                    total_costs[other][totals[other] - rise] - total_costs[other][totals[other]]
                )
            else:
                continue
            if change > allowed + most_gained + tally.lead_cost[tally.leads[index]]:
                continue
            theirs = None if other is None else (other, plan[other].players.index(taker))
            if not self._is_plain and not self._keeps_the_rules((index, seat), taker, theirs):
                continue
            if season.rules.groups and self._parts_a_group((index, seat), taker, theirs):
                if theirs:
                    self._try_a_whole_group((index, seat), theirs, allowed)
            elif change + self._rest_of_the_change((index, seat), taker, theirs) <= allowed:
                self._make((index, seat), taker, theirs)

    def _seat_in_return(self, taker: int, leaver: int, slot: int) -> int | None:
        """A court of the taker's, or None to give none. The leaver's own if neither will do."""
        season, random, court_in = self._season, self._rng.random, self._tally.court_in
        own, that_date = court_in[taker], self._same_date[slot]
        there = None
        if len(that_date) > 1:
            on_date = [each for each in that_date if each in own]
            if len(on_date) >= season.games_left(taker, slot):
                there = on_date[int(random() * len(on_date))]
        if there is None:
            if not own or random() >= ANNEALING.swap_chance:
                return None
            there = list(own)[int(random() * len(own))]
        return own[there] if self._is_free(leaver, there, slot) else court_in[leaver][slot]

    def _is_free(self, player: int, slot: int, leaving: int) -> bool:
        season, own, that_date = self._season, self._tally.court_in[player], self._same_date[slot]
        if slot in own:
            return False
        had = sum(each in own for each in that_date if each != leaving) if that_date[1:] else 0
        return had < season.games_left(player, slot) and (
            not season.kept or player in season.firm[slot]
        )

    def _keeps_the_rules(self, own: Seat, taker: int, theirs: Seat | None) -> bool:
        season, (index, seat) = self._season, own
        players = self._plan[index].players
        if theirs is None:
            is_allowed = len(self._tally.court_in[taker]) < season.room.get(taker, inf)
        else:
            other, their_seat = theirs
            is_allowed = season.rules.suits(players[seat], their_seat, self._plan[other].players)
        is_allowed = is_allowed and season.rules.suits(taker, seat, players)
        return is_allowed and (not self._bounds or self._keeps_evenings_even(own, taker, theirs))

    def _keeps_evenings_even(self, own: Seat, taker: int, theirs: Seat | None) -> bool:
        court = self._plan[own[0]]
        leaver, there = court.players[own[1]], self._plan[theirs[0]].slot if theirs else None
        if there in self._same_date[court.slot]:
            return True

        def may_pass(giver: int, other: int, slot: int) -> bool:
            day = self._season.day_of[slot]
            fewest, _ = self._bounds.get((giver, day), (0, inf))
            _, most = self._bounds.get((other, day), (0, inf))
            return self._games_on(giver, slot) > fewest and self._games_on(other, slot) < most

        return may_pass(leaver, taker, court.slot) and (
            there is None or may_pass(taker, leaver, there)
        )

    def _games_on(self, player: int, slot: int) -> int:
        return sum(each in self._tally.court_in[player] for each in self._same_date[slot])

    def _parts_a_group(self, own: Seat, taker: int, theirs: Seat | None) -> bool:
        """Whether someone in a group would gain a date, or lose one."""
        court, group_of = self._plan[own[0]], self._season.rules.group_of
        leaver, there = court.players[own[1]], self._plan[theirs[0]].slot if theirs else None
        if there in self._same_date[court.slot]:
            return False

        changes = [(leaver, court.slot, 1), (taker, court.slot, 0)]
        changes += [] if there is None else [(taker, there, 1), (leaver, there, 0)]
        return any(p in group_of and self._games_on(p, slot) == had for p, slot, had in changes)

    def _try_a_whole_group(self, own: Seat, theirs: Seat, allowed: float) -> None:
        """The leaver's group changes slots with as many others, without parting any of them."""
        season, plan, tally = self._season, self._plan, self._tally
        (index, seat), (other, their_seat) = own, theirs
        group_of, here, there = season.rules.group_of, plan[index].slot, plan[other].slot
        going = group_of.get(plan[index].players[seat], [])
        first = plan[other].players[their_seat]
        coming = list(group_of.get(first, [first]))
        others = [
            p
            for p in season.firm[here]
            if there in tally.court_in[p] and p not in group_of and p != first
        ]
        coming += self._rng.sample(others, min(max(len(going) - len(coming), 0), len(others)))
        movers = [*((p, here, there) for p in going), *((p, there, here) for p in coming)]
        if (
            season.games_per_date > 1
            or len(going) != len(coming)
            or not all(
                start in tally.court_in[p]
                and {start, end} <= season.asked[p]
                and self._is_free(p, end, start)
                for p, start, end in movers
            )
        ):
            return
        change, made = 0.0, []
        for leaver, taker in zip(going, coming, strict=True):
            courts = tally.court_in[leaver][here], tally.court_in[taker][there]
            own, theirs = (
                (c, plan[c].players.index(p)) for c, p in zip(courts, (leaver, taker), strict=True)
            )
            if not self._keeps_the_rules(own, taker, theirs):
                change = inf
                break
            change += self._rest_of_the_change(own, taker, theirs)
            change -= sum(tally.total_costs[c][tally.totals[c]] for c in courts)
            self._make(own, taker, theirs)
            change += sum(tally.total_costs[c][tally.totals[c]] for c in courts)
            made.append((own, leaver, theirs))
        for back in reversed(made) if change > allowed else ():
            self._make(*back)

    def _try_other_sides(self, index: int, allowed: float) -> None:
        players, random = self._plan[index].players, self._rng.random
        half = (len(players) + 1) // 2
        one, other = int(random() * half), half + int(random() * (len(players) - half))
        if self._season.rules.is_mixed:
            other = one + half
        if self._tally.of_changing_sides(index, one, other) <= allowed:
            self._tally.change_sides(index, one, other)

    def _rest_of_the_change(self, own: Seat, taker: int, theirs: Seat | None) -> float:
        """All but the courts' totals."""
        tally, plan, ratings = self._tally, self._plan, self._season.ratings
        leaver, other = plan[own[0]].players[own[1]], theirs[0] if theirs else None
        change = tally.of_timing(leaver, own[0], other) + tally.of_timing(taker, other, own[0])
        filled = ((own, taker), (theirs, leaver)) if theirs else ((own, taker),)
        for (index, seat), player in filled:
            players, lead = plan[index].players, tally.leads[index]
            rise = ratings[player] - ratings[players[seat]]
            after = lead + (rise if 2 * seat < len(players) else -rise)
            change += (
                tally.lead_cost[after]
                - tally.lead_cost[lead]
                + tally.of_company(index, seat, player)
            )
        return change

    def _make(self, own: Seat, taker: int, theirs: Seat | None) -> None:
        season, court = self._season, self._plan[own[0]]
        leaver = court.players[own[1]]
        self._tally.reseat(*own, taker)
        if theirs:
            self._tally.reseat(*theirs, leaver)
        elif court.slot in season.asked[taker]:
            self._games[leaver] -= 1
            self._games[taker] += 1
        else:
            self._called_on = season.called_on(self._plan)

    def _giving_away(
        self, leaver: int, taker: int, slot: int, price: Price, so_far: float, strict: bool
    ) -> float:
        season, games = self._season, self._games
        if slot not in season.asked[leaver]:
            may_be_their_only_game = len(self._tally.court_in[leaver]) == 1 and season.due[leaver]
            return inf if may_be_their_only_game else 0.0
        if not season.due[taker]:
            return inf
        given_up = season.claim(leaver, games[leaver] - 1, self._called_on)
        met = season.claim(taker, games[taker], self._called_on)
        if given_up != met:
            return inf if given_up > met else -_NEVER_WORTH_IT
        if season.is_guaranteed[leaver]:
            return 0.0
        rise = price(taker, games[taker]) - price(leaver, games[leaver] - 1)
        if abs(rise) < 1e-9 or so_far < -COSTS.outside_band / 2:
            return 0.0
        if strict and so_far < COSTS.outside_band / 2:
            return _NEVER_WORTH_IT * rise
        return ANNEALING.loose_fairness * max(
            -ANNEALING.loose_price_cap, min(rise, ANNEALING.loose_price_cap)
        )
