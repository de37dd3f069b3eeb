"""The sheets of a doubles season."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Self

from teamsorter_xl.core.wording import counted, day_of_month, listed
from teamsorter_xl.reading.cells.grid import text_of
from teamsorter_xl.report import theme
from teamsorter_xl.report.blocks import Figure, Figures, Section, Venue, View, fact, run_facts
from teamsorter_xl.report.model import (
    Area,
    Chart,
    Sheet,
    Styled,
    Value,
    text_height,
    value_of,
)
from teamsorter_xl.report.overview import Overview
from teamsorter_xl.report.record import Record
from teamsorter_xl.report.tables import NOTE, Table
from teamsorter_xl.report.titles import PLAYERS, SCHEDULE, SEASON_META
from teamsorter_xl.solvers.season.instance import moment
from teamsorter_xl.solvers.season.request import EarlierSession
from teamsorter_xl.solvers.season.result import EmptyCourt, SeasonResult, Session

_DATE, _SHARE = "ddd d mmm yyyy", "0%"
_OUTSIDE = "Outside the band."
_FIGURES = (
    ("Courts filled", "courts_filled", "#,##0"),
    ("Players without a game", "players_without_a_game", "#,##0"),
    ("Guaranteed dates missed", "guarantees_missed", "#,##0"),
    ("Courts outside the band", "courts_outside_band", "#,##0"),
    ("Lowest utilisation", "lowest_utilisation", "0.0%"),
    ("Highest utilisation", "highest_utilisation", "0.0%"),
    ("Gap in utilisation", "utilisation_gap", "0.0%"),
    ("Mean distance from target", "mean_distance_from_target", "0.00"),
    ("Repeated partners", "repeated_partners", "#,##0"),
    ("Repeated opponents", "repeated_opponents", "#,##0"),
)


def verdict(result: SeasonResult) -> str:
    """Whatever fell short comes first, and then nothing is praised."""
    meta, shortfalls = result.meta, _shortfalls(result)
    parts = [*shortfalls, f"{meta.courts_filled:,} of {counted(meta.court_count, 'court')} filled"]
    if meta.guaranteed_count and not meta.guarantees_missed:
        parts.append("every guarantee kept")
    if meta.utilisation_gap is not None:
        shares = dict.fromkeys(
            f"{s:.0%}" for s in (meta.lowest_utilisation, meta.highest_utilisation)
        )
        parts.append(f"regular players get {' to '.join(shares)} of what they asked for")
    kept = sum(bool(session.kept) for session in result.sessions)
    if kept and kept == len(result.sessions):
        start = "Your schedule, as kept"
    elif meta.method == "published":
        start = "This schedule follows the published method"
    elif shortfalls:
        start = "Check this schedule"
    elif kept:
        how = "as fairly as the rules allow" if meta.optimal else "as fairly as the search could"
        start = f"With {counted(kept, 'game')} kept, the rest are shared {how}"
    elif meta.optimal:
        start = "Games are shared as fairly as the rules allow"
    else:
        start = "This is the fairest schedule found"
    return f"{start}: {'; '.join(parts)}."


def _shortfalls(result: SeasonResult) -> list[str]:
    meta, found = result.meta, []
    if left_out := [p.name for p in result.players if p.requested and not p.dates]:
        found.append(f"no game for {listed(left_out)}")
    if meta.guarantees_missed:
        found.append(f"{counted(meta.guarantees_missed, 'guaranteed date')} missed")
    if outside := _outside_the_band(result):
        found.append(f"{counted(len(outside), 'court')} outside the band")
    return found


def _outside_the_band(result: SeasonResult) -> list[Session]:
    return [session for session in result.sessions if session.in_band is False and not session.kept]


def warnings(result: SeasonResult) -> Iterator[str]:
    meta = result.meta
    if meta.band and meta.band_is_centred:
        yield (
            f"The club's ratings are far from the usual target, so courts aim for {meta.target:g} "
            f"and the band is {meta.band[0]:g} to {meta.band[1]:g}."
        )
    if outside := _outside_the_band(result):
        courts = (f"{day_of_month(s.date)} court {s.court} ({s.total:g})" for s in outside)
        yield f"Outside the band: {listed(courts, most=12)}."
    if idle := [p.name for p in result.players if not p.requested and not p.dates]:
        yield f"No game, as they have no date marked yes: {listed(idle, most=30)}."
    if short := [player for player in result.players if player.missed_dates]:
        who = (
            f"{p.name} ({listed(map(day_of_month, p.missed_dates or ()), most=4)})" for p in short
        )
        yield f"Guaranteed, but missing a date: {listed(who, most=8)}. Players says why."


class SeasonView(View):
    players: list[list[Figure]] = []  # noqa: RUF012
    """The rows of the Players sheet."""

    @classmethod
    def from_table(cls, record: Record) -> Self:
        return cls(
            verdict="This schedule is as an earlier version of Team Sorter left it.",
            detail=record.verdict and f"It said: {record.verdict}",
            sections=[Section(heading="The draw", facts=run_facts(record.seed))],
        )

    def sheets(self, table: Table, venue: Venue) -> list[Sheet]:
        page = Overview(SEASON_META, self)
        page.verdict(self.verdict, self.detail)
        page.changes()
        return [_schedule_sheet(table), _players_sheet(self.players), page.finished()]


def season_view(result: SeasonResult, size: int) -> tuple[Table, SeasonView]:
    meta = result.meta
    detail = [
        f"{counted(meta.participant_count, 'player')} in {counted(meta.slot_count, 'slot')}.",
        f"Those who asked for {meta.guaranteed_up_to:,} or fewer are guaranteed: "
        f"{counted(meta.guaranteed_count, 'player')}.",
        "Utilisation is games given out of slots asked for.",
    ]
    shortfalls = _shortfalls(result)
    if shortfalls and meta.optimal:
        detail.append("With this availability, no schedule does better.")
    if meta.timed_out:
        detail.append("The time limit cut the search short.")
    is_searched = meta.method == "best" and not all(session.kept for session in result.sessions)
    return _table(result, size), SeasonView(
        verdict=verdict(result),
        detail=" ".join(detail),
        is_good=is_searched and not (shortfalls or meta.timed_out),
        sections=_sections(result),
        players=[
            [
                *(p.name, p.utilisation, p.requested, p.assigned, "Yes" if p.guaranteed else "No"),
                *(", ".join(map(day_of_month, p.dates)), p.reason),
            ]
            for p in result.players
        ],
    )


def changes_in_games(earlier: Sequence[EarlierSession], result: SeasonResult) -> list[str]:
    """A line for each player whose dates or times are not what they were."""
    games: defaultdict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    order = {}
    both: tuple[Sequence[EarlierSession | Session], ...] = earlier, result.sessions
    for side, sessions in enumerate(both):
        for each in sessions:
            when = day_of_month(each.date) + (f" {each.time:%H:%M}" if each.time else "")
            order[when] = moment(each.date, each.time)
            for name in each.players:
                games[name][side].add(when)
    lines = []
    for name, (before, after) in sorted(games.items()):
        parts = (("no longer plays", before - after), ("now plays", after - before))
        said = [
            f"{verb} on {listed(sorted(own, key=order.__getitem__))}" for verb, own in parts if own
        ]
        lines += [f"{name} {', and '.join(said)}."] * bool(said)
    return lines


def _table(result: SeasonResult, size: int) -> Table:
    size = max([size, *(len(session.players) for session in result.sessions)])
    half, side = (size + 1) // 2, "Pair" if size == 4 else "Side"
    seats = [f"{side} {1 + (n >= half)}{chr(ord('a') + n % half)}" for n in range(size)]
    totals = [] if result.meta.target is None else ["Total"]
    courts: list[Session | EmptyCourt] = [*result.sessions, *result.empty_courts]
    courts.sort(key=lambda court: (moment(court.date, court.time), court.court))

    def row(court: Session | EmptyCourt) -> list[Value]:
        when: list[Value] = [court.date, court.time and f"{court.time:%H:%M}", court.court]
        if isinstance(court, EmptyCourt):
            return [*when, *[None] * (size + len(totals) + 1), f"Empty. {court.reason}"]
        notes = ["Kept."] * bool(court.kept) + [_OUTSIDE] * (court.in_band is False)
        notes += [f"{name} plays if need be." for name in court.if_need_be or ()]
        return [
            *(*when, *court.players, *[None] * (size - len(court.players))),
            *(court.total for _ in totals),
            *(", ".join(court.substitutes) or None, " ".join(notes) or None),
        ]

    return Table.of(
        ["Date", "Time", "Court", *seats, *totals, "Substitutes", NOTE], map(row, courts)
    )


def _schedule_sheet(table: Table) -> Sheet:
    sheet = Sheet(SCHEDULE, header_row=0, landscape=True, title_columns=3)
    plain, muted = theme.PLAIN, theme.MUTED.but(wrap=True)
    looks = {
        "Date": plain.but(bold=True, number_format=_DATE),
        "Time": theme.figure(plain, "@"),
        "Court": theme.figure(plain),
        "Total": theme.figure(plain, "0.0##"),
        "Substitutes": muted,
        NOTE: plain.but(wrap=True),
    }
    styles = [
        looks.get(header, plain.but(color=theme.ACCENT) if header[5:6] == "2" else plain)
        for header in table.headers
    ]
    sheet.add(
        map(Styled, table.headers, (theme.HEADER.but(align=s.align) for s in styles)),
        theme.HEADER_HEIGHT,
    )
    dates, notes = table.texts("Date"), table.texts(NOTE)
    for band, (_, rows) in enumerate(groupby(range(len(dates)), key=dates.__getitem__)):
        for row in rows:
            own = [theme.banded(band, style) for style in styles]
            if _OUTSIDE in notes[row] and (total := table.find("Total")):
                own[total] = theme.figure(theme.CAUTION, "0.0##")
            sheet.add(table.styled(row, column, style) for column, style in enumerate(own))
    sheet.fit_widths(most=40)
    sheet.widths[table.find("Date") or 0] = 17
    _fit_heights(sheet)
    return sheet


def _players_sheet(rows: Sequence[Sequence[Figure]]) -> Sheet:
    sheet = Sheet(PLAYERS, header_row=0, landscape=True)
    figures = ["Utilisation", "Requested", "Assigned", "Guaranteed"]
    sheet.add(
        theme.header(["Name"], figures, ["Dates", "What they did not get"]), theme.HEADER_HEIGHT
    )
    styles = [theme.STRONG, *(theme.figure(theme.PLAIN, c) for c in (_SHARE, "0", "0", "General"))]
    styles += [theme.PLAIN.but(wrap=True)] * 2
    for index, row in enumerate(rows):
        sheet.add(map(Styled, row, (theme.banded(index, style) for style in styles)))
    sheet.fit_widths(most=48)
    _fit_heights(sheet)
    if last := len(rows):
        title = "Utilisation: games given out of slots asked for"
        sheet.chart = Chart(title, Area(0, 0, last, 1), Area(last + 2, 0, last + 21, 6), _SHARE)
        sheet.page_breaks.append(last + 2)
    return sheet


def _fit_heights(sheet: Sheet) -> None:
    for number, row in enumerate(sheet.rows[1:], start=1):
        cells = (each for each in zip(row, sheet.widths, strict=True) if each[0].style.wrap)
        heights = (text_height(text_of(value_of(c.value)), width, c.style) for c, width in cells)
        if (tallest := max(heights, default=0)) > theme.HEADER_HEIGHT:
            sheet.heights[number] = tallest


def _sections(result: SeasonResult) -> list[Section]:
    meta = result.meta
    shown = [figure for figure in _FIGURES if getattr(meta, figure[1]) is not None]
    figures = Figures(
        headers=["", "This schedule", "Published method"],
        rows=[[label, getattr(meta, n), getattr(meta.published, n, None)] for label, n, _ in shown],
        formats=[code for *_, code in shown],
        by_row=True,
    )
    facts = [
        fact(
            "Method", meta.method, "Best plans the whole season. Published goes session by session."
        ),
        fact(
            "Proven best", meta.optimal, "Whether all figures down to utilisation are proven best."
        ),
    ]
    bound, rival = meta.utilisation_gap_lower_bound, meta.published
    # A schedule that gives up more, such as the published one, can have a smaller gap.
    if bound and not (rival and (rival.utilisation_gap or 0) < bound):
        meaning = "No schedule has a smaller gap in utilisation, unless it gives up a figure above."
        facts.append(fact("Gap cannot be below", bound, meaning, "0.0%"))
    if meta.band:
        band = f"The band is {meta.band[0]:g} to {meta.band[1]:g}."
        facts.append(fact("Target total", meta.target, band, "0.0##"))
    if meta.seats_changed is not None:
        facts.append(
            fact("Seats changed", meta.seats_changed, "Since the last schedule, on dates to come.")
        )
    return [
        Section(heading="The figures", figures=figures),
        Section(heading="The draw", facts=facts + run_facts(meta.seed, meta.timed_out)),
    ]
