"""The cells of the sheets that follow Teams: formulas, or past a certain size their values."""

from statistics import fmean

from teamsorter_xl.report.blocks import Destination
from teamsorter_xl.report.model import Content, Formula, Sheet, Value
from teamsorter_xl.report.named_columns import NamedColumns
from teamsorter_xl.report.teams.sheets.workings import A_TEAM, TeamsWorkings
from teamsorter_xl.report.teams.standing import Standing, spread
from teamsorter_xl.report.titles import TEAMS, WORKINGS

MOST_LIVE_PLAYERS = 1_500
MOST_LIVE_FIGURES = 5_000
_MOST_NAMES_IN_A_FORMULA = 200


class Live:
    def __init__(self, standing: Standing, venue: Destination, verdict: str, detail: str) -> None:
        self.standing, self._as_sorted, board = standing, (verdict, detail), standing.board
        self.is_small = (
            max(len(standing.seats), board.players) <= MOST_LIVE_PLAYERS
            and sum(len(part.teams) * len(part.measures) for part in board.parts)
            <= MOST_LIVE_FIGURES
            and all(len(p.apart + p.wishes) <= _MOST_NAMES_IN_A_FORMULA for p in board.people)
        )
        self.has_formulas = self.is_small and venue.takes_formulas
        self._workings = TeamsWorkings(standing, venue.titles[TEAMS], venue.titles[WORKINGS])
        self._columns: NamedColumns = self._workings.columns
        if self.has_formulas:
            self._workings.fill(verdict, detail)
        else:
            self._columns.put("team_name", board.team_names)

    def sheet(self) -> Sheet:
        return self._columns.sheet()

    def team_choices(self) -> str:
        board = self.standing.board
        has_a_bench = any(person.team == board.bench for person in board.people)
        return self._columns.from_outside(f"[team_name@0:{board.bench - 2 + has_a_bench}]")

    @property
    def verdict(self) -> Content:
        return self._cell("[said@0]", self.standing.verdict(self._as_sorted[0]))

    @property
    def detail(self) -> Content:
        return self._cell("[said@1]", self.standing.detail(self._as_sorted[1]))

    def part_verdict(self, part: int) -> Content:
        return self._cell(f"[said@{part + 2}]", self.standing.part_verdict(part))

    def figures(self, part: int, measure: int) -> list[Content]:
        """Each team's, and then their gap."""
        own, start = (
            self.standing.figures[part][measure],
            self._workings.starts.get((part, measure), 0),
        )
        return [self._cell(f"[figure@{start + n}]", v) for n, v in enumerate([*own, spread(own)])]

    def strength(self, row: int) -> Content:
        return self._in_its_row(
            "strength", self.standing.strengths[self.standing.seats[row].team - 1]
        )

    def check(self, row: int) -> Content:
        return self._in_its_row("check", self.standing.check(row))

    def line(self, team: int, place: int, *, is_last: bool) -> Content:
        """Of a team on the Handout, from zero. The last tells of any who do not fit."""
        rows = self.standing.lineups[team]
        value = self.standing.label(rows[place]) if place < len(rows) else ""
        text = f'IFERROR(INDEX([label],MATCH({team * A_TEAM + place + 1},[place],0)),"")'
        if is_last:
            more = f"COUNTIF([playing],{team})-{place + 1}"
            text += f'&IF({more}>0," and "&({more})&" more","")'
        return self._cell(text, value)

    def dots(self, team: int, ratings: list[float], count: int) -> list[tuple[Content, Content]]:
        """So many of a team's ratings, evenly chosen from the weakest up, each with their mean."""
        ordered, steps, own = sorted(ratings), max(count - 1, 1), team - 1
        mean = self._cell(f"[dots_mean@{own}]", round(fmean(ordered), 6))

        def dot(place: int) -> Content:
            rank = f"[dots_before@{own}]+1+INT({place}*([dots@{own}]-1)/{steps})"
            rating = f"ROUND(SMALL([dot],{rank})-{team}*[scale@1]+[scale@0],6)"
            value = round(ordered[place * (len(ordered) - 1) // steps], 6)
            return self._cell(f"IF([dots@{own}]=0,[scale@0],{rating})", value)

        return [(dot(place), mean) for place in range(count)]

    def _cell(self, text: str, value: Value) -> Content:
        if not self.has_formulas:
            return value
        return Formula(self._columns.from_outside(text), "" if value is None else value)

    def _in_its_row(self, name: str, value: Value) -> Content:
        if not self.has_formulas:
            return value
        return Formula(self._columns.in_the_same_row(name), "" if value is None else value)
