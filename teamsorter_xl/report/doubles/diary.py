"""Each player's games, as their calendar has them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from teamsorter_xl.core.wording import capitalised, listed
from teamsorter_xl.report.documents import Appointment
from teamsorter_xl.solvers.doubles.result import Session


def appointments_of(
    names: Sequence[str], games: Iterable[Session], minutes: int
) -> dict[str, list[Appointment]]:
    """With no `names`, for all who play."""
    own = defaultdict[str, dict[dt.date, list[Session]]](dict)
    for game in games:
        for name in game.players:
            own[name].setdefault(game.date, []).append(game)
    return {n: [_appointment(day, n, minutes) for day in own[n].values()] for n in names or [*own]}


def _appointment(games: list[Session], name: str, minutes: int) -> Appointment:
    """Of rounds that have their own times, the last is as long as the others."""
    first = games[0]
    starts = sorted({dt.datetime.combine(game.date, game.time) for game in games if game.time})
    length = min([dt.timedelta(minutes=minutes), *(b - a for a, b in pairwise(starts))])
    kind = "Doubles" if len(first.players) == 4 else "Game"
    return Appointment(
        f"{first.date:%Y%m%d}",
        first.date,
        starts[0].time() if starts else None,
        starts[-1] - starts[0] + length if starts else length,
        f"{kind}, {f'{len(games)} games' if games[1:] else first.court_in_words}",
        capitalised(first.court_in_words),
        "\n".join(
            f"{_round_of(game) if games[1:] else ''}{_company(game, name)}" for game in games
        ),
    )


def _round_of(game: Session) -> str:
    when = f"Round {game.round}" if game.round or not game.time else f"{game.time:%H:%M}"
    return f"{when}, {game.court_in_words}: "


def _company(game: Session, name: str) -> str:
    own, other = game.sides if name in game.sides[0] else game.sides[::-1]
    partners = listed(player for player in own if player != name)
    said = [f"With {partners}."] if partners else []
    said.append(f"Against {listed(other)}.")
    if game.balls == name:
        said.append("You bring the balls.")
    return " ".join(said)
