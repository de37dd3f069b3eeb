"""What may honestly be said of league teams, in a sentence and a few more."""

from collections import Counter
from dataclasses import dataclass

from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import counted, in_few_decimals, listed
from teamsorter_xl.solvers.league.result import LeagueMember, LeagueResult

_CLOSE_SHARE = 0.05
"""Of the ratings' range. Averages further apart are no good news, whatever holds them there."""


@dataclass(frozen=True)
class LeagueVerdict:
    """The result knows only what the solver was given. The rest is what reading found."""

    result: LeagueResult
    kept: int
    """How many of the pinned players are so because the current teams are kept."""
    has_keep_aparts: bool
    unmatched_requests: int
    unapplied: list[str]

    @property
    def sentence(self) -> str:
        parts = [*self._shortfalls, *self._averages, *self._requests]
        return f"{self._start}: {'; '.join(parts)}." if parts else f"{self._start}."

    @property
    def is_good(self) -> bool:
        """Whether to show it as praise."""
        meta = self.result.meta
        is_searched = meta.method == "best" and not meta.timed_out and not self._no_choice
        is_hindered = (
            meta.pinned_count or self._groups or not meta.optimal
        ) and not self._are_close
        return is_searched and not (self._needs_a_look or is_hindered)

    @property
    def warnings(self) -> list[str]:
        warnings = list(self.result.meta.compromises)
        if self._without_captain:
            warnings.append(f"There is no captain on {listed(self._without_captain, most=12)}.")
        return warnings

    @property
    def detail(self) -> str:
        """Only the rules that there are, and that hold."""
        meta, read_in_full = self.result.meta, not self.unapplied
        claims = {
            f"{counted(meta.participant_count, 'player')} in {meta.team_count:,} teams.": True,
            "Every group is together.": self._groups and read_in_full,
            "Every pin holds.": meta.pinned_count > self.kept,
            "Every keep-apart holds.": self.has_keep_aparts and read_in_full,
            "Every team has a captain.": all(team.captains for team in self.result.teams),
            "The time limit cut the search short.": meta.timed_out,
        }
        return " ".join(claim for claim, holds in claims.items() if holds)

    @property
    def _start(self) -> str:
        meta = self.result.meta
        held = "kept" if self.kept else "pinned"
        if self._no_choice:
            return f"Your teams, as {held if meta.pinned_count else 'grouped'}"
        if meta.method == "draft":
            return "These teams follow the draft rule"
        if self._needs_a_look:
            return "Check these teams"
        if meta.lineup > 1:
            return f"This is line-up {meta.lineup}, as you chose"
        if meta.pinned_count:
            how = "they can be" if meta.optimal else "the search could"
            placed = counted(meta.participant_count - meta.pinned_count, "other is", "others are")
            pinned = counted(meta.pinned_count, "player")
            return f"With {pinned} {held}, the {placed} placed as well as {how}"
        rules = {"groups": self._groups, "keep-aparts": self.has_keep_aparts}
        given = listed(rule for rule, applies in rules.items() if applies)
        start = "These teams are proven best" if meta.optimal else "These are the best teams found"
        return f"{start} for your {given}" if given else start

    @property
    def _needs_a_look(self) -> bool:
        return bool(self._shortfalls or self.unmatched_requests)

    @property
    def _shortfalls(self) -> list[str]:
        found, meta = list(self.unapplied), self.result.meta
        if meta.uneven:
            found.append(f"the teams differ by more than one in {listed(meta.uneven, most=3)}")
        if self._without_captain:
            found.append(
                f"{counted(len(self._without_captain), 'team has', 'teams have')} no captain"
            )
        return found

    @property
    def _averages(self) -> list[str]:
        meta, gap = self.result.meta, self.result.meta.gaps.average_rating
        if not gap:
            return [] if gap is None else ["averages are equal"]
        is_closest = gap <= (meta.average_gap_lower_bound or 0) + 1e-7
        is_praise_due = is_closest and not (
            self._no_choice or self._needs_a_look or meta.pinned_count
        )
        closest = ", as close as they can be" if is_praise_due else ""
        return [f"averages are {in_few_decimals(gap)} apart{closest}"]

    @property
    def _requests(self) -> list[str]:
        meta, unmatched = self.result.meta, self.unmatched_requests
        if not (asked := meta.requests + unmatched):
            return []
        others = (
            f" ({counted(unmatched, 'names', 'name')} nobody who is playing)" if unmatched else ""
        )
        return [f"{meta.requests_met:,} of {counted(asked, 'request')} met{others}"]

    @property
    def _groups(self) -> bool:
        groups = Counter(name_key(member.group) for member in self._members if member.group)
        return any(size > 1 for size in groups.values())

    @property
    def _no_choice(self) -> bool:
        return not self.result.meta.had_a_choice

    @property
    def _are_close(self) -> bool:
        meta, ratings = self.result.meta, [member.rating or 0 for member in self._members]
        unfelt = max(meta.tolerance or 0, (max(ratings) - min(ratings)) * _CLOSE_SHARE)
        return (meta.gaps.average_rating or 0) <= max(
            unfelt, meta.average_gap_lower_bound or 0
        ) + 1e-7

    @property
    def _without_captain(self) -> list[str]:
        return [team.name for team in self.result.teams if team.captains == 0]

    @property
    def _members(self) -> list[LeagueMember]:
        return [member for team in self.result.teams for member in team.members]
