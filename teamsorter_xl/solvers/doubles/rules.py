"""Decide who may share a court, and who must share a date. These rules are never broken."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from teamsorter_xl.core.names import name_key
from teamsorter_xl.solvers.doubles.request import SeasonPlayer

SINGLES = 2
"""A singles court has this many players."""
WOMAN, MAN, EITHER = 0, 1, 2
"""In mixed doubles, the women have the even seats of a court and the men the odd ones."""

_MOST_TRIES = 2_000


class CourtRules:
    """A season's hard rules: mixed doubles, keep-aparts and groups."""

    def __init__(
        self, players: Sequence[SeasonPlayer], index: Mapping[str, int], mixed: bool
    ) -> None:
        self.is_mixed = mixed
        kinds = {"woman": WOMAN, "man": MAN, None: EITHER}
        self.kinds = [kinds[player.plays_as] if mixed else EITHER for player in players]
        """Each player can take the seat of a `WOMAN`, of a `MAN` or of `EITHER`."""
        self.apart: list[set[int]] = [set() for _ in players]
        """Each player has a set of players with whom they never share a court."""
        groups: dict[str, list[int]] = {}
        for number, player in enumerate(players):
            for other in {index[name_key(name)] for name in player.keep_apart} - {number}:
                self.apart[number].add(other)
                self.apart[other].add(number)
            groups.setdefault(name_key(player.group), []).append(number)
        self.groups = [members for label, members in groups.items() if label and len(members) > 1]
        self.group_of = {player: members for members in self.groups for player in members}
        self.has_apart = any(self.apart)

    def may_take_seat(self, player: int, seat: int, court: Sequence[int]) -> bool:
        """Return whether the rules let a player replace whoever has this seat on the court."""
        if len(court) > SINGLES and self.kinds[player] not in (EITHER, seat % 2):
            return False
        kept_apart = self.apart[player]
        return not kept_apart or not any(
            other in kept_apart for n, other in enumerate(court) if n != seat
        )

    def most_mixed_courts(self, players: Sequence[int]) -> int:
        """Return the most courts of mixed doubles that these players could fill."""
        counts = Counter(self.kinds[player] for player in players)
        return (min(counts[WOMAN], counts[MAN]) + counts[EITHER]) // 2

    def cliques(self, players: Sequence[int]) -> set[frozenset[int]]:
        """Return sets of these players in which every two must be kept apart.

        Each member of a set needs a different court. Every pair to keep apart is in some set.
        """
        present, cliques = set(players), set()
        for one in players:
            for other in sorted(self.apart[one] & present):
                clique = {one, other}
                for third in sorted(self.apart[one] & self.apart[other] & present):
                    if clique <= self.apart[third]:
                        clique.add(third)
                cliques.add(frozenset(clique))
        return cliques

    def in_seat_order(self, court: Sequence[int]) -> list[int]:
        """Return a court's players, ordered in mixed doubles so that women have the even seats."""
        if not self.is_mixed or len(court) == SINGLES:
            return list(court)
        ordered = sorted(court, key=lambda player: (WOMAN, EITHER, MAN).index(self.kinds[player]))
        return [ordered[n] for n in (0, 2, 1, 3)]

    def assign_courts(
        self, players: Sequence[int], sizes: Sequence[int], homes: Mapping[int, int]
    ) -> list[list[int]] | None:
        """Divide the players among courts of the given sizes, and return each court's players.

        Each player goes on their court in `homes` where possible. Return None if a limited search
        finds no way that keeps the rules.
        """
        courts: list[list[int]] = [[] for _ in sizes]
        hardest_first = sorted(
            players, key=lambda p: (-len(self.apart[p]), self.kinds[p] == EITHER, p not in homes)
        )

        def open_courts(player: int) -> Iterator[int]:
            """Yield each court that the player may join, their home court first."""
            for court in sorted(range(len(sizes)), key=lambda court: court != homes.get(player)):
                seated, size = courts[court], sizes[court]
                if len(seated) < size and self._may_join(player, seated, size):
                    yield court

        if not players:
            return []
        # Backtrack, keeping each placed player's court and the courts that they have not tried.
        chosen, untried = list[int](), [open_courts(hardest_first[0])]
        for _ in range(len(players) + _MOST_TRIES):
            if (court := next(untried[-1], None)) is None:
                if not chosen:
                    break
                untried.pop()
                courts[chosen.pop()].pop()
                continue
            courts[court].append(hardest_first[len(chosen)])
            chosen.append(court)
            if len(chosen) == len(players):
                return list(map(self.in_seat_order, courts))
            untried.append(open_courts(hardest_first[len(chosen)]))
        return None

    def _may_join(self, player: int, court: list[int], size: int) -> bool:
        """Return whether the rules let a player join a partly filled court of this size."""
        kind = self.kinds[player]
        same_kind = sum(self.kinds[other] == kind for other in court) if kind != EITHER else 0
        return (size == SINGLES or same_kind < 2) and self.apart[player].isdisjoint(court)
