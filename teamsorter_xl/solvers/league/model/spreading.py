"""Make the counts that spread the answers in a column, such as positions, over the teams."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_SPREAD_ANSWERS
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import capitalise
from teamsorter_xl.solvers.league.model.division_input import GENDER, DivisionInput
from teamsorter_xl.solvers.league.params import WEIGHTS
from teamsorter_xl.solvers.league.rules.counts import Count, Priority

_MOST_ANSWERS_SHOWN = 20


def counts_for_answers(
    answers: list[list[tuple[str, str]]], priority: Priority, inputs: DivisionInput
) -> Iterator[Count]:
    """Yield a count that spreads the players of each (column, answer) pair over the teams.

    `answers` lists the pairs of each player. The rarest answers go first, because a team feels the
    lack of those most. An answer that only one player gives is just shown, or is skipped if there
    are many commoner ones. An `InputError` is raised if there are too many answers to spread.
    """
    givers: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for index, player_answers in enumerate(answers):
        for answer in sorted(player_answers):
            givers[answer].add(index)
    commonest = Counter({answer: len(who) for answer, who in givers.items()}).most_common()
    if sum(times > 1 for _, times in commonest) > MAX_SPREAD_ANSWERS:
        raise InputError(
            f"{commonest[MAX_SPREAD_ANSWERS][0][0]} has too many different answers to spread. "
            f"Team Sorter spreads up to {MAX_SPREAD_ANSWERS} in all."
        )
    for rank, ((column, value), times) in reversed(list(enumerate(commonest))):
        who, chosen = inputs.plural_for(column, value), frozenset(givers[column, value])
        figure = f"{column}: {value}" if rank < _MOST_ANSWERS_SHOWN else None
        title = capitalise(who) if column == GENDER else ""
        count = Count(who, chosen, priority, figure=figure, title=title)
        if times > 1:
            weight = WEIGHTS.each_answer if figure else 0
            yield loosen_for_never_alone(replace(count, weight=weight), column, inputs)
        elif figure:  # A single player is spread evenly on any team.
            yield replace(count, priority=Priority.LAST)


def loosen_for_never_alone(count: Count, column: str, inputs: DivisionInput) -> Count:
    """Return the count, loosened as far as a never-alone quota in the same column needs.

    If the quota's players are too few for two on every team, they are placed in twos, and the
    column's other answers fill the places that are left.
    """
    never_alone_quotas = (
        q
        for q in inputs.division.quotas
        if q.never_alone and name_key(q.column) == name_key(column)
    )
    scarce = [
        who
        for who in map(inputs.players_in_quota, never_alone_quotas)
        if 0 < len(who) < 2 * inputs.teams
    ]
    if count.players in scarce:
        return replace(count, limits=(0, 2 + len(count.players) % 2))
    return replace(count, priority=Priority.LAST) if scarce else count
