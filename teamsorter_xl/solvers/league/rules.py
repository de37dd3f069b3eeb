"""The rules of a league. To add one, write a function here and put it in `ENTRIES`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_SPREAD_ANSWERS
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import quoted
from teamsorter_xl.solvers.league.players import MAN, NON_BINARY, WOMAN, Player
from teamsorter_xl.solvers.league.rule_kinds import Average, Count, Pair, Priority, Rule, TeamChoice

Players = Sequence[Player]

_MOST_ANSWERS_SHOWN = 20
_IN_THE_PLURAL = {("Gender", MAN): "men", ("Gender", NON_BINARY): "non-binary players"}


def rules_of(players: Players, teams: int) -> list[Rule]:
    return [rule for entry in ENTRIES for rule in entry(players, teams)]


def groups(players: Players, teams: int) -> Iterator[Rule]:
    members: defaultdict[str, list[int]] = defaultdict(list)
    for index, player in enumerate(players):
        if player.given.group.strip():
            members[name_key(player.given.group)].append(index)
    for group in members.values():
        label = players[group[0]].given.group
        yield from (Pair(a, b, together=True, label=label) for a, b in pairwise(group))


def pins(players: Players, teams: int) -> Iterator[Rule]:
    for index, player in enumerate(players):
        if player.given.pin:
            yield TeamChoice(index, frozenset([player.given.pin - 1]))


def keep_aparts(players: Players, teams: int) -> Iterator[Rule]:
    for index, player in enumerate(players):
        yield from (Pair(index, other, together=False) for other in player.keep_apart)


def requests(players: Players, teams: int) -> Iterator[Rule]:
    for index, player in enumerate(players):
        yield from (Pair(index, other, together=True, weight=1) for other in player.plays_with)


def captains(players: Players, teams: int) -> Iterator[Rule]:
    """Those in one group are co-captains."""
    if chosen := _who(players, lambda player: player.given.captain):
        yield Count(
            "captains",
            chosen,
            Priority.NEVER_BROKEN,
            one="captain",
            once_a_group=True,
            figure="captains",
        )


def women(players: Players, teams: int) -> Iterator[Rule]:
    if chosen := _who(players, lambda player: player.gender == WOMAN):
        yield Count("women", chosen, Priority.BEFORE_SIZES, weight=3.4, figure="women")


def sizes(players: Players, teams: int) -> Iterator[Rule]:
    yield Count("players", frozenset(range(len(players))), Priority.SIZES, weight=3, figure="size")


def other_genders(players: Players, teams: int) -> Iterator[Rule]:
    answers = [[("Gender", p.gender)] if p.gender not in (WOMAN, "") else [] for p in players]
    yield from _each_answer(answers, Priority.AFTER_SIZES)
    unanswered = _who(players, lambda player: not player.gender)
    if 0 < len(unanswered) < len(players):
        yield Count("players with no gender given", unanswered, Priority.LAST, weight=1.5)


def spread_columns(players: Players, teams: int) -> Iterator[Rule]:
    """Positions, and any other column whose answers are to be shared out."""
    answers = [[each for each in p.given.spread.items() if each[1]] for p in players]
    yield from _each_answer(answers, Priority.BEFORE_AVERAGES)


def skill(players: Players, teams: int) -> Iterator[Rule]:
    """The gap in averages has its own place in the score. Here it steers what is left."""
    if any(player.given.rating for player in players):
        yield Average([player.shown_rating for player in players], 3, "average_rating")


def womens_skill(players: Players, teams: int) -> Iterator[Rule]:
    ratings = [player.shown_rating if player.gender == WOMAN else None for player in players]
    if any(player.given.rating for player in players) and any(r is not None for r in ratings):
        yield Average(ratings, 4, "women_average")


def attendance(players: Players, teams: int) -> Iterator[Rule]:
    given = [player.given.attendance for player in players]
    if any(value is not None for value in given):
        yield Average(
            [None if value is None else float(value) for value in given], 2.5, "attendance"
        )


def newcomers(players: Players, teams: int) -> Iterator[Rule]:
    if chosen := _who(players, lambda player: player.given.new):
        yield Count("new players", chosen, Priority.LAST, weight=2, figure="newcomers")


def stars_and_beginners(players: Players, teams: int) -> Iterator[Rule]:
    """So that equal averages do not hide a team of extremes."""
    ratings = [player.rating for player in players]
    ordered, mean = sorted(ratings), fmean(ratings)
    yield Average([abs(rating - mean) for rating in ratings], 0.7)

    def ends(size: int, weight: float, is_shown: bool = False) -> Iterator[Rule]:
        strong = _who(players, lambda player: player.rating >= ordered[-size])
        weak = _who(players, lambda player: player.rating <= ordered[size - 1])
        for name, chosen in (("strongest", strong), ("weakest", weak)):
            figure = name if is_shown else None
            yield Count(f"{name} players", chosen, Priority.LAST, weight=weight, figure=figure)

    for for_each_team, weight in ((1, 1.3), (2, 0.8)):
        if for_each_team * teams <= len(players) // 2:
            yield from ends(for_each_team * teams, weight)
    quarter = max(len(players) // 4, 1)
    yield from ends(quarter, 1.8, is_shown=ordered[quarter - 1] < ordered[-quarter])


ENTRIES: list[Callable[[Players, int], Iterator[Rule]]] = [
    groups,
    pins,
    keep_aparts,
    requests,
    captains,
    women,
    sizes,
    other_genders,
    spread_columns,
    skill,
    womens_skill,
    attendance,
    newcomers,
    stars_and_beginners,
]


def _who(players: Players, test: Callable[[Player], bool]) -> frozenset[int]:
    return frozenset(index for index, player in enumerate(players) if test(player))


def _each_answer(answers: list[list[tuple[str, str]]], priority: Priority) -> Iterator[Count]:
    """A count for each (column, answer). The rarest go first: a team feels the lack of those."""
    givers: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for index, own in enumerate(answers):
        for answer in sorted(own):
            givers[answer].add(index)
    commonest = Counter({answer: len(who) for answer, who in givers.items()}).most_common()
    if sum(times > 1 for _, times in commonest) > MAX_SPREAD_ANSWERS:
        raise InputError(
            f"{commonest[MAX_SPREAD_ANSWERS][0][0]} has too many different answers to spread. "
            f"Team Sorter spreads up to {MAX_SPREAD_ANSWERS} in all."
        )
    for rank, (each, times) in reversed(list(enumerate(commonest))):
        (column, said), chosen = each, frozenset(givers[each])
        who = _IN_THE_PLURAL.get(each, f"players with {column} {quoted(said)}")
        figure = f"{column}: {said}" if rank < _MOST_ANSWERS_SHOWN else None
        if times > 1:
            yield Count(who, chosen, priority, weight=1.5 if figure else 0, figure=figure)
        elif figure:  # one player is even on any team
            yield Count(who, chosen, Priority.LAST, figure=figure)
