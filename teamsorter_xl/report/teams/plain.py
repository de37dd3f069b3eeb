"""Measure the teams of a roster that has just names and ratings, for either solver."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count

from teamsorter_xl.core.arithmetic import (
    labels_with_average,
    rounded_median,
    to_units,
    with_average,
)
from teamsorter_xl.core.names import BENCH, name_key, placeholder_name
from teamsorter_xl.core.wording import count_of, in_few_decimals
from teamsorter_xl.reading.ratings.ratings import Ratings
from teamsorter_xl.reading.settings.advice import Advice, Notice
from teamsorter_xl.report import theme
from teamsorter_xl.report.screen import format_value
from teamsorter_xl.report.tables import ResultTable
from teamsorter_xl.report.teams.scorecard import (
    NAME,
    TEAM,
    Measure,
    Part,
    Scorecard,
    SortedPlayer,
    TeamHeading,
)
from teamsorter_xl.report.teams.sorted_teams import (
    GIVEN_THE_MEDIAN,
    ResultColumn,
    SolverClaims,
    SortedMember,
    SortedTeam,
    SortedTeams,
)
from teamsorter_xl.report.view import Fact, make_fact

CLOSE_SHARE = 0.05
"""Averages count as close if they are within this share of the range of ratings.

A wider gap is not shown as good news, whatever causes it.
"""
_AS_MIDDLING = "counted as a middling player"


class PlainRatings:
    """Each player's ratings as whole numbers, in units of the last decimal.

    If there are several ratings, their average follows them.
    """

    def __init__(
        self, names: Sequence[str], given: Ratings, short_teams: str, benched: Collection[int] = ()
    ) -> None:
        # A short team would otherwise need the highest handicaps to make up its total.
        is_combined = given.is_weighted or (short_teams == "total" and given.lower_is_better)
        self.notes = given.notes_on_combining() if is_combined else []
        self.given = given = given.combine() if is_combined else given
        self.labels = labels_with_average([criterion.label for criterion in given.criteria])
        self.estimated = {names[player] for player in given.estimated}
        self.has_placeholders = short_teams == "placeholder"
        self.is_by_average = short_teams == "average"
        units = [
            [to_units(v, given.decimals) for v in given.for_player(p)] for p in range(len(names))
        ]
        self.units = dict(zip(names, map(with_average, units), strict=True))
        playing = (ratings for player, ratings in enumerate(units) if player not in benched)
        medians = [rounded_median(column) for column in zip(*playing, strict=True)]
        self.empty_place = with_average(medians)
        """An empty place has the median ratings of the players who are not on the bench."""

    def as_number(self, units: float) -> float:
        """Return the rating that a number of units stands for."""
        return float(units / 10**self.given.decimals)


class PlainTeams:
    """The figures and wording for the teams of a roster of just names and ratings.

    `lineup` maps each team's name to the names of its players.
    """

    def __init__(self, ratings: PlainRatings, lineup: Mapping[str, Sequence[str]]) -> None:
        self.ratings, self.lineup = ratings, lineup
        self.largest = max(map(len, lineup.values()))
        self.empty_places = {
            team: self.largest - len(names)
            for team, names in lineup.items()
            if ratings.has_placeholders and len(names) < self.largest
        }
        self.has_several_ratings = len(ratings.labels) > 1
        decimals = ratings.given.decimals
        self.format = theme.decimal_format(max(decimals, 2) if ratings.is_by_average else decimals)

    @property
    def has_ratings_to_balance(self) -> bool:
        """Return whether the players on the teams have ratings that are not all the same."""
        return len({self.ratings.units[n] for names in self.lineup.values() for n in names}) > 1

    @cached_property
    def gap(self) -> float:
        """Return the widest gap between the strongest and the weakest team in any rating."""
        by_rating = zip(*self._strengths.values(), strict=True)
        return round(
            max((max(strengths) - min(strengths) for strengths in by_rating), default=0), 8
        )

    @property
    def close_gap(self) -> float:
        """Return the widest gap that counts as close, given the range of players' ratings."""
        widest = max(
            max(column) - min(column) for column in zip(*self.ratings.units.values(), strict=True)
        )
        places = 1 if self.ratings.is_by_average else self.largest
        return self.ratings.as_number(widest * CLOSE_SHARE * places)

    @property
    def gap_in_words(self) -> str:
        """Return a clause about the gap, such as "totals are 0.5 apart"."""
        what = "averages" if self.ratings.is_by_average else "totals"
        if not self.gap:
            return f"{what} are equal" + " in every rating" * self.has_several_ratings
        apart = f"{self.format_gap(self.gap)} apart"
        several = f"{what} are at most {apart} in any rating"
        return several if self.has_several_ratings else f"{what} are {apart}"

    @property
    def empty_places_caveat(self) -> str:
        """Return the words that follow the gap if it counts empty places, or else ""."""
        return f", with each empty place {_AS_MIDDLING}" * bool(self.empty_places)

    def format_gap(self, gap: float) -> str:
        """Return a gap as text, with as many decimals as suit totals or averages."""
        return (
            in_few_decimals(gap) if self.ratings.is_by_average else format_value(gap, self.format)
        )

    def notices(self) -> Iterator[Notice]:
        """Yield a notice that empty places count as median players, if any are so counted."""
        if self.empty_places and self.ratings.labels:
            how = "a player short" if max(self.empty_places.values()) == 1 else "short of players"
            yield Notice(
                f"{count_of(len(self.empty_places), 'team is', 'teams are')} {how}. An empty "
                "place counts as a player with the median rating, such as a typical substitute.",
                (Advice("If they will really play short", "short_teams", "total"),),
            )

    def facts(self) -> Iterator[Fact]:
        """Yield a fact with the number of empty places, if there are any."""
        if places := sum(self.empty_places.values()):
            yield make_fact(
                "Empty places", places, "They fill each team up to the size of the largest."
            )

    def as_sorted(self, bench: Sequence[str], claims: SolverClaims) -> SortedTeams:
        """Return the teams as `SortedTeams`, with the bench and a placeholder for empty places."""
        ratings, numbers, teams, people = self.ratings, count(1), [], list[SortedPlayer]()
        for number, (team, names) in enumerate([*self.lineup.items(), (BENCH, bench)], start=1):
            empty = [placeholder_name(next(numbers)) for _ in range(self.empty_places.get(team, 0))]
            strength = next(reversed(self._strengths.get(team, [])), None)
            if members := list(map(self._member, [*names, *empty])):
                teams.append(SortedTeam(team, members, format_value(strength, self.format)))
            people += (SortedPlayer(name=name, team=number) for name in names)
            people += (SortedPlayer(name=name, team=number, is_placeholder=True) for name in empty)
        people.sort(key=lambda person: (person.is_placeholder, name_key(person.name)))
        columns = [
            ResultColumn(label, theme.decimal_format(ratings.given.decimals))
            for label in ratings.labels
        ]
        return SortedTeams(
            teams, columns, Scorecard(parts=[self._scorecard_part()], people=people), claims
        )

    @cached_property
    def _strengths(self) -> dict[str, list[float]]:
        """Return each team's total or average in each rating, by the team's name."""
        ratings, strengths = self.ratings, {}
        for team, names in self.lineup.items():
            places = [ratings.units[name] for name in names]
            places += [ratings.empty_place] * self.empty_places.get(team, 0)
            divisor = len(places) if ratings.is_by_average else 1
            totals = map(sum, zip(*places, strict=True))
            strengths[team] = [ratings.as_number(total / divisor) for total in totals]
        return strengths

    def _member(self, name: str) -> SortedMember:
        """Return the ratings and any note of the named player or placeholder, for Teams."""
        ratings = self.ratings
        if name in ratings.units:
            units, note = ratings.units[name], GIVEN_THE_MEDIAN * (name in ratings.estimated)
        else:
            units = ratings.empty_place
            note = "Empty place" + f", {_AS_MIDDLING}" * bool(units)
        return SortedMember(name, list(map(ratings.as_number, units)), note)

    def _scorecard_part(self) -> Part:
        """Return the scorecard's only division, which measures each rating and team size."""
        labels, is_average = self.ratings.labels, self.ratings.is_by_average
        # The table numbers a repeated label, and the measures must use the same headers.
        headers = ResultTable.of([TEAM, NAME, *labels], []).headers[2:]
        titles = [f"{label} {'average' if is_average else 'total'}" for label in labels]
        if is_average and self.has_several_ratings:
            titles[-1] = "Overall average"
        measures = [
            Measure(
                title=title,
                column=header,
                is_average=is_average,
                is_strength=True,
                format=self.format,
            )
            for title, header in zip(titles, headers, strict=True)
        ]
        smallest = min(map(len, self.lineup.values()))
        players = Measure(title="Players", who="players", least=smallest, most=self.largest)
        teams = [TeamHeading(name=team) for team in self.lineup]
        return Part(teams=teams, measures=[*measures, players], gap=self.gap)
