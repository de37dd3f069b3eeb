"""The rules of a league. To add one, write a function here and put it in `ENTRIES`."""

from collections.abc import Callable, Iterable, Iterator
from statistics import fmean

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import capitalised, possessive
from teamsorter_xl.solvers.league.model.division_input import GENDER, DivisionInput
from teamsorter_xl.solvers.league.model.genders import WOMAN
from teamsorter_xl.solvers.league.model.players import Player
from teamsorter_xl.solvers.league.model.spreading import each_answer, giving_way
from teamsorter_xl.solvers.league.params import WEIGHTS
from teamsorter_xl.solvers.league.rules.averages import Average
from teamsorter_xl.solvers.league.rules.counts import Count, Priority
from teamsorter_xl.solvers.league.rules.groups import Group
from teamsorter_xl.solvers.league.rules.keep_apart import KeepApart
from teamsorter_xl.solvers.league.rules.nights import Nights
from teamsorter_xl.solvers.league.rules.pins import Pins
from teamsorter_xl.solvers.league.rules.requests import Requests
from teamsorter_xl.solvers.league.rules.rule import Rule

_MOST_IN_A_QUARTER = 0.4
"""Where ties make more than this share the strongest or the weakest, the figure says nothing."""


def rules_of(brief: DivisionInput) -> list[Rule]:
    return [rule for entry in ENTRIES for rule in entry(brief)]


def groups(brief: DivisionInput) -> Iterator[Rule]:
    return _together(enumerate(player.given.group for player in brief.players))


def families(brief: DivisionInput) -> Iterator[Rule]:
    return _together(enumerate(player.given.family for player in brief.players))


def pins(brief: DivisionInput) -> Iterator[Rule]:
    given = {index: p.given.pin for index, p in enumerate(brief.players) if p.given.pin}
    if not all(1 <= team <= brief.teams for teams in given.values() for team in teams):
        raise InputError("pin must be between 1 and number_of_teams")
    if given:
        yield Pins({p: frozenset(team - 1 for team in teams) for p, teams in given.items()})


def current_teams(brief: DivisionInput) -> Iterator[Rule]:
    teams = enumerate(player.given.current_team for player in brief.players)
    given = {index: team for index, team in teams if team is not None}
    if not all(1 <= team <= brief.teams for team in given.values()):
        raise InputError("current_team must be between 1 and number_of_teams")
    if given and brief.holds_current_teams:
        yield Pins({player: frozenset([team - 1]) for player, team in given.items()})


def keep_aparts(brief: DivisionInput) -> Iterator[Rule]:
    if pairs := [(n, other) for n, p in enumerate(brief.players) for other in p.keep_apart]:
        yield KeepApart(pairs)


def requests(brief: DivisionInput) -> Iterator[Rule]:
    if pairs := [(n, other) for n, p in enumerate(brief.players) for other in p.plays_with]:
        yield Requests(pairs)


def captains(brief: DivisionInput) -> Iterator[Rule]:
    """Yield the count of captains. Those in one group are co-captains, and count as one."""
    return _leaders(brief.who(lambda p: p.given.captain), "captains", "captain", "captains")


def coaches(brief: DivisionInput) -> Iterator[Rule]:
    """Yield the rules for coaches, who are counted by way of the children on their team."""
    named = (
        (index, coach)
        for index, player in enumerate(brief.players)
        for coach in (player.given.coach, player.given.assistant_coach)
        if isinstance(coach, str)
    )
    yield from _together(named)
    heads = brief.who(lambda player: player.given.coach)
    assistants = brief.who(lambda player: player.given.assistant_coach)
    yield from _leaders(heads, "head coaches", "head coach", "head_coaches")
    yield from _leaders(assistants, "assistant coaches", "", "assistant_coaches")
    if heads and assistants:  # so that a team with no head coach is the first to get an assistant
        yield Count(
            "coaches", heads | assistants, Priority.LAST, once_a_group=True, weight=WEIGHTS.coaches
        )


