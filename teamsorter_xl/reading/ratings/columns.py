"""Decide which columns are ratings. Where that is unclear, the organiser is asked."""

from dataclasses import dataclass
from decimal import Decimal

from teamsorter_xl.core.limits import MAX_CRITERIA
from teamsorter_xl.core.vocabulary import is_one_of
from teamsorter_xl.core.wording import list_of, quote
from teamsorter_xl.reading.cells.grid import Cell, Unreadable, text_of, words_of
from teamsorter_xl.reading.cells.levels import ratings_of_levels
from teamsorter_xl.reading.cells.values import numbers_of
from teamsorter_xl.reading.columns.contents import are_contacts_dates_or_money, are_unlike_ratings
from teamsorter_xl.reading.columns.headers import header_says, is_just_pin, is_rating_header
from teamsorter_xl.reading.columns.roles import RATING, Role
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.findings import SheetError
from teamsorter_xl.reading.questions import Question
from teamsorter_xl.reading.ratings.slips import USUAL_TOP
from teamsorter_xl.reading.ratings.words import (
    NOT_LEVELS,
    are_mostly_words,
    is_unrated,
    looks_like_levels,
)
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.reading.settings.kinds import plain_number, split_list

_USUAL_TOPS = (3, 4, 5, 8, 9, 10)
_MOST_CHOICES = 12
_MAY_HOLD_RATINGS = (None, Role.COACH, Role.POSITION)  # a coach's rating, or one for goalkeeping


@dataclass(frozen=True)
class RatingColumns:
    """The columns that were chosen as ratings, and how to combine them."""

    weights: dict[Column, Decimal | None]
    """This maps each column, in order, to its weight, or to None if none was given."""
    averaged: bool
    """This is true if the columns are several raters' scores for one skill."""


