"""A column of ratings in words, as numbers."""

import re
from collections.abc import Sequence
from decimal import Decimal

from teamsorter_xl.core.vocabulary import is_one_of
from teamsorter_xl.core.wording import listed
from teamsorter_xl.reading.cells.grid import Cell, text_of, words_of
from teamsorter_xl.reading.cells.levels import level_of, likeliest_order, ratings_of_levels
from teamsorter_xl.reading.cells.values import means_nothing, number_of, yes_or_no
from teamsorter_xl.reading.columns.headers import says_rating
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.questions import Question, fit_for_a_key, key_of
from teamsorter_xl.reading.roster.roster import Roster

_MOST_LEVELS = 12
_THEN = " < "


def is_unrated(cell: Cell) -> bool:
    return means_nothing(cell) or cell == "?" or is_one_of("answer.unrated", words_of(cell))


def are_levels(answers: Sequence[Cell]) -> bool:
    """Rather than numbers with a few slips."""
    return 2 * sum(isinstance(c, str) and number_of(c) is None for c in answers) > len(answers)


def looks_like_levels(header: str, answers: Sequence[Cell]) -> bool:
    """Under a header that says so, any few words. Under another, mostly words that are known."""
    texts = set(map(text_of, answers))
    if all(yes_or_no(text) is not None for text in texts) and not texts <= {"S", "F"}:
        return False
    is_few = len(set(map(key_of, texts))) <= min(_MOST_LEVELS, max(len(answers) - 1, 3))
    known = sum(level_of(text) is not None for text in texts)
    if says_rating(header) or words_of(header) in ("grade", "tier"):
        return is_few or 2 * known > len(texts) or ratings_of_levels(texts) is not None
    are_tiers = min(map(len, texts)) > 2 and ratings_of_levels(texts) is not None
    return len(texts) > 1 and (are_tiers or (is_few and 2 * known > len(texts)))


def numbers_for_levels(roster: Roster, column: Column, cells: list[Cell]) -> list[Decimal | None]:
    spelling = {key_of(text_of(c)): text_of(c) for c in reversed(cells) if not is_unrated(c)}
    ratings = ratings_of_levels(spelling.values()) or _asked(roster, column, [*spelling.values()])
    ranked = (
        f"{fit_for_a_key(text)} = {ratings[text].normalize():f}"
        for text in sorted(ratings, key=lambda t: (ratings[t], t))
    )
    roster.findings.notes.append(f"{column.label} was read as: {listed(ranked, most=40)}.")
    return [None if is_unrated(c) else ratings[spelling[key_of(text_of(c))]] for c in cells]


def _asked(roster: Roster, column: Column, texts: list[str]) -> dict[str, Decimal]:
    keys = {text: key_of(fit_for_a_key(text).replace("<", " ")) for text in texts}

    def ranks(order: str) -> dict[str, Decimal]:
        """Empty unless every level is in it. It may have more, from another week."""
        parts = order.split(_THEN.strip()) if _THEN.strip() in order else re.split("[,;]", order)
        parts = parts if key_of(order) not in keys.values() else [order]
        rank = {key_of(part): Decimal(number) for number, part in enumerate(parts, start=1)}
        found = {text: rank.get(keys[text]) for text in texts}
        return {text: own for text, own in found.items() if own} if all(found.values()) else {}

    key = f"order of {column.label}"
    order = [fit_for_a_key(text).replace("<", " ") for text in likeliest_order(texts)]
    before = list(map(key_of, re.split("[<,;]", roster.findings.answers.to(key))))
    if any(before):  # a new word goes among those whose order was given
        middle = len(before) / 2 - 0.75  # never a whole number, so it ties with no known word
        order.sort(key=lambda own: before.index(key_of(own)) if key_of(own) in before else middle)
    orders = (_THEN.join(own) for own in (order, order[::-1]))
    question = Question(
        key,
        f"{column.label} has words. What is their order, from the weakest up?",
        {own: own for own in orders},
        roster.table.header_place(column),
        "the words in order with commas between",
    )
    return ranks(roster.findings.settle(question, ranks))
