"""Give teams nights that suit them, within each night's room, by bipartite matching."""

from collections.abc import Sequence

import numpy as np

from teamsorter_xl.core.arrays import Bools

NO_NIGHT = -1


def match_nights(suits: Bools, room: Sequence[int]) -> list[int]:
    """Return a suitable night for as many teams as possible, spread evenly over the nights.

    `suits` has shape (teams, nights), and `room` gives the most teams on each night. A team that
    gets no night has `NO_NIGHT`.
    """
    options = [np.flatnonzero(row).tolist() for row in suits]
    night_of, taken = [NO_NIGHT] * len(options), [0] * len(room)
    # For each night, and each other night, the teams that could move from the one to the other.
    movers: list[list[dict[int, None]]] = [[{} for _ in room] for _ in room]

    def assign(team: int, night: int) -> None:
        """Put a team on a night, and update the table of where it could move from there."""
        for option in options[team]:
            movers[night_of[team]][option].pop(team, None)
            movers[night][option][team] = None
        night_of[team] = night

    for team in sorted(range(len(options)), key=lambda team: len(options[team])):
        way_in = dict.fromkeys(options[team], team)
        reached = list(way_in)
        for night in reached:
            for other, teams in enumerate(movers[night]):
                if teams and other not in way_in:
                    way_in[other] = next(iter(teams))
                    reached.append(other)
        if free := [night for night in reached if taken[night] < room[night]]:
            night = min(free, key=taken.__getitem__)
            taken[night] += 1
            while night != NO_NIGHT:
                mover = way_in[night]
                vacated = night_of[mover]
                assign(mover, night)
                night = vacated
    return night_of