@dataclass(frozen=True)
class _RatingCandidate:
    """A column that could hold ratings, with the numbers in it."""

    column: Column
    values: list[Decimal]
    """The list is empty for levels in words."""

    def header_has(self, what: str) -> bool:
        """Return whether the column's header has a word from the word list `header.<what>`."""
        return header_says(what, self.column.header)

    @property
    def has_rating_header(self) -> bool:
        """Return whether the column's header names a rating or a playing position."""
        return is_rating_header(self.column.header) or self.column.role is Role.POSITION

    @property
    def scale_top(self) -> Decimal:
        """Return the column's largest absolute value once the top tenth or so is set aside.

        That way, one typing slip cannot change its scale.
        """
        ordered = sorted(map(abs, self.values)) or [Decimal(0)]
        return ordered[-1 - (len(ordered) + 7) // 10]

    @property
    def description(self) -> str:
        """Return the column's label with the range of its values, as in `Skill (1 to 5)`."""
        ends = [f"{float(end(self.values)):g}" for end in (min, max) if self.values]
        return self.column.label + (f" ({' to '.join(ends)})" if ends else "")


def choose_rating_columns(roster: Roster) -> RatingColumns:
    """Return the rating columns that the settings name or that are detected, and mark them used."""
    settings = roster.settings
    weights = (
        _columns_from_setting(roster) if settings.rating else dict.fromkeys(_detect_columns(roster))
    )
    if len(weights) > MAX_CRITERIA:
        raise roster.findings.fatal(
            roster.table.grid.title,
            f"There are {len(weights)} rating columns, and Team Sorter takes up to {MAX_CRITERIA}.",
            Advice("To choose some", "rating"),
        )
    averaged = settings.average_ratings
    if averaged is None:
        averaged = _are_raters(list(weights))
    roster.uses |= dict.fromkeys(weights, "ratings, averaged" if averaged else "ratings")
    return RatingColumns(weights, averaged)


def has_rating_columns(roster: Roster) -> bool:
    """Return whether a roster has a column that its header or the organiser calls a rating."""
    columns = (c for c in roster.table.columns if is_rating_header(c.header) or c.read_as == RATING)
    return any(column.read_as == RATING or _as_candidate(roster, column) for column in columns)


def _columns_from_setting(roster: Roster) -> dict[Column, Decimal | None]:
    """Return the columns that the Rating setting names, each with its weight or None.

    An entry is a header, or `header:weight`. A column with a weight of zero is left out, and `none`
    gives no columns.
    """
    table = roster.table

    def parse(text: str) -> tuple[str, Decimal | None]:
        header, _, weight = text.rpartition(":")
        exact = any(column.label == text for column in table.columns)
        if header and not exact and plain_number(weight) is not None:
            return header.strip(), plain_number(weight)
        return text, None

    if [words_of(text) for text in roster.settings.rating] == ["none"]:
        return {}
    weights: dict[Column, Decimal | None] = {}
    for text in roster.settings.rating:
        parts = [text] if table.find(parse(text)[0]) else split_list([text])
        for header, weight in map(parse, parts):
            weights[table.require(header, roster.findings)] = weight
    return {column: weight for column, weight in weights.items() if weight != 0}


def _detect_columns(roster: Roster) -> list[Column]:
    """Return the columns that hold ratings, asking the organiser if that is unclear."""
    table = roster.table
    stated = [c for c in table.columns if c.read_as == RATING and not table.is_blank(c)]
    found = [c for column in table.columns if (c := _as_candidate(roster, column)) is not None]
    varied = [c for c in found if len(set(c.values)) != 1 or _has_doubtful_cells(roster, c)]
    candidates = varied or [c for c in found if c.has_rating_header and any(c.values)]
    if any(c.values and c.has_rating_header for c in candidates):
        candidates = [c for c in candidates if c.values or _has_unreadable_cells(roster, c)]
    if roster.settings.average_ratings or _are_raters([c.column for c in candidates]):
        candidates = [c for c in candidates if not c.header_has("summary")] or candidates
    clear = _clear_rating_columns(candidates, roster)
    if stated or clear is not None:
        return sorted([*stated, *(c.column for c in clear or ())], key=lambda column: column.index)
    return _ask_rating_columns(roster, [*_letter_grade_candidates(roster, candidates), *candidates])


def _letter_grade_candidates(
    roster: Roster, found: list[_RatingCandidate]
) -> list[_RatingCandidate]:
    """Return further candidates: unused columns that hold levels such as A, B and C.

    Under an unknown header these could be school classes, so they are offered only when a question
    is asked anyway.
    """
    taken = {*roster.uses, *(candidate.column for candidate in found)}
    free = (c for c in roster.table.columns if c not in taken and not (c.role or c.read_as))
    answers = {
        c: set(map(text_of, _rated_cells(roster, c)))
        for c in free
        if not header_says("not_skill", c.header)
    }
    return [
        _RatingCandidate(c, [])
        for c, texts in answers.items()
        if len(texts) > 2 and ratings_of_levels(texts)
    ]


def _clear_rating_columns(
    candidates: list[_RatingCandidate], roster: Roster
) -> list[_RatingCandidate] | None:
    """Return the candidates that are clearly ratings, or None if the organiser must be asked.

    Columns with rating headers on one scale are clear, and so are other columns that nothing speaks
    against.
    """
    if not candidates:
        return []
    parts = [c for c in candidates if not c.header_has("summary")]
    if parts and len(parts) < len(candidates):
        totals = [c for c in candidates if c not in parts]
        are_derived = all(_is_sum_or_mean(total, parts) for total in totals)
        return _clear_rating_columns(parts, roster) or totals[:1] if are_derived else None
    unfamiliar, scale = [c for c in candidates if not c.has_rating_header], roster.settings.scale
    if len(candidates) == 1:
        (only,) = candidates
        top = max(map(abs, scale)) if scale else USUAL_TOP
        is_plain = bool(only.values) and only.scale_top <= top
        others = (c for c in roster.table.columns if c not in roster.uses and c != only.column)
        is_the_only_data = all(map(roster.table.is_blank, others)) and bool(only.values)
        is_clear = not unfamiliar or is_plain or is_the_only_data or not roster.table.header_row
        is_a_school_year = words_of(only.column.header) == "grade" and only.values
        return candidates if is_clear and not is_a_school_year else None
    if not all(c.values or _has_unreadable_cells(roster, c) for c in candidates):
        return None if unfamiliar or any(c.values for c in candidates) else candidates
    if scale:
        return candidates if all(c.scale_top <= max(map(abs, scale)) for c in unfamiliar) else None
    plain = [c for c in candidates if is_one_of("header.rating", words_of(c.column.header))]
    if unfamiliar and plain:
        is_alone = len(unfamiliar) == len(candidates) - 1
        return (
            plain if is_alone and not any(_are_one_scale([*plain, c]) for c in unfamiliar) else None
        )
    known = [value for c in candidates if c.has_rating_header for value in c.values]
    are_more_skills = len(candidates) - len(unfamiliar) > 1 and all(
        min(known) <= min(c.values) and max(c.values) <= max(known)
        for c in unfamiliar
        if c.values and known
    )
    is_clear = _are_one_scale(candidates) and (
        are_more_skills or 2 * len(unfamiliar) < len(candidates)
    )
    return candidates if is_clear and len(candidates) <= MAX_CRITERIA else None


def _are_one_scale(candidates: list[_RatingCandidate]) -> bool:
    """Return whether the candidates' top values are close enough to be on the same scale."""
    tops = [candidate.scale_top for candidate in candidates]
    return max(tops) <= USUAL_TOP or max(tops) < 2 * min(tops)


def _is_sum_or_mean(total: _RatingCandidate, parts: list[_RatingCandidate]) -> bool:
    """Return whether a column is the sum or the mean of others, and so adds nothing new."""
    if not parts[1:] or any(len(part.values) != len(total.values) for part in parts):
        return False
    sums = [sum(row_values) for row_values in zip(*(part.values for part in parts), strict=True)]
    return any(
        all(
            abs(row_sum / count - value) <= Decimal("0.5")
            for row_sum, value in zip(sums, total.values, strict=True)
        )
        for count in (Decimal(1), Decimal(len(parts)))
    )


def _ask_rating_columns(roster: Roster, candidates: list[_RatingCandidate]) -> list[Column]:
    """Ask which of the candidates are ratings, and return the chosen columns.

    `SheetError` is raised until there is an answer.
    """

    def likelihood(candidate: _RatingCandidate) -> tuple[bool, ...]:
        """Return a sort key that is higher for a column that is likelier to be the rating."""
        is_plain = is_one_of("header.rating", words_of(candidate.column.header))
        is_full = len(candidate.values) in (0, len(roster.names))
        return (
            is_plain,
            candidate.header_has("summary"),
            candidate.header_has("rating"),
            candidate.has_rating_header,
            is_full,
            candidate.scale_top in _USUAL_TOPS,
        )

    ranked = sorted(candidates, key=likelihood, reverse=True)[:_MOST_CHOICES]
    options = [[candidate] for candidate in ranked]
    familiar = [
        candidate
        for candidate in candidates
        if candidate.has_rating_header and not candidate.header_has("summary")
    ]
    for several in (candidates, familiar):
        are_alike = 1 < len(several) <= MAX_CRITERIA and _are_one_scale(several)
        if are_alike and all(candidate.values for candidate in several) and several not in options:
            options.insert(int(any(likelihood(ranked[0])[:2])), several)
    choices = {
        ", ".join(candidate.column.label for candidate in option): list_of(
            (candidate.description for candidate in option), most=6
        )
        for option in options
    }
    by_answer = {
        answer: [candidate.column for candidate in option]
        for answer, option in zip(choices, options, strict=False)
    }
    by_answer["none"], choices["none"] = [], "None of them, so that skill is left to chance"

    def columns_in(answer: str) -> list[Column]:
        columns = [roster.table.find(header) for header in split_list([answer])]
        return [column for column in columns if column] if all(columns) else []

    could_be = list_of((quote(candidate.column.label) for candidate in ranked), "or")
    text = f"Which columns are ratings? It could be {could_be}."
    question = Question(
        "ratings",
        text,
        choices,
        roster.table.grid.title,
        "headers with commas between",
        has_default=len(options[0]) == 1 and options[0][0].header_has("rating"),
    )
    answer = roster.findings.ask(question, columns_in)
    if answer is None:
        raise SheetError(roster.findings)  # all further reading would rest on a guess
    return by_answer[answer] if answer in by_answer else columns_in(answer)


def _rated_cells(roster: Roster, column: Column) -> list[Cell]:
    """Return a column's cells, without those that give no rating."""
    return [cell for cell in roster.table.cells(column) if not is_unrated(cell)]


def _as_candidate(roster: Roster, column: Column) -> _RatingCandidate | None:
    """Return a column as a candidate for ratings, or None if it cannot hold ratings.

    A column that is already used, or that the organiser has given a use, is not a candidate.
    """
    header, familiar = column.header, is_rating_header(column.header)
    is_settled = column in roster.uses or column.read_as or column.is_overruled
    if is_settled or column.role not in _MAY_HOLD_RATINGS:
        return None
    if header == "#" or is_just_pin(header) or (header_says("not_skill", header) and not familiar):
        return None
    cells = _rated_cells(roster, column)
    values = [number for number in numbers_of(cells) if number is not None]
    unreadable = sum(isinstance(cell, Unreadable) for cell in cells)
    if not cells:
        return None
    if are_mostly_words(cells):
        is_ruled_out = roster.findings.answers.answer_to(f"order of {column.label}") == NOT_LEVELS
        holds_levels = column.role is None and looks_like_levels(header, cells) and not is_ruled_out
        return _RatingCandidate(column, []) if holds_levels else None
    is_named = familiar and header_says("rating", header)
    is_a_mark = set(values) <= {0, 1} and not is_named
    if (
        (values and is_a_mark)
        or (not is_named and are_contacts_dates_or_money(cells))
        or (not familiar and are_unlike_ratings(values))
    ):
        return None
    return (
        _RatingCandidate(column, values)
        if is_named or 2 * (len(values) + unreadable) >= len(cells)
        else None
    )


def _has_doubtful_cells(roster: Roster, candidate: _RatingCandidate) -> bool:
    """Return whether a possible rating column has answers that are not numbers.

    A single number, under a rating's header or under none, counts as doubtful too.
    """
    header = candidate.column.header
    # A lone number under no header may be the 5 of an unquoted 3,5.
    few = len(candidate.values) == 1 and (is_rating_header(header) or not header)
    return few or len(_rated_cells(roster, candidate.column)) > len(candidate.values)


def _has_unreadable_cells(roster: Roster, candidate: _RatingCandidate) -> bool:
    """Return whether a candidate's column has an error value or a formula with no result."""
    return any(isinstance(cell, Unreadable) for cell in roster.table.cells(candidate.column))


def _are_raters(columns: list[Column]) -> bool:
    """Return whether the columns are several raters' scores for one skill.

    Their headers must name raters, or be the same. Any others must be self-ratings or summaries.
    """
    repeated = {column.header.casefold() for column in columns if column.is_a_repeat} - {""}
    others = [
        c.header
        for c in columns
        if not header_says("rater", c.header) and c.header.casefold() not in repeated
    ]
    others_fit = all(
        "self" in words_of(header) or header_says("summary", header) for header in others
    )
    return len(columns) - len(others) > 1 and others_fit
