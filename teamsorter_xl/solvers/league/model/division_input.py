"""Gather everything that the rules of one division are made from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import quote
from teamsorter_xl.solvers.league.model.divisions import Division
from teamsorter_xl.solvers.league.model.genders import gender_of, plural_of
from teamsorter_xl.solvers.league.model.players import Player
from teamsorter_xl.solvers.league.request import LeagueRequest, Quota

GENDER = "Gender"


@dataclass(frozen=True)
class DivisionInput:
    """This is what the functions in `entries.py` read in order to make a division's rules."""

    request: LeagueRequest
    """The request has its nights and game dates filled in."""
    division: Division
    players: Sequence[Player]
    """These are the players who are not on the bench."""
    gender_words: Mapping[str, str]
    room_per_night: Sequence[int]
    holds_current_teams: bool = True
    empty_place: float = 0

    @property
    def teams(self) -> int:
        """Return the number of teams in the division."""
        return len(self.division.team_names)

    @cached_property
    def is_rated(self) -> bool:
        """Return whether any player has a rating."""
        return any(player.given.rating for player in self.players)

    def players_where(self, test: Callable[[Player], object]) -> frozenset[int]:
        """Return the positions of the players who pass the test."""
        return frozenset(index for index, player in enumerate(self.players) if test(player))

    def players_in_quota(self, quota: Quota) -> frozenset[int]:
        """Return the positions of the players who give the answer that a quota counts."""
        column, answer = name_key(quota.column), name_key(quota.answer)
        if column == name_key(GENDER):
            return self.players_where(lambda player: player.gender == gender_of(answer))

        def gives_the_answer(player: Player) -> bool:
            """Return whether the player gives the quota's answer in the quota's column."""
            given = [*player.given.spread.items()]
            given += [
                (key, value) for key, values in player.given.answers.items() for value in values
            ]
            return any((name_key(key), name_key(value)) == (column, answer) for key, value in given)

        return self.players_where(gives_the_answer)

    def plural_for(self, column: str, answer: str) -> str:
        """Return a plural for the players who give an answer in a column, such as "girls"."""
        if name_key(column) == name_key(GENDER):
            return plural_of(self.gender_words.get(gender_of(answer), answer))
        return f"players with {column} {quote(answer)}"