def quotas(brief: DivisionInput) -> Iterator[Rule]:
    for quota in brief.division.quotas:
        who, chosen = brief.called(quota.column, quota.answer), brief.counted_by(quota)
        most = len(brief.players) if quota.at_most is None else quota.at_most
        is_gender = name_key(quota.column) == name_key(GENDER)
        yield Count(
            who,
            chosen,
            Priority.NEVER_BROKEN,
            limits=(quota.at_least, most),
            never_alone=quota.never_alone,
            figure=None if is_gender else f"{quota.column}: {quota.answer}",
        )


def practice_nights(brief: DivisionInput) -> Iterator[Rule]:
    number = {name_key(night): n for n, night in enumerate(brief.request.nights)}
    barred = {
        index: nights
        for index, player in enumerate(brief.players)
        if (nights := frozenset(_known(number, player.given.cannot_practise)))
    }
    kept = brief.request.team_nights
    settled = {
        team: night
        for team, name in enumerate(brief.division.team_names)
        for night in _known(number, [kept.get(name, "")])
    }
    if number:
        yield Nights(brief.request.nights, barred, brief.room_a_night, settled)


def women(brief: DivisionInput) -> Iterator[Rule]:
    if chosen := brief.who(_is_a_woman):
        who = brief.called(GENDER, WOMAN)
        title = capitalised(who)
        count = Count(
            who, chosen, Priority.BEFORE_SIZES, weight=WEIGHTS.women, figure="women", title=title
        )
        yield giving_way(count, GENDER, brief)


def sizes(brief: DivisionInput) -> Iterator[Rule]:
    everyone = frozenset(range(len(brief.players)))
    yield Count("players", everyone, Priority.SIZES, weight=WEIGHTS.sizes, figure="size")


def other_genders(brief: DivisionInput) -> Iterator[Rule]:
    answers = [[(GENDER, p.gender)] if p.gender not in (WOMAN, "") else [] for p in brief.players]
    yield from each_answer(answers, Priority.AFTER_SIZES, brief)
    unanswered = brief.who(lambda player: not player.gender)
    if 0 < len(unanswered) < len(brief.players):
        yield Count(
            "players with no gender given", unanswered, Priority.LAST, weight=WEIGHTS.an_answer
        )


def spread_columns(brief: DivisionInput) -> Iterator[Rule]:
    """Yield a count for each position, and each other answer that is to be shared out."""
    answers = [[each for each in p.given.spread.items() if each[1]] for p in brief.players]
    return each_answer(answers, Priority.BEFORE_AVERAGES, brief)


def turnout(brief: DivisionInput) -> Iterator[Rule]:
    """Yield the floors that leave no team short of players, or of women, on any game date."""
    everyone, who_women = frozenset(range(len(brief.players))), brief.called(GENDER, WOMAN)
    floors = (
        ("players", everyone, Priority.FIRST_FLOOR, "present"),
        (who_women, brief.who(_is_a_woman), Priority.SECOND_FLOOR, "women_present"),
    )
    absent: dict[str, set[int]] = {date: set() for date in brief.request.game_dates}
    for index, player in enumerate(brief.players):
        for date in player.given.away:
            absent[date].add(index)
    for who, chosen, priority, figure in floors:
        for date in absent if chosen else ():
            present = chosen - absent[date]
            yield Count(who, present, priority, weight=WEIGHTS.turnout, figure=figure, title=date)


def skill(brief: DivisionInput) -> Iterator[Rule]:
    """Yield the average rating, which steers the rest. Its gap has its own place in the score."""
    ratings = [player.shown_rating for player in brief.players]
    by_total = brief.request.short_teams == "total"
    if brief.is_rated:
        yield Average(ratings, 0 if by_total else WEIGHTS.skill, "average_rating")
    if brief.is_rated and by_total:
        yield Average(
            ratings, WEIGHTS.skill, "total_rating", summed=True, empty_place=brief.empty_place
        )


def each_skill(brief: DivisionInput) -> Iterator[Rule]:
    """Yield each skill's average, so that equal ratings do not hide a team of attackers."""
    given = [player.given.rating for player in brief.players]
    skills = max(map(len, given))
    for number in range(skills) if skills > 1 else ():
        yield Average([float(own[number]) if own else None for own in given], WEIGHTS.each_skill)


