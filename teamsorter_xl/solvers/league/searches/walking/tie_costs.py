"""Price a walk's moves by whom they bring together and whom they part."""

import numpy as np

from teamsorter_xl.core.arrays import Ints
from teamsorter_xl.solvers.league.params import WALK, WalkPrices
from teamsorter_xl.solvers.league.rules.rule import company_by_unit
from teamsorter_xl.solvers.league.searches.walking.neighbourhood import Neighbourhood
from teamsorter_xl.solvers.league.searches.walking.total_costs import PLAYER

CLOSED = 2**55
"""This is the cost of a move that must not be made."""
_COMPANY_PRICE = 1_000 * PLAYER


class TieCosts:
    """These costs are for the ties between units: company, rivals and friends.

    `costs` has shape (teams, units). A unit's move changes the whole cost by the difference between
    two of its entries.
    """

    def __init__(self, part: Neighbourhood, prices: WalkPrices) -> None:
        self._part, start = part, part.start
        self._rival_price = prices.rivals * PLAYER
        self._friend_price = prices.parted_friends * PLAYER
        self.team_of: list[int] = start.tolist()
        self.costs: Ints = CLOSED * np.ascontiguousarray(part.is_closed.T, np.int64)
        self._rows = [row.data for row in self.costs]  # One entry at a time, these are quicker.

        self._company = [*part.required_company, *part.needed_company]
        self._company_prices = [_COMPANY_PRICE] * len(self._company)
        self._company_with = company_by_unit(self._company, len(start))
        self.lacking: set[int] = set()
        """These are the positions of the company that is lacking. The required comes first."""
        for number in range(len(self._company)):
            self._add_company(number, _COMPANY_PRICE)

        self._rival_prices = [dict.fromkeys(others, 0) for others in part.rivals]
        self._rival_pairs = [
            (a, b) for a, rivals in enumerate(part.rivals) for b in rivals if a < b
        ]
        for pair in self._rival_pairs:
            self._add_rivals(*pair, self._rival_price)
        self._rivals_together = {(a, b) for a, b in self._rival_pairs if start[a] == start[b]}

        self.parted_friends = 0
        for unit, friends in enumerate(part.friends):
            for friend, pairs in friends.items():
                self._rows[self.team_of[friend]][unit] -= pairs * self._friend_price
                self.parted_friends += pairs * (unit < friend and start[unit] != start[friend])

    @property
    def keeps_the_rules(self) -> bool:
        """Return whether all rivals are apart, and no unit lacks its required company."""
        required = len(self._part.required_company)
        return not self._rivals_together and min(self.lacking, default=required) >= required

    def move(self, unit: int, new: int) -> None:
        """Put a unit on another team, and update the costs of all who are tied to it."""
        team_of, prices = self.team_of, self._company_prices
        old, left, joined = team_of[unit], self._rows[team_of[unit]], self._rows[new]
        for number in self._company_with[unit]:
            self._add_company(number, -prices[number])
        team_of[unit] = new
        for number in self._company_with[unit]:
            self._add_company(number, prices[number])
        for rival, price in self._rival_prices[unit].items():
            left[rival] -= price
            joined[rival] += price
            together = self._rivals_together
            (together.add if team_of[rival] == new else together.discard)(
                (min(unit, rival), max(unit, rival))
            )
        for friend, pairs in self._part.friends[unit].items():
            left[friend] += pairs * self._friend_price
            joined[friend] -= pairs * self._friend_price
            self.parted_friends += pairs * ((team_of[friend] == old) - (team_of[friend] == new))

    def raise_prices(self, *, of_needs: bool) -> None:
        """Make rivals on one team dearer, and lacking company that is required or `of_needs`."""
        for number in list(self.lacking):
            if of_needs or number < len(self._part.required_company):
                self._reprice_company(number, _COMPANY_PRICE)
        for pair in self._rivals_together:
            self._add_rivals(*pair, self._rival_price)

    def fade_prices(self) -> None:
        """Take back part of what the rises have added to the prices."""
        for number, price in enumerate(self._company_prices):
            if price > _COMPANY_PRICE:
                self._reprice_company(number, _fading(price - _COMPANY_PRICE))
        for one, other in self._rival_pairs:
            self._add_rivals(
                one, other, _fading(self._rival_prices[one][other] - self._rival_price)
            )

    def _reprice_company(self, number: int, change: int) -> None:
        """Change the price of one unit's company."""
        self._company_prices[number] += change
        self._add_company(number, change)

    def _add_company(self, number: int, price: int) -> None:
        """Reward each unit on each team where it would give an asker company, and note a lack."""
        (asker, others), rows, team_of = self._company[number], self._rows, self.team_of
        home, teams = team_of[asker], [team_of[other] for other in others]
        for team in set(teams):
            rows[team][asker] -= price
        if home not in teams:
            self.lacking.add(number)
            for other in others:
                rows[home][other] -= price
        else:
            self.lacking.discard(number)
            if teams.count(home) == 1:
                rows[home][others[teams.index(home)]] -= price

    def _add_rivals(self, one: int, other: int, price: int) -> None:
        """Add to the price of two rivals being on one team."""
        for unit, rival in ((one, other), (other, one)):
            self._rival_prices[unit][rival] += price
            self._rows[self.team_of[rival]][unit] += price


def _fading(risen: int) -> int:
    """Return the change in a price when it fades, given how far it has risen."""
    return risen * WALK.tie_percent // 100 - risen
