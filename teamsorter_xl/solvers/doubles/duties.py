"""Who brings the balls, and what each player owes."""

from collections import Counter, deque
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from teamsorter_xl.solvers.doubles.result import Session

_CENTS = 100
_MOST_LOOKED_AT = 100


def with_balls(sessions: Sequence[Session], before: Sequence[str | None]) -> list[Session]:
    """Everyone brings them to about the same part of their games. Kept games stay as they were."""
    games = Counter(name for session in sessions for name in session.players)
    bringers = [own if own in s.players else None for own, s in zip(before, sessions, strict=True)]
    duties: dict[str, list[int]] = {name: [] for name in games}
    for game, name in enumerate(bringers):
        if name:
            duties[name].append(game)
    settled = {game for game, name in enumerate(bringers) if name}

    def load(name: str) -> float:
        return (len(duties[name]) + 0.5) / games[name]

    for game in (game for game in range(len(sessions)) if game not in settled):
        # The least loaded who can be reached takes one more, and those between pass theirs on.
        way_in = dict.fromkeys(sessions[game].players, game)
        queue = deque(way_in)
        while queue and len(way_in) < _MOST_LOOKED_AT:
            for other in (own for own in duties[queue.popleft()] if own not in settled):
                new = [name for name in sessions[other].players if name not in way_in]
                way_in |= dict.fromkeys(new, other)
                queue += new
        taker: str | None = min(way_in, key=load)
        while taker:
            duties[taker].append(taken := way_in[taker])
            taker, bringers[taken] = bringers[taken], taker
            if taker:
                duties[taker].remove(taken)
    return [s.model_copy(update={"balls": own}) for s, own in zip(sessions, bringers, strict=True)]


def amounts_owed(sessions: Sequence[Session], court_cost: Decimal) -> dict[str, float]:
    """In whole cents that add up to the bill. The odd ones go to those who are nearest to one."""
    exact: dict[str, Fraction] = {}
    for session in sessions:
        for name in session.players:
            share = Fraction(court_cost) * _CENTS / len(session.players)
            exact[name] = exact.get(name, Fraction()) + share
    cents = {name: int(own) for name, own in exact.items()}
    odd = round(sum(exact.values())) - sum(cents.values())
    for name in sorted(exact, key=lambda name: (cents[name] - exact[name], name))[:odd]:
        cents[name] += 1
    return {name: own / _CENTS for name, own in cents.items()}
