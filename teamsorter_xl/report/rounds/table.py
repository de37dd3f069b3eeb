"""Make the Rounds table, read it back, and make each player's card from it."""

import re
from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.names import BENCH, name_key
from teamsorter_xl.report.tables import ResultTable
from teamsorter_xl.solvers.rounds.result import RoundsResult

ROUND, TEAM = "Round", "Team"
_PLAYER = re.compile(r"player \d+")
_MOST_TEAMMATES_NAMED, _LETTERS_A_LINE = 5, 40

RoundLineup = dict[str, list[str]]
"""A round's line-up maps each team, and any bench, to its players' names."""


class PlayerCard(NamedTuple):
    """A player's card has lines that give the player's team in each round."""

    name: str
    lines: list[str]


def rounds_table(result: RoundsResult) -> ResultTable:
    """Return the Rounds table, with a row for each team and any bench of each round."""
    rows = [
        (number, team, [member.name for member in members])
        for number, round_ in enumerate(result.rounds, start=1)
        for team, members in (*((t.name, t.members) for t in round_.teams), (BENCH, round_.bench))
        if members
    ]
    size = max(len(names) for *_, names in rows)
    headers = [ROUND, TEAM, *(f"Player {n + 1}" for n in range(size))]
    return ResultTable(
        headers, [[n, team, *names, *[None] * (size - len(names))] for n, team, names in rows]
    )


def player_columns(table: ResultTable) -> list[int]:
    """Return the indices of the columns Player 1, Player 2 and so on."""
    return [n for n, header in enumerate(table.headers) if _PLAYER.fullmatch(name_key(header))]


def lineups_in(table: ResultTable) -> dict[str, RoundLineup]:
    """Return the line-up of each round in a Rounds table, in order, by the round's number."""
    columns = [table.texts(table.headers[column]) for column in player_columns(table)]
    rounds: dict[str, RoundLineup] = {}
    for number, team, *names in zip(table.texts(ROUND), table.texts(TEAM), *columns, strict=True):
        team = BENCH if name_key(team) == name_key(BENCH) else team
        rounds.setdefault(number, {}).setdefault(team, []).extend(
            map(shareable_name, filter(None, names))
        )
    return dict(sorted(rounds.items(), key=lambda item: (len(item[0]), item[0])))


def player_cards(rounds: dict[str, RoundLineup]) -> list[PlayerCard]:
    """Return a card for each player, in order of name, with their team in every round.

    If the teams are small, the cards name the teammates too.
    """
    teams = (names for lineup in rounds.values() for team, names in lineup.items() if team != BENCH)
    are_small = max(map(len, teams), default=0) <= _MOST_TEAMMATES_NAMED + 1
    cards: dict[str, PlayerCard] = {}
    for number, lineup in rounds.items():
        for team, names in lineup.items():
            for name in names:
                mates = [other for other in names if other != name and are_small]
                card = cards.setdefault(name_key(name), PlayerCard(name, []))
                card.lines.extend(_card_lines(number, team, mates))
    return [cards[key] for key in sorted(cards)]


def _card_lines(number: str, team: str, mates: list[str]) -> Iterator[str]:
    """Yield one round's lines on a player's card: the team and any `mates`, or "sits out"."""
    yield f"Round {number}: {'sits out' if team == BENCH else team}"
    if mates and team != BENCH:
        whole = ", ".join(name.replace(" ", "\0") for name in mates)  # a name stays on one line
        for line in wrap(
            f"with {whole}", _LETTERS_A_LINE, break_long_words=False, break_on_hyphens=False
        ):
            yield "    " + line.replace("\0", " ")
