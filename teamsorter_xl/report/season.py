"""The sheets of a doubles season."""

from collections.abc import Iterator
from itertools import groupby

from teamsorter_xl.core.wording import counted, day_of_month, listed
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Area, Chart, Sheet, Style, Styled, Value, text_height
from teamsorter_xl.report.overview import Overview
from teamsorter_xl.report.titles import PLAYERS, SCHEDULE, SEASON_META
from teamsorter_xl.solvers.season.instance import moment
from teamsorter_xl.solvers.season.result import EmptyCourt, SeasonResult, Session

_DATE, _SHARE = "ddd d mmm yyyy", "0%"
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


def season_sheets(result: SeasonResult, size: int, findings: Findings) -> list[Sheet]:
    return [_schedule(result, size), _players(result), _meta(result, findings)]


def _schedule(result: SeasonResult, size: int) -> Sheet:
    size = max([size, *(len(session.players) for session in result.sessions)])
    half, side = (size + 1) // 2, "Pair" if size == 4 else "Side"
    seats = [f"{side} {1 + (n >= half)}{chr(ord('a') + n % half)}" for n in range(size)]
    totals = [] if result.meta.target is None else ["Total"]
    sheet = Sheet(SCHEDULE, header_row=0, landscape=True)
    headers = theme.header(["Date"], ["Time", "Court"], seats)
    sheet.add([*headers, *theme.header([], totals, ["Substitutes", "Note"])], theme.HEADER_HEIGHT)

    courts: list[Session | EmptyCourt] = [*result.sessions, *result.empty_courts]
    courts.sort(key=lambda court: (moment(court.date, court.time), court.court))
    for index, (_, on_date) in enumerate(groupby(courts, key=lambda court: court.date)):
        for court in on_date:
            style = theme.banded(index, theme.PLAIN if isinstance(court, Session) else theme.MUTED)
            when = [
                Styled(court.date, style.but(bold=True, number_format=_DATE)),
                Styled(court.time and f"{court.time:%H:%M}", theme.figure(style, "@")),
                Styled(court.court, theme.figure(style)),
            ]
            if isinstance(court, Session):
                sheet.add(when + _session_cells(court, size, bool(totals), style))
            else:
                blanks = [Styled(None, style)] * (size + len(totals) + 1)
                sheet.add(
                    [*when, *blanks, Styled(f"Empty. {court.reason}", style.but(italic=True))]
                )
    sheet.fit_widths(most=56)
    sheet.widths[0] = 17
    _wrap_last_columns(sheet, 2)
    return sheet


def _session_cells(session: Session, size: int, has_total: bool, style: Style) -> list[Styled]:
    players: list[Value] = [*session.players, *[None] * (size - len(session.players))]
    second_side = style.but(color=theme.ACCENT)
    cells = [Styled(name, style if 2 * n < size else second_side) for n, name in enumerate(players)]
    notes = ["Kept."] if session.kept else []
    notes += ["Outside the band."] if session.in_band is False else []
    notes += [f"{name} plays if need be." for name in session.if_need_be or ()]
    total_style = theme.figure(theme.CAUTION if session.in_band is False else style, "0.0##")
    return [
        *cells,
        *([Styled(session.total, total_style)] if has_total else []),
        Styled(", ".join(session.substitutes), style.but(color=theme.MUTED.color)),
        Styled(" ".join(notes), style),
    ]


def _players(result: SeasonResult) -> Sheet:
    sheet = Sheet(PLAYERS, header_row=0, landscape=True)
    figures = ["Utilisation", "Requested", "Assigned", "Guaranteed"]
    sheet.add(
        theme.header(["Name"], figures, ["Dates", "What they did not get"]), theme.HEADER_HEIGHT
    )
    for index, player in enumerate(result.players):
        style = theme.banded(index)
        sheet.add(
            [
                Styled(player.name, style.but(bold=True)),
                Styled(player.utilisation, theme.figure(style, _SHARE)),
                Styled(player.requested, theme.figure(style)),
                Styled(player.assigned, theme.figure(style)),
                Styled("Yes" if player.guaranteed else "No", theme.figure(style, "General")),
                Styled(", ".join(map(day_of_month, player.dates)), style),
                Styled(player.reason, style),
            ]
        )
    sheet.fit_widths(most=56)
    _wrap_last_columns(sheet, 2)
    last = len(sheet.rows) - 1
    title = "Utilisation: games given out of slots asked for"
    sheet.chart = Chart(title, Area(0, 0, last, 1), Area(last + 2, 0, last + 21, 6), _SHARE)
    sheet.page_breaks.append(last + 2)
    return sheet


def _wrap_last_columns(sheet: Sheet, count: int) -> None:
    for number, row in enumerate(sheet.rows[1:], start=1):
        row[-count:] = [Styled(value, style.but(wrap=True)) for value, style in row[-count:]]
        cells = zip(row[-count:], sheet.widths[-count:], strict=True)
        tallest = max(
            text_height(str(value or ""), width, style) for (value, style), width in cells
        )
        if tallest > theme.HEADER_HEIGHT:
            sheet.heights[number] = tallest


def _meta(result: SeasonResult, findings: Findings) -> Sheet:
    meta, page = result.meta, Overview(SEASON_META, 2)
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
    good = is_searched and not (shortfalls or meta.timed_out)
    page.verdict(verdict(result), " ".join(detail), findings, good=good)
    page.heading("The figures")
    shown = [figure for figure in _FIGURES if getattr(meta, figure[1]) is not None]
    rows = (
        [label, getattr(meta, name), getattr(meta.published, name, None)]
        for label, name, _ in shown
    )
    page.table(
        ["", "This schedule", "Published method"], rows, [code for *_, code in shown], by_row=True
    )

    page.heading("The run")
    page.fact(
        "Method", meta.method, "Best plans the whole season. Published goes session by session."
    )
    page.fact("Optimal", meta.optimal, "Whether all figures down to utilisation are proven best.")
    bound, rival = meta.utilisation_gap_lower_bound, meta.published
    # A schedule that gives up more, such as the published one, can have a smaller gap.
    if bound and not (rival and (rival.utilisation_gap or 0) < bound):
        meaning = "No schedule has a smaller gap in utilisation, unless it gives up a figure above."
        page.fact("Lower bound", bound, meaning, "0.0%")
    if meta.band:
        band = f"The band is {meta.band[0]:g} to {meta.band[1]:g}."
        page.fact("Target total", meta.target, band, "0.0##")
    if meta.seats_changed is not None:
        page.fact("Seats changed", meta.seats_changed, "Since the last schedule, on dates to come.")
    page.run_facts(meta.seed, meta.timed_out)
    return page.notes(findings)
