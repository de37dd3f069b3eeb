"""Keep each family's label in a list's copy the same from one import to the next.

A copy has labels such as `Family 3` in place of parents' addresses. Each reading numbers them down
the list, so one row more or less would otherwise seem to change every family below it.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from itertools import count

from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.reading.league.families import FAMILY_LABEL, family_label
from teamsorter_xl.season.lists.player_list import PlayerList


def relabel_families(
    copy: PlayerList, earlier: PlayerList, typed: Container[tuple[int, str]]
) -> Iterator[tuple[int, str, str]]:
    """Yield the player, column key and label for each cell of `copy` that needs another label.

    A family takes the label that most of its players had in the `earlier` copy, and a new family
    takes an unused one. The cells in `typed` are the organiser's, and stay as they are.
    """
    for key in copy.headers.keys() & earlier.headers.keys():
        families = defaultdict[str, list[int]](list)
        for player, cells in copy.cells.items():
            if (player, key) not in typed and (label := text_of(cells.get(key))):
                families[label].append(player)
        if not all(map(FAMILY_LABEL.fullmatch, families)):
            continue
        were = {player: text_of(cells.get(key)) for player, cells in earlier.cells.items()}
        for label, lasting in _lasting_labels(families, were).items():
            if lasting != label:
                yield from ((player, key, lasting) for player in families[label])


def _lasting_labels(families: dict[str, list[int]], were: dict[int, str]) -> dict[str, str]:
    """Return the label that each family is to have, given the label that each player had."""
    votes = Counter(
        (label, were[player])
        for label, players in families.items()
        for player in players
        if FAMILY_LABEL.fullmatch(were.get(player, ""))
    )
    lasting, taken = dict[str, str](), set[str]()
    for (label, old), _ in votes.most_common():
        if label not in lasting and old not in taken:
            lasting[label] = old
            taken.add(old)
    in_use = set(were.values())
    unused = (label for label in map(family_label, count(1)) if label not in in_use)
    return {label: lasting.get(label) or next(unused) for label in families}
