"""Who may share a court, and who must share a date. None of these is ever broken."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from teamsorter_xl.core.names import name_key
from teamsorter_xl.solvers.doubles.request import SeasonPlayer

SINGLES = 2
WOMAN, MAN, EITHER = 0, 1, 2
"""In mixed doubles, the women have the even seats of a court and the men the odd ones."""

_MOST_TRIES = 2_000


class Rules:
    def __init__(
        self, players: Sequence[SeasonPlayer], index: Mapping[str, int], mixed: bool
    ) -> None:
        self.is_mixed = mixed
        kinds = {"woman": WOMAN, "man": MAN, None: EITHER}
        self.kinds = [kinds[player.plays_as] if mixed else EITHER for player in players]
        self.apart: list[set[int]] = [set() for _ in players]
        groups: dict[str, list[int]] = {}
        for own, player in enumerate(players):
            for other in {index[name_key(name)] for name in player.keep_apart} - {own}:
                self.apart[own].add(other)
                self.apart[other].add(own)
            groups.setdefault(name_key(player.group), []).append(own)
        self.groups = [members for label, members in groups.items() if label and len(members) > 1]
        self.group_of = {player: members for members in self.groups for player in members}
        self.has_apart = any(self.apart)

    def suits(self, player: int, seat: int, court: Sequence[int]) -> bool:
        """Whether they may take this seat from whoever has it."""
        if len(court) > SINGLES and self.kinds[player] not in (EITHER, seat % 2):
            return False
        enemies = self.apart[player]
        return not enemies or not any(own in enemies for n, own in enumerate(court) if n != seat)

    def most_mixed_courts(self, players: Sequence[int]) -> int:
        counts = Counter(self.kinds[player] for player in players)
        return (min(counts[WOMAN], counts[MAN]) + counts[EITHER]) // 2

    def cliques(self, players: Sequence[int]) -> set[frozenset[int]]:
        """Sets that each need a court to themselves. Every pair to keep apart is in one."""
        here, found = set(players), set()
        for one in players:
            for other in sorted(self.apart[one] & here):
                clique = {one, other}
                for third in sorted(self.apart[one] & self.apart[other] & here):
                    if clique <= self.apart[third]:
                        clique.add(third)
                found.add(frozenset(clique))
        return found

    def in_seat_order(self, court: Sequence[int]) -> list[int]:
        if not self.is_mixed or len(court) == SINGLES:
            return list(court)
        ordered = sorted(court, key=lambda player: (WOMAN, EITHER, MAN).index(self.kinds[player]))
        return [ordered[n] for n in (0, 2, 1, 3)]

    def arranged(
        self, players: Sequence[int], sizes: Sequence[int], homes: Mapping[int, int]
    ) -> list[list[int]] | None:
        """On courts of these sizes, each on their home court if it can be done."""
        courts: list[list[int]] = [[] for _ in sizes]
        hardest_first = sorted(
            players, key=lambda p: (-len(self.apart[p]), self.kinds[p] == EITHER, p not in homes)
        )

        def options(player: int) -> Iterator[int]:
            for court in sorted(range(len(sizes)), key=lambda court: court != homes.get(player)):
                there, size = courts[court], sizes[court]
                if len(there) < size and self._may_join(player, there, size):
                    yield court

        if not players:
            return []
        # Backtracking: the court of each player so far, and the options that each has left.
        chosen, untried = list[int](), [options(hardest_first[0])]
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
            untried.append(options(hardest_first[len(chosen)]))
        return None

    def _may_join(self, player: int, court: list[int], size: int) -> bool:
        kind = self.kinds[player]
        alike = sum(self.kinds[other] == kind for other in court) if kind != EITHER else 0
        return (size == SINGLES or alike < 2) and self.apart[player].isdisjoint(court)
