"""What is shown of an exact split."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import islice

from teamsorter_xl.core.arithmetic import labels_with_average, with_average, with_commas
from teamsorter_xl.core.limits import MAX_EXACT_NUMBER, MAX_LISTED_NAMES
from teamsorter_xl.core.names import BENCH, name_key
from teamsorter_xl.core.wording import counted
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report import theme
from teamsorter_xl.report.blocks import Fact, Section, fact, run_facts
from teamsorter_xl.report.tables import CHECK, NOTE, TEAM_TOTAL, Table
from teamsorter_xl.report.teams import board
from teamsorter_xl.report.teams.board import NAME, TEAM, Board, Measure, Part, Person
from teamsorter_xl.report.teams.sheets.lineups import Lineup, Lineups, how_to_pick
from teamsorter_xl.report.teams.view import TeamsView
from teamsorter_xl.solvers.exact.result import Figure, Member, Meta, SortResult, Team
from teamsorter_xl.solvers.exact.solve import Solutions

_LONGEST_COUNT_IN_WORDS = 100


def has_ratings_to_balance(result: SortResult) -> bool:
    members = (member for team in result.teams for member in team.members)
    return len({tuple(_as_list(m.rating)) for m in members if not m.is_placeholder}) > 1


def verdict(result: SortResult, decimals: int) -> str:
    meta, gap = result.meta, result.meta.largest_spread
    bench = (
        f"; {counted(len(result.bench), 'sits', 'sit')} out, drawn by lot" if result.bench else ""
    )
    if gap is None:
        return f"These teams were drawn at random, as there are no ratings to balance{bench}."
    if not has_ratings_to_balance(result):
        return f"These teams were drawn at random, as their players are all rated the same{bench}."
    apart = f"{gap:.{decimals}f} apart"
    if not gap:
        balance = "every team has exactly the same total"
    else:
        balance = f"the strongest and the weakest are {apart}"
    if isinstance(meta.rating_diff, list):
        at_most = f"the strongest and the weakest are at most {apart} in any rating"
        balance = at_most if gap else f"{balance} in every rating"
    if meta.placeholder_count:
        balance += ", with each empty place counted as a middling player"
    balance += bench
    of_whom = " for those who play" if result.bench else ""
    if meta.optimal:
        return f"These teams are proven to be the fairest possible{of_whom}: {balance}."
    return (
        f"These are the fairest teams found, but are not proven best: {balance}. "
        f"No split{of_whom} can get below {meta.rating_diff_lower_bound:.{decimals}f}."
    )


class ExactReport:
    def __init__(
        self,
        solutions: Solutions,
        result: SortResult,
        number: int,
        criteria: Sequence[str],
    ) -> None:
        self._solutions, self._result, self._number = solutions, result, number
        self._measures = labels_with_average(criteria)
        self._format = theme.decimal_format(solutions.decimals)

    def view(self, estimated: Collection[str], most_lineups: int) -> tuple[Table, TeamsView]:
        meta, table = self._result.meta, self._table(estimated)
        columns = table.headers[2 : 2 + len(self._measures)]
        return table, TeamsView(
            verdict=verdict(self._result, self._solutions.decimals),
            detail=self._detail(),
            is_good=meta.optimal,
            sections=[Section(heading="The draw", facts=list(self._facts(meta)))],
            board=self._board(columns),
            formats=dict.fromkeys([*columns, TEAM_TOTAL], self._format),
            lineups=self._all_solutions(most_lineups),
        )

    @property
    def _with_the_bench(self) -> list[Team]:
        return [*self._result.teams, Team(name=BENCH, members=self._result.bench or [])]

    def _table(self, estimated: Collection[str]) -> Table:
        members = [(team.name, member) for team in self._with_the_bench for member in team.members]
        empty = "Empty place, counted as a middling player" if self._measures else "Empty place"
        notes = {m.name: empty for _, m in members if m.is_placeholder}
        notes |= dict.fromkeys(estimated, "Given the median")
        more = [*[TEAM_TOTAL] * bool(self._measures), *[NOTE] * bool(notes), CHECK]
        rows = (
            [
                team,
                m.name,
                *self._ratings(m),
                *(notes.get(m.name) if h == NOTE else None for h in more),
            ]
            for team, m in members
        )
        return Table.of([TEAM, NAME, *self._measures, *more], rows)

    def _board(self, columns: Sequence[str]) -> Board:
        people = (
            Person(name=member.name, team=number, is_placeholder=member.is_placeholder)
            for number, team in enumerate(self._with_the_bench, start=1)
            for member in team.members
        )
        sizes = [sum(not m.is_placeholder for m in team.members) for team in self._result.teams]
        measures = [
            Measure(title=f"{label} total", column=column, is_strength=True, format=self._format)
            for label, column in zip(self._measures, columns, strict=True)
        ]
        part = Part(
            teams=[board.Team(name=team.name) for team in self._result.teams],
            measures=[
                *measures,
                Measure(title="Players", who="players", least=min(sizes), most=max(sizes)),
            ],
            gap=self._result.meta.largest_spread or 0,
        )
        return Board(
            parts=[part], people=sorted(people, key=lambda p: (p.is_placeholder, name_key(p.name)))
        )

    def _ratings(self, member: Member) -> list[float]:
        unit = 10**self._solutions.decimals
        units = [round(rating * unit) for rating in _as_list(member.rating)]
        return [measure / unit for measure in with_average(units)]

    def _facts(self, meta: Meta) -> Iterator[Fact]:
        split = "split of those who play" if self._result.bench else "split"
        if has_ratings_to_balance(self._result):
            meaning = f"Whether it is proven that no {split} is fairer."
            yield fact("Proven fairest", meta.optimal, meaning)
        if self._measures and not meta.optimal:
            bound = meta.rating_diff_lower_bound
            in_all = " in every rating" if self._measures[1:] else ""
            meaning = f"No {split} is closer than this{in_all}."
            yield fact("Gap cannot be below", bound, meaning, self._format)
        label = "Equally fair line-ups" if meta.solution_count_exact else "Equally fair, at least"
        yield fact(label, meta.lineup_count, "All Solutions lists them.")
        if meta.placeholder_count:
            yield fact("Empty places", meta.placeholder_count, "One a team at most.")
        yield from run_facts(meta.seed, meta.timed_out)

    def _detail(self) -> str:
        meta = self._result.meta
        sizes = f"{counted(meta.participant_count, 'player')} in {meta.team_count:,} teams."
        if not meta.optimal:
            cut = " The search was cut short." if meta.timed_out else ""
            return f"{sizes}{cut} {Advice('To search further', 'time_limit').worded()}"
        if meta.solution_count_exact and meta.lineup_count == 1:
            return f"{sizes} No other line-up is {self._as_fair}."
        how = "drawn at random" if self._number == self._solutions.drawn else "picked by number"
        return f"{sizes} This line-up was {how} from {self._count()} equally fair ones."

    @property
    def _as_fair(self) -> str:
        """The order of the columns breaks the last tie, so a rival may be as fair as a whole."""
        return "as close in every rating" if self._measures[1:] else "as fair"

    def _count(self) -> str:
        meta = self._result.meta
        digits = Decimal(meta.lineup_count).adjusted() + 1
        if digits > _LONGEST_COUNT_IN_WORDS:
            return f"more than 10^{digits - 1}"
        return ("" if meta.solution_count_exact else "at least ") + with_commas(meta.lineup_count)

    def _all_solutions(self, most: int) -> Lineups:
        meta = self._result.meta
        most = min(most, max(1, MAX_LISTED_NAMES // meta.participant_count))
        others = (n for n in range(1, meta.lineup_count + 1) if n != self._number)
        chosen = {
            team.name: [member.name for member in team.members if not member.is_placeholder]
            for team in self._result.teams
        }

        def lineup(number: int) -> Lineup:
            shown = number if number <= MAX_EXACT_NUMBER else "Drawn"
            if number == self._number:
                return Lineup(number=shown, teams=chosen, chosen=True)
            teams = dict(zip(chosen, self._solutions.names(number), strict=True))
            return Lineup(number=shown, teams=teams)

        lineups = list(map(lineup, (self._number, *islice(others, most - 1))))
        if not meta.optimal:
            return Lineups(
                headline="The fairest line-up found",
                advice="It is not proven best.",
                lineups=lineups,
            )
        advice = how_to_pick(None if meta.solution_count_exact else meta.seed)
        return Lineups(
            headline=f"Equally fair line-ups: showing {len(lineups):,} of {self._count()}",
            advice=advice
            if meta.lineup_count > 1
            else f"No other was found that is {self._as_fair}.",
            lineups=lineups,
        )


def _as_list(figure: Figure | None) -> list[float]:
    return [] if figure is None else figure if isinstance(figure, list) else [figure]
