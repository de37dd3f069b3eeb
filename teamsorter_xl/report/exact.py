"""The sheets of an exact split."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from itertools import islice

from teamsorter_xl.core.arithmetic import labels_with_average, with_average, with_commas
from teamsorter_xl.core.limits import MAX_EXACT_NUMBER, MAX_LISTED_NAMES
from teamsorter_xl.core.names import BENCH
from teamsorter_xl.core.wording import counted
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.report import theme
from teamsorter_xl.report.handout import Card, handout_sheet
from teamsorter_xl.report.model import Sheet, Value
from teamsorter_xl.report.overview import Overview
from teamsorter_xl.report.team_sheets import (
    Lineup,
    PlayerRow,
    how_to_pick,
    lineups_sheet,
    teams_sheet,
)
from teamsorter_xl.report.titles import META
from teamsorter_xl.solvers.exact.result import Figure, Member, Meta, SortResult, Team
from teamsorter_xl.solvers.exact.solve import Solutions

_LONGEST_COUNT_IN_WORDS = 100


def verdict(result: SortResult, decimals: int) -> str:
    meta, gap = result.meta, result.meta.largest_spread
    bench = (
        f"; {counted(len(result.bench), 'sits', 'sit')} out, drawn by lot" if result.bench else ""
    )
    if gap is None:
        return f"These teams were drawn at random, as there are no ratings to balance{bench}."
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
    if meta.optimal:
        return f"These teams are proven to be the fairest possible: {balance}."
    return (
        f"These are the fairest teams found, but are not proven best: {balance}. "
        f"No split can get below {meta.rating_diff_lower_bound:.{decimals}f}."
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

    def sheets(
        self, estimated: Collection[str], most_lineups: int, findings: Findings
    ) -> list[Sheet]:
        teams = [*self._result.teams]
        teams += [Team(name=BENCH, members=self._result.bench)] if self._result.bench else []
        rows = {
            team.name: [self._player_row(m, team.total_rating, estimated) for m in team.members]
            for team in teams
        }
        headers = [*self._measures, "Team total"] if self._measures else []
        cards = [Card(t.name, [m.name for m in t.members if not m.is_placeholder]) for t in teams]
        return [
            teams_sheet(rows, [(header, self._format) for header in headers]),
            self._meta_sheet(findings),
            self._all_solutions(most_lineups),
            handout_sheet({"Teams": cards}),
        ]

    def _player_row(
        self, member: Member, total: float | None, estimated: Collection[str]
    ) -> PlayerRow:
        figures = [*self._ratings(member), total] if self._measures else []
        if member.is_placeholder:
            note = "Empty place, counted as a middling player" if figures else "Empty place"
            return PlayerRow(member.name, figures, note, is_placeholder=True)
        return PlayerRow(
            member.name, figures, "Given the median" if member.name in estimated else ""
        )

    def _ratings(self, member: Member) -> list[float]:
        unit = 10**self._solutions.decimals
        units = [round(rating * unit) for rating in _as_list(member.rating)]
        return [measure / unit for measure in with_average(units)]

    def _meta_sheet(self, findings: Findings) -> Sheet:
        meta, decimals = self._result.meta, self._solutions.decimals
        page = Overview(META, len(self._measures) + 1)
        page.verdict(verdict(self._result, decimals), self._detail(), findings, good=meta.optimal)
        page.heading("The figures")
        self._facts(page, meta)

        page.heading("Team by team")
        rows: list[list[Value]] = []
        for team in self._result.teams:
            by_measure = zip(*map(self._ratings, team.members), strict=True)
            totals = [round(sum(ratings), decimals) for ratings in by_measure]
            players = sum(not member.is_placeholder for member in team.members)
            rows.append([team.name, *totals, players])
        headers = [f"{measure} total" for measure in self._measures]
        formats = [*[self._format] * len(headers), "0"]
        page.table(["Team", *headers, "Players"], rows, formats)
        rated = self._result.teams if self._measures else []
        page.dot_chart({t.name: [self._ratings(m)[-1] for m in t.members] for t in rated})
        return page.notes(findings)

    def _facts(self, page: Overview, meta: Meta) -> None:
        at_least = "" if meta.solution_count_exact else " There may be more."
        page.fact("Team count", meta.team_count, "Teams made.")
        page.fact("Participant count", meta.participant_count, "Real players placed.")
        is_short = meta.participant_count % meta.team_count and not meta.placeholder_count
        if not is_short:
            page.fact(
                "Placeholder count", meta.placeholder_count, "Empty places, one a team at most."
            )
        page.fact("Members per team", meta.members_per_team, "The most that a team has.")
        page.fact("Optimal", meta.optimal, "Whether it is proven that no split is fairer.")
        page.fact(
            "Lineup count", meta.lineup_count, f"Different line-ups that are this fair.{at_least}"
        )
        if not is_short:
            page.fact(
                "Solution count", meta.solution_count, "The same, with placeholders told apart."
            )
        page.fact("Solution count exact", meta.solution_count_exact, "Whether all were counted.")
        page.run_facts(meta.seed, meta.timed_out)
        if not self._measures:
            return
        bound = meta.rating_diff_lower_bound
        page.fact(
            "Rating diff lower bound", bound, "No split has a smaller largest gap.", self._format
        )
        ends = [
            ("Min team rating", meta.min_team_rating, "The weakest team's total."),
            ("Max team rating", meta.max_team_rating, "The strongest team's total."),
            ("Rating diff", meta.rating_diff, "The gap between the two. Zero is perfectly even."),
        ]
        if len(self._measures) == 1:
            for label, figure, meaning in ends:
                page.fact(label, _as_list(figure)[0], meaning, self._format)
        else:
            page.sheet.add()
            rows: list[list[Value]] = [[label, *_as_list(figure)] for label, figure, _ in ends]
            page.table(["Team totals", *self._measures], rows, [self._format] * len(self._measures))

    def _detail(self) -> str:
        meta = self._result.meta
        sizes = f"{counted(meta.participant_count, 'player')} in {meta.team_count:,} teams."
        if not meta.optimal:
            cut = " The time limit cut the search short." if meta.timed_out else ""
            return f"{sizes}{cut} {Advice('To search further', 'time_limit').worded()}"
        if meta.solution_count_exact and meta.lineup_count == 1:
            return f"{sizes} No other line-up is as fair."
        how = "drawn at random" if self._number == self._solutions.drawn else "picked by number"
        return f"{sizes} This line-up was {how} from {self._count()} equally fair ones."

    def _count(self) -> str:
        meta = self._result.meta
        digits = Decimal(meta.lineup_count).adjusted() + 1
        if digits > _LONGEST_COUNT_IN_WORDS:
            return f"more than 10^{digits - 1}"
        return ("" if meta.solution_count_exact else "at least ") + with_commas(meta.lineup_count)

    def _all_solutions(self, most: int) -> Sheet:
        meta = self._result.meta
        most = min(most, max(1, MAX_LISTED_NAMES // meta.participant_count))
        others = (n for n in range(1, meta.lineup_count + 1) if n != self._number)
        chosen = {
            team.name: [member.name for member in team.members if not member.is_placeholder]
            for team in self._result.teams
        }
        lineups = [
            Lineup(
                number if number <= MAX_EXACT_NUMBER else "Drawn",
                chosen
                if number == self._number
                else dict(zip(chosen, self._solutions.names(number), strict=True)),
                chosen=number == self._number,
            )
            for number in (self._number, *islice(others, most - 1))
        ]
        if not meta.optimal:
            return lineups_sheet("The fairest line-up found", "It is not proven best.", lineups)
        advice = how_to_pick(None if meta.solution_count_exact else meta.seed)
        return lineups_sheet(
            f"Equally fair line-ups: showing {len(lineups):,} of {self._count()}",
            advice if meta.lineup_count > 1 else "No other was found that is as fair.",
            lineups,
        )


def _as_list(figure: Figure | None) -> list[float]:
    return [] if figure is None else figure if isinstance(figure, list) else [figure]
