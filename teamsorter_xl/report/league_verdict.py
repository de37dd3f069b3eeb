"""What may honestly be said of league teams, in a sentence and a few more."""

from dataclasses import dataclass

from teamsorter_xl.core.wording import counted, in_few_decimals, listed
from teamsorter_xl.solvers.league.result import LeagueMeta, LeagueResult

_CLOSE_SHARE = 0.05
"""Of the ratings' range. Averages further apart are no good news, whatever holds them there."""


@dataclass(frozen=True)
class LeagueVerdict:
    """The result knows only what the solver was given. The rest is what reading found."""

    result: LeagueResult
    kept: int
    """How many of the pinned players are so because the current teams are kept."""
    unmatched_requests: int
    unapplied: list[str]

    @property
    def sentence(self) -> str:
        """Teams that were not ours to choose are only measured. Their faults are warned of."""
        shortfalls = self._shortfalls if self._meta.had_a_choice else self.unapplied
        parts = [*shortfalls, *self._averages, *self._requests]
        return f"{self._start}: {'; '.join(parts)}." if parts else f"{self._start}."

    @property
    def is_good(self) -> bool:
        """Whether to show it as praise."""
        meta, ratings = self._meta, [m.rating or 0 for t in self.result.teams for m in t.members]
        close = max(meta.tolerance or 0, (max(ratings) - min(ratings)) * _CLOSE_SHARE)
        are_close = self._is_at_the_bound or (meta.gaps.average_rating or 0) <= close
        is_unhindered = meta.optimal and not (meta.pinned_count or meta.group_count)
        is_searched = meta.method == "best" and meta.had_a_choice and not meta.timed_out
        return is_searched and not self._needs_a_look and (are_close or is_unhindered)

    @property
    def warnings(self) -> list[str]:
        lacking = ((one, teams) for one, teams in self._meta.teams_without.items() if teams)
        sentences = (f"There is no {one} on {listed(teams, most=12)}." for one, teams in lacking)
        return [*self._meta.compromises, *sentences]

    @property
    def detail(self) -> str:
        """Only the rules that there are, and that hold."""
        meta = self._meta
        claims = {
            f"{counted(meta.participant_count, 'player')} in {meta.team_count:,} teams.": True,
            "Every group is together.": meta.group_count and not self.unapplied,
            "Every pin holds.": meta.pinned_count > self.kept,
            "Every keep-apart holds.": meta.keep_apart_count and not self.unapplied,
            **{f"Every team has a {one}.": not teams for one, teams in meta.teams_without.items()},
            "The time limit cut the search short.": meta.timed_out,
        }
        return " ".join(claim for claim, holds in claims.items() if holds)

    @property
    def _meta(self) -> LeagueMeta:
        return self.result.meta

    @property
    def _start(self) -> str:
        meta, held = self._meta, "kept" if self.kept else "pinned"
        if not meta.had_a_choice:
            return f"Your teams, as {held if meta.pinned_count else 'grouped'}"
        if meta.method == "draft":
            return "These teams follow the draft rule"
        if self._needs_a_look:
            return "Check these teams"
        if meta.lineup > 1:
            return f"This is line-up {meta.lineup}, as you chose"
        if meta.pinned_count:
            how = "can be" if meta.optimal else "the search could"
            placed = counted(meta.participant_count - meta.pinned_count, "other is", "others are")
            pinned = counted(meta.pinned_count, "player")
            return f"With {pinned} {held}, the {placed} placed as well as {how}"
        rules = {"groups": meta.group_count, "keep-aparts": meta.keep_apart_count}
        given = listed(rule for rule, applies in rules.items() if applies)
        start = "These teams are proven best" if meta.optimal else "These are the best teams found"
        return f"{start} for your {given}" if given else start

    @property
    def _needs_a_look(self) -> bool:
        return bool(self._shortfalls or self.unmatched_requests)

    @property
    def _shortfalls(self) -> list[str]:
        found, meta = list(self.unapplied), self._meta
        if meta.uneven:
            found.append(f"the numbers of {listed(meta.uneven, most=3)} are uneven")
        lacking = ((one, len(teams)) for one, teams in meta.teams_without.items() if teams)
        return found + [f"{counted(n, 'team has', 'teams have')} no {one}" for one, n in lacking]

    @property
    def _is_at_the_bound(self) -> bool:
        meta = self._meta
        return (meta.gaps.average_rating or 0) <= (meta.average_gap_lower_bound or 0) + 1e-7

    @property
    def _averages(self) -> list[str]:
        meta, gap = self._meta, self._meta.gaps.average_rating
        if not gap:
            return [] if gap is None else ["averages are equal"]
        may_praise = meta.had_a_choice and not (self._needs_a_look or meta.pinned_count)
        closest = ", as close as they can be" if may_praise and self._is_at_the_bound else ""
        return [f"averages are {in_few_decimals(gap)} apart{closest}"]

    @property
    def _requests(self) -> list[str]:
        meta, unmatched = self._meta, self.unmatched_requests
        met = f"{meta.requests_met:,} of {counted(meta.requests + unmatched, 'request')} met"
        if unmatched:
            return [f"{met} ({counted(unmatched, 'names', 'name')} nobody who is playing)"]
        return [met] if meta.requests else []
