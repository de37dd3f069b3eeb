"""Make players who attend a club night on the same terms sit out equally often.

This outranks fairness over the season, because players count the rounds that they watch tonight.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

PlayerDay = tuple[int, int]


class Evenings:
    """The sets of players who should get equally many games on an evening.

    Such players are called peers. They are there for the whole evening, and can take the same kind
    of seat.
    """

    def __init__(self, present: Iterable[tuple[int, int, int]]) -> None:
        """Group the players into peers.

        `present` has a (day, kind of seat, player) for each player who is there all evening.
        """
        peers: dict[tuple[int, int], list[PlayerDay]] = {}
        for day, kind, player in present:
            peers.setdefault((day, kind), []).append((player, day))
        self.peers: Sequence[list[PlayerDay]] = [
            group for group in peers.values() if len(group) > 1
        ]

    def unevenness(self, games: Counter[PlayerDay]) -> int:
        """Return how unevenly games are shared among those who attend on the same terms.

        Each such set of players, on each evening, adds its most games minus its fewest, less the
        one game that is allowed.
        """
        counts = ([games[peer] for peer in group] for group in self.peers)
        return sum(max(max(group_games) - min(group_games) - 1, 0) for group_games in counts)

    def bounds(self, games: Counter[PlayerDay]) -> dict[PlayerDay, tuple[int, int]]:
        """Return, by (player, day), the fewest games that any of their peers has, and one more.

        Peers attend an evening on the same terms. A player above the first number may give up a
        game, and one below the second may take one.
        """
        bounds: dict[PlayerDay, tuple[int, int]] = {}
        for group in self.peers:
            fewest = min(games[peer] for peer in group)
            bounds |= dict.fromkeys(group, (fewest, fewest + 1))
        return bounds
