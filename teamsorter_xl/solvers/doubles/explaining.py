"""A plan in people's terms: its courts, its substitutes, and why anyone did not play."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from heapq import nsmallest
from math import inf
from statistics import fmean
from typing import Any

from teamsorter_xl.core.wording import counted, day_of_month, listed
from teamsorter_xl.solvers.doubles.instance import (
    Court,
    DoublesInstance,
    Plan,
    Timed,
    moment,
    when_and_where,
)
from teamsorter_xl.solvers.doubles.methods.pairing import meetings, side_gap
from teamsorter_xl.solvers.doubles.request import EarlierSession
from teamsorter_xl.solvers.doubles.result import EmptyCourt, PlayerSeason, SeasonFigures, Session
from teamsorter_xl.solvers.doubles.rules import SINGLES, WOMAN

_SUBSTITUTES, _SUBSTITUTES_WEIGHED = 3, 30

_TOO_FEW = "too few others were free to fill the empty court"
_NO_RECORD = "No game was recorded"
_NOT_RECORDED = "no game of theirs was recorded, before this replanning"
_NO_COURT = "there was no court"
_PAST = "others played, before this replanning"
_GUARANTEED_FIRST = "guaranteed players took every place"
_OVERSUBSCRIBED = "more guaranteed players asked than there were places"
_AT_THEIR_LIMIT = "they have all the games that they wanted"
_NO_GAME = "no game could be made up that keeps the rules"
_IN_TURN = "it was others' turn"
_BAND = "no court with them on it could be inside the band"


class Explainer:
    def __init__(
        self, season: DoublesInstance, plan: Plan, court_names: Sequence[str] = ()
    ) -> None:
        self._season, self._plan, self._games = season, plan, season.games(plan)
        self._court_names = dict(enumerate(court_names, start=1))
        self._unit = 10**season.band.decimals
        self._seated: defaultdict[int, list[int]] = defaultdict(list)
        self._dates: list[list[dt.date]] = [[] for _ in season.names]
        self._filled = {(court.slot, court.number) for court in plan}
        for session in season.kept:
            if (slot := season.slot_at.get(moment(session))) is not None:
                self._seated[slot] += season.known(session.players)
            for player in season.known(session.players):
                self._dates[player].append(session.date)
        for court in plan:
            self._seated[court.slot] += court.players
            for player in court.players:
                self._dates[player].append(season.slots[court.slot].date)
        self._playing = [set(dates) for dates in self._dates]
        self._situation, self._substitutes = cache(self._find_situation), cache(self._find_free)
        self._why_empty = cache(self._find_why_empty)

    def figures(self) -> SeasonFigures:
        season, band = self._season, self._season.band
        courts = season.players_by_court(self._plan)
        totals = [season.total(p) for p in courts if band.applies and len(p) == season.size]
        shares = [self._utilisation(player) for player in season.regulars]
        met = meetings(courts)
        partnered = [times for (_, _, are_partners), times in met.items() if are_partners]
        distances = [abs(total - band.target) / self._unit for total in totals]
        return SeasonFigures(
            courts_filled=len(courts),
            players_without_a_game=len(
                season.without_a_game(self._games, season.called_on(self._plan))
            ),
            guarantees_missed=sum(season.missed(self._games).values()),
            courts_outside_band=sum(not band.holds(t) for t in totals) if band.applies else None,
            lowest_utilisation=min(shares, default=None),
            highest_utilisation=max(shares, default=None),
            utilisation_gap=float(season.fairness(self._games)[0]) if shares else None,
            mean_distance_from_target=round(fmean(distances), 8) if distances else None,
            partnerships=len(partnered),
            repeated_partners=sum(partnered) - len(partnered),
            repeated_opponents=sum(
                times - 1 for (*_, together), times in met.items() if not together
            ),
        )

    def sessions(self) -> list[Session]:
        sessions = [*map(self._kept, self._season.kept), *map(self._session, self._plan)]
        return sorted(sessions, key=when_and_where)

    def rained_out(self) -> list[Session]:
        return [
            Session(**self._where(own, own.court), players=list(own.players))
            for own in self._season.rained_out
        ]

    def empty_courts(self) -> Iterator[EmptyCourt]:
        for slot, each in enumerate(self._season.slots):
            empty = [
                number for number in self._season.courts[slot] if (slot, number) not in self._filled
            ]
            reason = f"{self._why_empty(slot)}." if empty else ""
            idle = set(self._season.firm[slot] if empty else ()).difference(self._seated[slot])
            free = sum(self._is_free(player, slot) for player in idle)
            for number in sorted(empty):
                where = self._where(each, number)
                yield EmptyCourt(**where, reason=reason, free=free, busy=len(idle) - free)

    def players(self, owed: Mapping[str, float] | None) -> Iterator[PlayerSeason]:
        season = self._season
        for player, name in enumerate(season.names):
            guaranteed, due = season.is_guaranteed[player], season.due[player]
            missed = sorted(season.dates_asked[player] - self._playing[player])
            yield PlayerSeason(
                name=name,
                rating=season.ratings[player] / self._unit if season.is_rated else None,
                requested=season.requested[player],
                due=None if due == season.requested[player] else float(due),
                assigned=self._games[player],
                utilisation=self._utilisation(player) if due else None,
                guaranteed=guaranteed,
                dates=sorted(self._dates[player]),
                missed_dates=missed if guaranteed and missed else None,
                owes=None if owed is None else owed.get(name, 0),
                wants_a_game=bool(due or season.alone_on.get(player)),
                reason=self._reason(player, missed),
            )

    def _utilisation(self, player: int) -> float:
        return float(self._games[player] / (self._season.due[player] or 1))

    def _where(self, when: Timed, court: int) -> dict[str, Any]:
        named = {"court": court, "court_name": self._court_names.get(court) or None}
        return {"date": when.date, "time": when.time, "round": when.round, **named}

    def _is_free(self, player: int, slot: int) -> bool:
        season = self._season
        is_at_the_cap = self._dates[player].count(season.slots[slot].date) >= season.games_per_date
        return not is_at_the_cap and player not in self._seated[slot]

    def _is_at_their_limit(self, player: int) -> bool:
        season = self._season
        return len(self._dates[player]) - season.kept_games[player] >= season.room.get(player, inf)

    def _find_why_empty(self, slot: int) -> str:
        season, rules = self._season, self._season.rules
        able = [p for p in season.firm[slot] + season.reserve[slot] if p not in self._seated[slot]]
        free = [player for player in able if self._is_free(player, slot)]
        willing = [player for player in free if not self._is_at_their_limit(player)]
        if len(free) < season.size:
            reason = f"Only {counted(len(free), 'player')} free" if free else "No player free"
            if elsewhere := len(able) - len(free):
                reason += f"; {elsewhere:,} more play at another time that date"
            return reason
        if slot not in season.day_of:
            return _NO_RECORD
        if len(willing) < season.size:
            content = counted(len(free) - len(willing), "has", "have")
            return f"Of {len(free):,} free, {content} all the games that they wanted"
        if rules.is_mixed and not rules.most_mixed_courts(willing):
            short = "men" if sum(rules.kinds[p] == WOMAN for p in willing) > 2 else "women"
            return f"Too few {short} free for a mixed game"
        ties = {"groups": rules.groups, "keep-aparts": rules.has_apart}
        rule = listed(name for name, applies in ties.items() if applies) or "rules"
        return f"{len(free):,} are free, but no game was found that suits the {rule}"

    def _session(self, court: Court) -> Session:
        season, slot = self._season, self._season.slots[court.slot]
        total = season.total(court.players)

        rests = [total - season.ratings[leaver] for leaver in court.players]

        def merit(player: int) -> tuple[bool, int]:
            fits = sum(season.band.holds(rest + season.ratings[player]) for rest in rests)
            return court.slot not in season.asked[player], -fits

        seats = range(len(court.players))
        free = [
            p
            for p in self._substitutes(court.slot)
            if any(season.rules.suits(p, n, court.players) for n in seats)
        ]
        reserves = [season.names[p] for p in court.players if court.slot not in season.asked[p]]
        return Session(
            **self._where(slot, court.number),
            **self._measured(court.players),
            players=[season.names[player] for player in court.players],
            substitutes=[season.names[p] for p in nsmallest(_SUBSTITUTES, free, key=merit)],
            if_need_be=reserves or None,
        )

    def _measured(self, players: Sequence[int]) -> dict[str, Any]:
        season, total = self._season, self._season.total(players)
        if not season.is_rated:
            return {}
        is_full = len(players) == season.size
        return {
            "total": total / self._unit if is_full else None,
            "in_band": season.band.holds(total) if is_full and season.band.applies else None,
            "uneven_sides": side_gap(season, players) > season.band.side_gap or None,
        }

    def _find_free(self, slot: int) -> list[int]:
        """Those who could stand in, least used first. Of a great many, only the first."""
        season = self._season
        firm, reserve = (
            [p for p in able if self._is_free(p, slot) and not self._is_at_their_limit(p)]
            for able in (season.firm[slot], season.reserve[slot])
        )
        firm.sort(key=self._utilisation)
        return (firm + reserve)[:_SUBSTITUTES_WEIGHED]

    def _kept(self, session: EarlierSession) -> Session:
        season, known = self._season, self._season.known(session.players)
        return Session(
            **self._where(session, session.court),
            **(self._measured(known) if len(known) == len(session.players) else {}),
            players=list(session.players),
            kept=session.date <= season.keep_until or None,
            fixed=session.status == "fixed" or None,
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
        if alone := season.alone_on.get(player):
            parts.append(
                f"Not on {counted(len(alone), 'date')}: the rest of their group cannot come."
            )
        if season.games_per_date > 1 and (idle := season.requested[player] - self._games[player]):
            parts.append(f"Sits out {counted(idle, 'round')}.")
        elif season.games_per_date == 1 and (twice := len(season.asked[player]) - len(slots_on)):
            parts.append(
                f"Nobody plays twice on one date, which rules out {counted(twice, 'slot')}."
            )
        if not missed and not alone:
            no_date = (
                "Plays only if need be." if season.is_a_reserve[player] else "Asked for no date."
            )
            parts.insert(0, "Got every date asked for." if season.requested[player] else no_date)
        if extra := len(self._dates[player]) - self._games[player]:
            parts.append(f"Also fills in on {counted(extra, 'date')} marked if need be.")
        return " ".join(parts)

    def _cause(self, player: int, slots: list[int]) -> str:
        season = self._season
        cause, least, most = self._situation(tuple(sorted(slots)))
        if self._is_at_their_limit(player):
            return _AT_THEIR_LIMIT
        if cause == _TOO_FEW and any(self._why_empty(slot) == _NO_RECORD for slot in slots):
            return _NOT_RECORDED
        if cause == _TOO_FEW and not season.is_plain:
            return _NO_GAME
        if cause == _GUARANTEED_FIRST and season.is_guaranteed[player]:
            return _OVERSUBSCRIBED
        if cause == _IN_TURN and slots[0] not in season.day_of:
            return _PAST
        if cause == _IN_TURN and not self._has_company(player, slots):
            return _NO_GAME
        own = season.ratings[player]
        is_out_of_band = own + least > season.band.high or own + most < season.band.low
        return _BAND if cause == _IN_TURN and is_out_of_band and season.band.applies else cause

    def _has_company(self, player: int, slots: list[int]) -> bool:
        """Return whether enough of those who can come are not kept apart from them."""
        season, apart = self._season, self._season.rules.apart[player]
        able = (season.firm[slot] + season.reserve[slot] for slot in slots)
        needed = SINGLES if season.has_singles else season.size
        return not apart or any(len(set(own) - apart) >= needed for own in able)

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
