"""The counts that share out the answers in a column."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.limits import MAX_SPREAD_ANSWERS
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.wording import capitalised
from teamsorter_xl.solvers.league.model.division_input import GENDER, DivisionInput
from teamsorter_xl.solvers.league.params import WEIGHTS
from teamsorter_xl.solvers.league.rules.counts import Count, Priority

_MOST_ANSWERS_SHOWN = 20


def each_answer(
    answers: list[list[tuple[str, str]]], priority: Priority, brief: DivisionInput
) -> Iterator[Count]:
    """Yield a count for each answer. The rarest go first, as a team feels the lack of those."""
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
    for rank, ((column, said), times) in reversed(list(enumerate(commonest))):
        who, chosen = brief.called(column, said), frozenset(givers[column, said])
        figure = f"{column}: {said}" if rank < _MOST_ANSWERS_SHOWN else None
        title = capitalised(who) if column == GENDER else ""
        count = Count(who, chosen, priority, figure=figure, title=title)
        if times > 1:
            weight = WEIGHTS.an_answer if figure else 0
            yield giving_way(replace(count, weight=weight), column, brief)
        elif figure:  # one player is even on any team
            yield replace(count, priority=Priority.LAST)


def giving_way(count: Count, column: str, brief: DivisionInput) -> Count:
    """Return the count, loosened as far as a rule of never alone in its column needs.

    Too few for two on every team go in twos, and the column's other answers fill the places left.
    """
    alone = (
        q for q in brief.division.quotas if q.never_alone and name_key(q.column) == name_key(column)
    )
    scarce = [who for who in map(brief.counted_by, alone) if 0 < len(who) < 2 * brief.teams]
    if count.players in scarce:
        return replace(count, limits=(0, 2 + len(count.players) % 2))
    return replace(count, priority=Priority.LAST) if scarce else count
