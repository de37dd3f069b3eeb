"""On a club night, those who are there on the same terms sit out equally often.

That comes before the season's shares, since players count the rounds that they watch tonight.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

PlayerDay = tuple[int, int]


class Evenings:
    def __init__(self, present: Iterable[tuple[int, int, int]]) -> None:
        """`present` has a day, a kind of seat and a player, for each who is there throughout."""
        peers: dict[tuple[int, int], list[PlayerDay]] = {}
        for day, kind, player in present:
            peers.setdefault((day, kind), []).append((player, day))
        self.peers: Sequence[list[PlayerDay]] = [own for own in peers.values() if len(own) > 1]

    def unevenness(self, games: Counter[PlayerDay]) -> int:
        """By how much the most and the fewest games are more than one apart, over all evenings."""
        counts = ([games[each] for each in own] for own in self.peers)
        return sum(max(max(own) - min(own) - 1, 0) for own in counts)

    def bounds(self, games: Counter[PlayerDay]) -> dict[PlayerDay, tuple[int, int]]:
        """A player above the first may give a game, and one below the second may take one."""
        found: dict[PlayerDay, tuple[int, int]] = {}
        for own in self.peers:
            fewest = min(games[each] for each in own)
            found |= dict.fromkeys(own, (fewest, fewest + 1))
        return found