def womens_skill(brief: DivisionInput) -> Iterator[Rule]:
    ratings = [player.shown_rating if _is_a_woman(player) else None for player in brief.players]
    if brief.is_rated and any(rating is not None for rating in ratings):
        title = f"{possessive(capitalised(brief.called(GENDER, WOMAN)))} average"
        yield Average(ratings, WEIGHTS.womens_skill, "women_average", title)


def attendance(brief: DivisionInput) -> Iterator[Rule]:
    given = [player.given.attendance for player in brief.players]
    if any(value is not None for value in given):
        values = [None if value is None else float(value) for value in given]
        yield Average(values, WEIGHTS.attendance, "attendance")


def newcomers(brief: DivisionInput) -> Iterator[Rule]:
    if chosen := brief.who(lambda player: player.given.new):
        yield Count(
            "new players", chosen, Priority.LAST, weight=WEIGHTS.newcomers, figure="newcomers"
        )


def stars_and_beginners(brief: DivisionInput) -> Iterator[Rule]:
    """Yield the rules that stop equal averages from hiding a team of extremes."""
    ratings = [player.shown_rating for player in brief.players]
    mean, everyone = fmean(ratings), len(ratings)
    yield Average([abs(rating - mean) for rating in ratings], WEIGHTS.distance_from_the_mean)
    for name, sign, beyond in (("strongest", -1, "more"), ("weakest", 1, "less")):
        who, ranked = f"{name} players", sorted(sign * rating for rating in ratings)
        for size, weight in (
            (brief.teams, WEIGHTS.one_a_team_at_an_end),
            (2 * brief.teams, WEIGHTS.two_a_team_at_an_end),
        ):
            if size <= everyone // 2:
                chosen = _up_to(ratings, sign, ranked[size - 1])
                yield Count(who, chosen, Priority.LAST, weight=weight)
        # Equal ratings count alike, so the cut goes where it comes nearest to a quarter.
        up_to = {rating: count for count, rating in enumerate(ranked, start=1)}
        cut = min(up_to, key=lambda rating: abs(up_to[rating] - everyone / 4))
        figure = name if up_to[cut] <= everyone * _MOST_IN_A_QUARTER else None
        title = f"Rated {sign * cut + 0:.7g} or {beyond}"  # adding 0 turns -0 into 0
        chosen = _up_to(ratings, sign, cut)
        yield Count(
            who, chosen, Priority.LAST, weight=WEIGHTS.quarter_at_an_end, figure=figure, title=title
        )


ENTRIES: list[Callable[[DivisionInput], Iterator[Rule]]] = [
    groups,
    families,
    pins,
    current_teams,
    keep_aparts,
    requests,
    captains,
    coaches,
    quotas,
    practice_nights,
    women,
    sizes,
    other_genders,
    spread_columns,
    turnout,
    skill,
    each_skill,
    womens_skill,
    attendance,
    newcomers,
    stars_and_beginners,
]


def _is_a_woman(player: Player) -> bool:
    return player.gender == WOMAN


def _together(labels: Iterable[tuple[int, str]]) -> Iterator[Rule]:
    """Return a group for the players of each label."""
    members: dict[str, tuple[str, list[int]]] = {}
    for player, label in labels:
        if label.strip():
            members.setdefault(name_key(label), (label, []))[1].append(player)
    return (Group(label, group) for label, group in members.values() if len(group) > 1)


def _leaders(chosen: frozenset[int], who: str, one: str, figure: str) -> Iterator[Rule]:
    if chosen:
        yield Count(who, chosen, Priority.NEVER_BROKEN, one=one, once_a_group=True, figure=figure)


def _known(numbers: dict[str, int], names: Iterable[str]) -> Iterator[int]:
    return (numbers[key] for key in map(name_key, names) if key in numbers)


def _up_to(ratings: list[float], sign: int, cut: float) -> frozenset[int]:
    return frozenset(index for index, rating in enumerate(ratings) if sign * rating <= cut)
