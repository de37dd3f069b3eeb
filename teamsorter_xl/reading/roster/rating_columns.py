"""Which columns are ratings. Where that is unclear the organiser is asked, never guessed for."""

from dataclasses import dataclass
from decimal import Decimal

from teamsorter_xl.core.limits import MAX_CRITERIA
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.grid import Unreadable, words_of
from teamsorter_xl.reading.cells.values import means_nothing, number_of, numbers_of, yes_or_no
from teamsorter_xl.reading.columns.headers import NOT_SKILL, RATER, RATING, SUMMARY, says_rating
from teamsorter_xl.reading.columns.roles import Role, role_of
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.reading.settings.kinds import split_list

_MOST_LEVELS = 8


@dataclass(frozen=True)
class RatingColumns:
    weights: dict[Column, Decimal | None]
    """The columns in order, each with its weight if one was given."""
    averaged: bool
    """Whether they are several raters of one skill."""


@dataclass(frozen=True)
class _Candidate:
    column: Column
    values: list[Decimal]

    @property
    def words(self) -> str:
        return words_of(self.column.header)

    @property
    def top(self) -> Decimal:
        """Near the highest value, so that one slip does not make it another scale."""
        ordered = sorted(map(abs, self.values)) or [Decimal(0)]
        return ordered[-1 - (len(ordered) + 7) // 10]


def choose_rating_columns(roster: Roster) -> RatingColumns:
    settings = roster.settings
    weights = _named(roster) if settings.rating else dict.fromkeys(_detected(roster))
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
    return any(_candidate(roster, c) and says_rating(c.header) for c in roster.table.columns)


def _named(roster: Roster) -> dict[Column, Decimal | None]:
    table = roster.table

    def parse(text: str) -> tuple[str, Decimal | None]:
        header, _, weight = text.rpartition(":")
        exact = any(column.label == text for column in table.columns)
        if header and not exact and number_of(weight.strip()) is not None:
            return header.strip(), number_of(weight.strip())
        return text, None

    if [words_of(text) for text in roster.settings.rating] == ["none"]:
        return {}
    weights: dict[Column, Decimal | None] = {}
    for text in roster.settings.rating:
        parts = [text] if table.find(parse(text)[0]) else split_list([text])
        for header, weight in map(parse, parts):
            weights[table.require(header, roster.findings)] = weight
    return {column: weight for column, weight in weights.items() if weight != 0}


def _detected(roster: Roster) -> list[Column]:
    found = [c for column in roster.table.columns if (c := _candidate(roster, column)) is not None]
    varied = [c for c in found if len(set(c.values)) != 1 or _has_doubtful_cells(roster, c)]
    candidates = varied or [c for c in found if says_rating(c.column.header)]
    if roster.settings.average_ratings or _are_raters([c.column for c in candidates]):
        candidates = [c for c in candidates if not SUMMARY.search(c.words)] or candidates
    numeric = [c for c in candidates if c.values or _is_unreadable(roster, c)]
    if not any(says_rating(candidate.column.header) for candidate in numeric):
        _ask_about_words(roster)
    candidates = numeric
    if not candidates or _is_clear(candidates, roster):
        return [candidate.column for candidate in candidates]

    likeliest = max(candidates, key=lambda c: (bool(RATING.search(c.words)), len(c.values)))
    shown = (
        f"{quoted(c.column.label)} ({min(c.values):g} to {max(c.values):g})"
        if c.values
        else quoted(c.column.label)
        for c in candidates
    )
    raise roster.findings.fatal(
        roster.table.grid.title,
        f"Which columns are ratings? It could be {listed(shown, 'or')}. "
        "You may name several with commas between them, or none for teams by chance.",
        Advice("For example", "rating", likeliest.column.label),
    )


def _ask_about_words(roster: Roster) -> None:
    """Levels such as Beginner or A have no known order, but they can be spread evenly."""
    for column in roster.table.columns:
        cells = [cell for cell in roster.table.cells(column) if not means_nothing(cell)]
        is_about_skill = says_rating(column.header) or words_of(column.header) in ("grade", "tier")
        words = [cell for cell in cells if isinstance(cell, str) and number_of(cell) is None]
        if column in roster.uses or not is_about_skill or 2 * len(words) <= len(cells):
            continue
        spread = Advice("To share its answers out evenly", "spread", column.label)
        if all(yes_or_no(cell) is not None for cell in words):
            roster.findings.warn(f"{column.label} was not used.", spread)
        elif RATING.search(words_of(column.header)) or len(set(words)) <= _MOST_LEVELS:
            row = roster.table.rows[roster.table.cells(column).index(words[0])]
            raise roster.findings.fatal(
                roster.table.place(row, column),
                f"{column.label} has words such as {quoted(words[0])}. Type numbers.",
                spread,
                Advice("To ignore it", "rating", "none"),
            )


def _candidate(roster: Roster, column: Column) -> _Candidate | None:
    words, familiar = words_of(column.header), says_rating(column.header)
    has_another_role = role_of(column.header) not in (None, Role.COACH)  # a coach may give ratings
    if column in roster.uses or has_another_role or column.header == "#":
        return None
    if NOT_SKILL.search(words) and not familiar:
        return None
    cells = [cell for cell in roster.table.cells(column) if not means_nothing(cell)]
    values = [number for number in numbers_of(cells) if number is not None]
    unreadable = sum(isinstance(cell, Unreadable) for cell in cells)
    if not familiar and len(values) > 3 and values == list(range(1, len(values) + 1)):
        return None  # row numbers
    is_rating = familiar and RATING.search(words)
    if cells and (is_rating or 2 * (len(values) + unreadable) >= len(cells)):
        return _Candidate(column, values)
    return None


def _has_doubtful_cells(roster: Roster, candidate: _Candidate) -> bool:
    filled = sum(not means_nothing(cell) for cell in roster.table.cells(candidate.column))
    header = candidate.column.header
    # A lone number under no header may be the 5 of an unquoted 3,5.
    few = len(candidate.values) == 1 and (says_rating(header) or not header)
    return few or filled > len(candidate.values)


def _is_unreadable(roster: Roster, candidate: _Candidate) -> bool:
    return any(isinstance(cell, Unreadable) for cell in roster.table.cells(candidate.column))


def _are_raters(columns: list[Column]) -> bool:
    headers = [words_of(column.header) for column in columns]
    others = [words for words in headers if not RATER.search(words)]
    return len(headers) - len(others) > 1 and all(
        "self" in words or SUMMARY.search(words) for words in others
    )


def _is_clear(candidates: list[_Candidate], roster: Roster) -> bool:
    """Clear are familiar headers on one scale, and strange ones that nothing speaks against."""
    scale = roster.settings.scale
    strange = [c for c in candidates if not says_rating(c.column.header)]
    if len(candidates) > 1 and any(SUMMARY.search(c.words) for c in candidates):
        return False
    if scale:
        return all(c.top <= max(map(abs, scale)) for c in strange)
    tops = [candidate.top for candidate in candidates]
    if not roster.table.header_row and len(candidates) == 1:
        return True
    if strange and any(RATING.fullmatch(c.words) for c in candidates):
        return False
    one_scale = max(tops) <= 10 or max(tops) < 2 * min(tops)
    return one_scale and (2 * len(strange) < len(candidates) or (len(tops) == 1 and tops[0] <= 10))
