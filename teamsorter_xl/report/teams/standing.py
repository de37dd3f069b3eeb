"""The teams as a Teams sheet has them now. `sheets/workings.py` says the same in formulas."""

from collections import Counter, defaultdict
from functools import cached_property
from math import fsum
from typing import NamedTuple

from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import fixed
from teamsorter_xl.report.overview import BY_HAND, to_look_at
from teamsorter_xl.report.tables import ResultTable
from teamsorter_xl.report.teams.scorecard import NAME, TEAM, Measure, Scorecard, SortedPlayer

NO_SUCH_TEAM, STRANGER, TWICE = "No such team. ", "Added by hand. ", "Listed twice. "
SPLIT, NOT_APART, ELSEWHERE = "Group is split. ", "Breaks a keep-apart. ", "Wrong division. "
NOT_AS_PINNED, WRONG_NIGHT = "Pinned elsewhere. ", "Cannot make this team's night. "
TOO_FEW, TOO_MANY, ALONE = " has too few ", " has too many ", " has just one of the "
ALL_HOLD = "No group is split, and no rule is broken. "
UNCHECKED = "Groups and rules are not checked until the teams are next updated. "
MORE, TO_LOOK_AT = "And more. ", " to look at."
TROUBLES_SHOWN = 3
"""Of the players', and as many of the teams'."""
SAME_GAP = 1e-6


class TeamsRow(NamedTuple):
    """A row of the sheet. Zero stands for a team or a person that is not known."""

    name: str
    team: int
    person: int


