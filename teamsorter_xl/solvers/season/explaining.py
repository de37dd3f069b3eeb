"""A plan in people's terms: its courts, its substitutes, and why anyone did not play."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import nsmallest
from statistics import fmean

from teamsorter_xl.core.wording import counted, day_of_month, listed
from teamsorter_xl.solvers.season.instance import Court, Plan, Season, moment
from teamsorter_xl.solvers.season.pairing import partners
from teamsorter_xl.solvers.season.request import EarlierSession
from teamsorter_xl.solvers.season.result import EmptyCourt, PlayerSeason, SeasonFigures, Session

_SUBSTITUTES, _SUBSTITUTES_WEIGHED = 3, 30

_TOO_FEW = "too few others could come to fill a court"
_NO_COURT = "there was no court"
_PAST = "others played, before this replanning"
_GUARANTEED_FIRST = "guaranteed players took every place"
_OVERSUBSCRIBED = "more guaranteed players asked than there were places"
_IN_TURN = "it was others' turn"
_BAND = "no court with them on it could be inside the band"


class Explainer:
    def __init__(self, season: Season, plan: Plan) -> None:
        self._season, self._plan, self._games = season, plan, season.games(plan)
        self._unit = 10**season.band.decimals
        self._seated: defaultdict[int, list[int]] = defaultdict(list)
        self._dates: list[list[dt.date]] = [[] for _ in season.names]
        self._filled = {(court.slot, court.number) for court in plan}
        for session in season.kept:
            if (slot := season.slot_at.get((session.date, session.time))) is not None:
                self._seated[slot] += season.known(session.players)
                self._filled.add((slot, session.court))
            for player in season.known(session.players):
                self._dates[player].append(session.date)
        for court in plan:
            self._seated[court.slot] += court.players
            for player in court.players:
                self._dates[player].append(season.slots[court.slot].date)
        self._playing = [set(dates) for dates in self._dates]
        self._situation, self._substitutes = cache(self._find_situation), cache(self._find_free)

    def figures(self) -> SeasonFigures:
        season, band = self._season, self._season.band
        foursomes = season.foursomes(self._plan)
        totals = [season.total(p) for p in foursomes if season.is_rated and len(p) == season.size]
        shares = [self._games[player] / season.requested[player] for player in season.regulars]
        partnered = Counter(pair for players in foursomes for pair in partners(players))
        distances = [abs(total - band.target) / self._unit for total in totals]
        return SeasonFigures(
            courts_filled=len(foursomes),
            players_without_a_game=len(
                season.without_a_game(self._games, season.called_on(self._plan))
            ),
            guarantees_missed=sum(season.missed(self._games).values()),
            courts_outside_band=sum(not band.holds(t) for t in totals) if season.is_rated else None,
            lowest_utilisation=min(shares, default=None),
            highest_utilisation=max(shares, default=None),
            utilisation_gap=float(season.fairness(self._games)[0]) if shares else None,
            mean_distance_from_target=round(fmean(distances), 8) if distances else None,
            repeated_partners=partnered.total() - len(partnered),
            repeated_opponents=sum(
                n - 1 for n in (season.meetings(self._plan) - partnered).values()
            ),
        )

    def sessions(self) -> list[Session]:
        sessions = [*map(self._kept, self._season.kept), *map(self._session, self._plan)]
        return sorted(sessions, key=lambda each: (moment(each.date, each.time), each.court))

    def empty_courts(self) -> Iterator[EmptyCourt]:
        season = self._season
        for slot in range(len(season.slots)):
            each, able = season.slots[slot], season.firm[slot] + season.reserve[slot]
            free = sum(each.date not in self._playing[player] for player in able)
            reason = f"Only {counted(free, 'player')} free" if free else "No player free"
            if free >= season.size:
                reason = "No game was recorded"
            elif (elsewhere := len(able) - free - len(self._seated[slot])) > 0:
                reason += f"; {elsewhere:,} more play at another time that date"
            for number in range(1, each.courts + 1):
                if (slot, number) not in self._filled:
                    yield EmptyCourt(
                        date=each.date, time=each.time, court=number, reason=f"{reason}."
                    )

    def players(self) -> Iterator[PlayerSeason]:
        season = self._season
        for player, name in enumerate(season.names):
            requested, guaranteed = season.requested[player], season.is_guaranteed[player]
            missed = sorted(season.dates_asked[player] - self._playing[player])
            yield PlayerSeason(
                name=name,
                rating=season.ratings[player] / self._unit if season.is_rated else None,
                requested=requested,
                assigned=self._games[player],
                utilisation=self._games[player] / requested if requested else None,
                guaranteed=guaranteed,
                dates=sorted(self._dates[player]),
                missed_dates=missed if guaranteed and missed else None,
                reason=self._reason(player, missed),
            )

    def _session(self, court: Court) -> Session:
        season, slot = self._season, self._season.slots[court.slot]
        total = season.total(court.players)

        rests = [total - season.ratings[leaver] for leaver in court.players]

        def merit(player: int) -> tuple[bool, int]:
            fits = sum(season.band.holds(rest + season.ratings[player]) for rest in rests)
            return court.slot not in season.asked[player], -fits

        free = self._substitutes(court.slot)
        reserves = [season.names[p] for p in court.players if court.slot not in season.asked[p]]
        return Session(
            date=slot.date,
            time=slot.time,
            court=court.number,
            players=[season.names[player] for player in court.players],
            total=total / self._unit if season.is_rated else None,
            in_band=season.band.holds(total) if season.is_rated else None,
            substitutes=[season.names[p] for p in nsmallest(_SUBSTITUTES, free, key=merit)],
            if_need_be=reserves or None,
        )

    def _find_free(self, slot: int) -> list[int]:
        """Those who could stand in, least used first. Of a great many, only the first."""
        season, date = self._season, self._season.slots[slot].date
        firm, reserve = (
            [p for p in able if date not in self._playing[p]]
            for able in (season.firm[slot], season.reserve[slot])
        )
        firm.sort(key=lambda player: self._games[player] / season.requested[player])
        return (firm + reserve)[:_SUBSTITUTES_WEIGHED]

    def _kept(self, session: EarlierSession) -> Session:
        season, known = self._season, self._season.known(session.players)
        is_rated = season.is_rated and len(known) == season.size
        return Session(
            date=session.date,
            time=session.time,
            court=session.court,
            players=list(session.players),
            total=season.total(known) / self._unit if is_rated else None,
            in_band=season.band.holds(season.total(known)) if is_rated else None,
            kept=True,
        )

    def _reason(self, player: int, missed: list[dt.date]) -> str:
        season = self._season
        slots_on: defaultdict[dt.date, list[int]] = defaultdict(list)
        for slot in season.asked[player]:
            slots_on[season.slots[slot].date].append(slot)
        causes: defaultdict[str, list[dt.date]] = defaultdict(list)
        for date in missed:
            causes[self._cause(player, slots_on[date])].append(date)
        parts = [
            f"Not on {listed(map(day_of_month, dates))}: {cause}."
            if season.is_guaranteed[player]
            else f"Not on {counted(len(dates), 'date')}: {cause}."
            for cause, dates in causes.items()
        ]
        if twice := len(season.asked[player]) - len(slots_on):
            parts.append(
                f"Nobody plays twice on one date, which rules out {counted(twice, 'slot')}."
            )
        if not missed:
            parts.insert(
                0, "Got every date asked for." if season.requested[player] else "Asked for no date."
            )
        if extra := len(self._dates[player]) - self._games[player]:
            parts.append(f"Also fills in on {counted(extra, 'date')} marked if need be.")
        return " ".join(parts)

    def _cause(self, player: int, slots: list[int]) -> str:
        season = self._season
        cause, least, most = self._situation(tuple(sorted(slots)))
        if cause == _GUARANTEED_FIRST and season.is_guaranteed[player]:
            return _OVERSUBSCRIBED
        if cause == _IN_TURN and slots[0] not in season.day_of:
            return _PAST
        own = season.ratings[player]
        is_out_of_band = own + least > season.band.high or own + most < season.band.low
        return _BAND if cause == _IN_TURN and is_out_of_band else cause

    def _find_situation(self, slots: tuple[int, ...]) -> tuple[str, int, int]:
        """Why someone missed these slots, and the least and most that their court could add."""
        season = self._season
        seated = [other for slot in slots for other in self._seated[slot]]
        courts = sum(season.slots[slot].courts for slot in slots)
        able = {player for slot in slots for player in season.firm[slot] + season.reserve[slot]}
        ratings = sorted(season.ratings[player] for player in able)
        if not courts or len(seated) <= (courts - 1) * season.size:
            cause = _TOO_FEW if courts else _NO_COURT
        else:
            all_guaranteed = seated and all(season.is_guaranteed[other] for other in seated)
            cause = _GUARANTEED_FIRST if all_guaranteed else _IN_TURN
        return cause, sum(ratings[: season.size - 1]), sum(ratings[1 - season.size :])