class Standing:
    def __init__(self, board: Scorecard, table: ResultTable) -> None:
        self.board, self.table = board, table
        teams = {name_key(name): n for n, name in enumerate(board.team_names, start=1)}
        people = {name_key(person.name): n for n, person in enumerate(board.people, start=1)}
        self.seats = [
            TeamsRow(name, teams.get(name_key(team), 0), people.get(name_key(name), 0))
            for team, name in zip(table.texts(TEAM), table.texts(NAME), strict=True)
        ]
        first_rows = {seat.person: row for row, seat in reversed(list(enumerate(self.seats)))}
        self.rows_of = [first_rows.get(n) for n in range(1, len(board.people) + 1)]
        self.teams_of = [0 if row is None else self.seats[row].team for row in self.rows_of]
        """For each person."""
        self.figures = [
            [self._figures(measure, numbers) for measure in part.measures]
            for part, numbers in zip(board.parts, board.numbers, strict=True)
        ]
        """By part, measure and team."""

    def numbers_under(self, header: str) -> list[float | None]:
        values = self.table.values(header)
        return [
            v if isinstance(v, int | float) and not isinstance(v, bool) else None for v in values
        ]

    def by_team(self, header: str) -> dict[int, list[float]]:
        found = defaultdict(list)
        for seat, number in zip(self.seats, self.numbers_under(header), strict=True):
            if number is not None:
                found[seat.team].append(number)
        return found

    @cached_property
    def lineups(self) -> dict[int, list[int]]:
        """The rows of each team's real players, in an order that gives no rating away."""
        found, seats, players = defaultdict(list), self.seats, self.board.players
        for row in sorted(range(len(seats)), key=lambda row: seats[row].person or players + 1):
            if seats[row].person <= players:
                found[seats[row].team].append(row)
        return found

    def label(self, row: int) -> str:
        name, _, person = self.seats[row]
        return self.board.people[person - 1].label if person else name

    def gap(self, part: int) -> float:
        pairs = zip(self.board.parts[part].measures, self.figures[part], strict=True)
        return max((spread(own) for measure, own in pairs if measure.is_strength), default=0)

    @cached_property
    def strengths(self) -> list[float | None]:
        """Of each team, and then of the bench."""
        found: list[float | None] = []
        for part, figures in zip(self.board.parts, self.figures, strict=True):
            own = part.strength
            found += figures[part.measures.index(own)] if own else [None] * len(part.teams)
        return [*found, None]

    @cached_property
    def is_changed(self) -> bool:
        return (
            self.teams_of != [person.team for person in self.board.people]
            or len(self.seats) != len(self.board.people)
            or any(abs(self.gap(n) - p.gap) > SAME_GAP for n, p in enumerate(self.board.parts))
        )

    def is_part_changed(self, part: int) -> bool:
        teams, people = self.board.numbers[part], self.board.people
        return (
            any(
                p.part == part and p.team != now
                for p, now in zip(people, self.teams_of, strict=True)
            )
            or sum(seat.team in teams for seat in self.seats) != self.board.seats_in(part)
            or abs(self.gap(part) - self.board.parts[part].gap) > SAME_GAP
        )

    def part_verdict(self, part: int) -> str:
        if self.is_part_changed(part):
            return self.gap_sentence(range(part, part + 1))
        return self.board.parts[part].verdict

    @cached_property
    def person_troubles(self) -> list[str]:
        teams_of_group = defaultdict(set)
        for person, team in zip(self.board.people, self.teams_of, strict=True):
            teams_of_group[person.group].update([team] if team else [])
        return [
            SPLIT * bool(team and person.group and len(teams_of_group[person.group]) > 1)
            + (self._breaches(person, team) if 0 < team < self.board.bench else "")
            for person, team in zip(self.board.people, self.teams_of, strict=True)
        ]

    def check(self, row: int) -> str:
        _, team, person = self.seats[row]
        if not person:
            return NO_SUCH_TEAM * (not team) + STRANGER
        own = self.person_troubles[person - 1] if self.rows_of[person - 1] == row else TWICE
        return NO_SUCH_TEAM * (not team) + own

    def team_trouble(self, part: int, measure: int, team: int) -> str:
        own, figure = self.board.parts[part].measures[measure], self.figures[part][measure][team]
        if not own.who or figure is None:
            return ""
        is_over = own.most is not None and figure > own.most
        is_alone = own.never_alone and figure == 1
        what = TOO_FEW if figure < own.least else TOO_MANY if is_over else ALONE * is_alone
        return what and f"{self.board.parts[part].teams[team].name}{what}{own.who}. "

    def wishes_met(self, person: int) -> int:
        team = self.teams_of[person]
        met = (self.teams_of[other - 1] == team for other in self.board.people[person].wishes)
        return sum(met) * (0 < team < self.board.bench)

    @cached_property
    def troubles(self) -> tuple[list[str], list[str]]:
        """The players', and the teams'."""
        checks = ((seat.name, self.check(row)) for row, seat in enumerate(self.seats))
        of_teams = (
            self.team_trouble(part, measure, team)
            for is_a_rule in (True, False)
            for part, figures in enumerate(self.figures)
            for measure, own in enumerate(figures)
            if self.board.parts[part].measures[measure].is_a_rule == is_a_rule
            for team in range(len(own))
        )
        return [f"{name}: {check}" for name, check in checks if check], list(filter(None, of_teams))

    def gap_sentence(self, parts: range) -> str:
        if (
            strength := self.board.parts[parts[0]].strength
            if len(parts) == 1
            else self.board.strength
        ) is None:
            return f"{BY_HAND}."
        now, was = max(map(self.gap, parts)), max(self.board.parts[part].gap for part in parts)
        return f"{BY_HAND}: {what_is_evened(strength)} {fixed(now)} apart, were {fixed(was)}."

    def verdict(self, as_sorted: str) -> str:
        if not self.is_changed:
            return as_sorted
        count = sum(map(len, self.troubles))
        return self.gap_sentence(range(len(self.board.parts))) + to_look_at(count)

    @property
    def if_no_trouble(self) -> str:
        return ALL_HOLD if self.board.has_the_rules else UNCHECKED

    def detail(self, as_sorted: str) -> str:
        if not self.is_changed:
            return as_sorted
        shown = "".join(text for own in self.troubles for text in own[:TROUBLES_SHOWN])
        shown = shown or self.if_no_trouble
        more = MORE * any(own[TROUBLES_SHOWN:] for own in self.troubles)
        met = sum(map(self.wishes_met, range(len(self.board.people))))
        before = wishes_met_as_sorted(self.board)
        return shown + more + ("" if before is None else f"Requests met: {met}, were {before}.")

    def _breaches(self, person: SortedPlayer, team: int) -> str:
        return (
            NOT_APART * any(self.teams_of[other - 1] == team for other in person.apart)
            + ELSEWHERE * (team not in self.board.numbers[person.part])
            + NOT_AS_PINNED * (team in person.pinned_off)
            + WRONG_NIGHT * (team in person.night_off)
        )

    @cached_property
    def _tagged(self) -> Counter[tuple[int, int]]:
        pairs = zip(self.board.people, self.teams_of, strict=True)
        return Counter((team, tag) for person, team in pairs for tag in person.tags)

    def _figures(self, measure: Measure, teams: range) -> list[float | None]:
        if measure.tag is not None:
            return [self._tagged[team, measure.tag] for team in teams]
        if not (measure.column or measure.trait):
            return [len(self.lineups[team]) for team in teams]
        values = self.by_team(measure.column) if measure.column else defaultdict(list)
        for person, team in zip(self.board.people, self.teams_of, strict=True):
            if measure.trait in person.traits:
                values[team].append(person.traits[measure.trait])
        if not measure.is_average:
            return [round(fsum(values[team]), 9) for team in teams]
        return [round(fsum(own) / len(own), 9) if (own := values[t]) else None for t in teams]


def spread(figures: list[float | None]) -> float:
    known = [figure for figure in figures if figure is not None]
    return round(max(known) - min(known), 8) if known else 0


def what_is_evened(strength: Measure) -> str:
    return "averages" if strength.is_average else "totals"


def wishes_met_as_sorted(board: Scorecard) -> int | None:
    met = [
        person.team == board.people[other - 1].team != board.bench
        for person in board.people
        for other in person.wishes
    ]
    return sum(met) if met else None
