"""The ratings themselves: on any scale, exactly as typed, and checked for slips."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from teamsorter_xl.core.arithmetic import decimals_needed, rounded_median, rounded_ratio, to_units
from teamsorter_xl.core.limits import MAX_DECIMALS, MAX_RATING
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.grid import Cell, text_of, words_of
from teamsorter_xl.reading.cells.values import means_nothing, numbers_of
from teamsorter_xl.reading.columns.headers import HANDICAP
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.roster.rating_columns import choose_rating_columns
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.solvers.league.players import composite_ratings

_USUAL_TOP = 10
_FEWEST_TO_JUDGE_BY = 8
_USE_THE_MEDIAN = Advice("To count them as middling", "missing_ratings", "median")


@dataclass(frozen=True)
class Criterion:
    label: str
    weight: Decimal | None
    values: list[Decimal]
    """One for each player of the roster."""


@dataclass(frozen=True)
class Ratings:
    criteria: list[Criterion]
    decimals: int
    estimated: set[int]
    """The players who were given a median."""
    unrated_divisions: frozenset[str] = frozenset()

    def of(self, player: int) -> list[Decimal]:
        return [criterion.values[player] for criterion in self.criteria]

    @property
    def is_weighted(self) -> bool:
        return len(self.criteria) > 1 and any(c.weight is not None for c in self.criteria)

    @property
    def weights(self) -> list[Decimal]:
        """With none given, a lower handicap is the better one."""
        return [
            criterion.weight or Decimal(-1 if HANDICAP.search(words_of(criterion.label)) else 1)
            for criterion in self.criteria
        ]

    def combined(self) -> "Ratings":
        """The criteria as one, by their weights."""
        skills = list(zip(*(criterion.values for criterion in self.criteria), strict=True))
        units, decimals = composite_ratings(skills, self.weights)
        values = [Decimal(unit).scaleb(-decimals) for unit in units]
        return Ratings([Criterion("Rating", None, values)], decimals, self.estimated)


def read_ratings(roster: Roster, *, fill_gaps: bool) -> Ratings:
    chosen = choose_rating_columns(roster)
    columns = {column: _read_column(roster, column) for column in chosen.weights}
    typed = [value for values in columns.values() for value in values if value is not None]
    decimals = decimals_needed(typed)
    if any(value != value.quantize(Decimal(1).scaleb(-MAX_DECIMALS)) for value in typed):
        roster.findings.notes.append(f"Ratings were rounded to {MAX_DECIMALS} decimals.")

    groups = [list(columns)] if chosen.averaged and columns else [[column] for column in columns]
    criteria, estimated, rated = [], set(), set[str]()
    for group in groups:
        label = group[0].label if len(group) == 1 else "Rating"
        given = [
            [to_units(value, decimals) for value in values if value is not None]
            for values in zip(*(columns[column] for column in group), strict=True)
        ]
        units = {
            player: rounded_ratio(sum(own), len(own)) for player, own in enumerate(given) if own
        }
        missing = (player for player in range(len(given)) if player not in units)
        blank = [p for p in missing if all(_is_blank(roster, p, column) for column in group)]
        medians = _medians(roster, units)
        if fill_gaps and units and blank:
            estimated |= set(blank)
            _warn_of_medians(roster, label, blank, medians, decimals)
        else:
            for player in blank:
                cause = f"{roster.names[player]} has no {label}. Type one."
                roster.complain(player, group[0], cause, _USE_THE_MEDIAN)
        overall = rounded_median(units.values() or [0])
        filled = (
            units.get(p, medians.get(roster.division_of(p), overall)) for p in range(len(given))
        )
        values = [Decimal(own).scaleb(-decimals) for own in filled]
        rated |= medians.keys()
        criteria.append(
            Criterion(label, chosen.weights[group[0]] if len(group) == 1 else None, values)
        )
    if len(criteria) > 1 and any(criterion.weight is not None for criterion in criteria):
        weights = (f"{c.label} {c.weight or 1:g}" for c in criteria)
        roster.findings.notes.append(f"The ratings were combined with weights: {listed(weights)}.")
    if not criteria:
        roster.findings.warn("No ratings were used, so skill was left to chance.")
    unrated = [name for name in roster.by_division() if name not in rated]
    if criteria and rated and unrated:
        roster.findings.notes.append(f"Nobody in {listed(unrated)} has a rating.")
    return Ratings(criteria, decimals, estimated, frozenset(unrated))


def _medians(roster: Roster, units: dict[int, int]) -> dict[str, int]:
    """Of each division in which anyone is rated."""
    rated = {
        name: [units[p] for p in own if p in units] for name, own in roster.by_division().items()
    }
    return {name: rounded_median(own) for name, own in rated.items() if own}


def _warn_of_medians(
    roster: Roster, label: str, blank: list[int], medians: dict[str, int], decimals: int
) -> None:
    if names := listed(roster.names[p] for p in blank if roster.division_of(p) in medians):
        which = "their division's median"
        if not roster.divisions:
            which = f"the median, {Decimal(medians['']).scaleb(-decimals)}"
        roster.findings.warn(f"With no {label}, these were given {which}: {names}.")


def _is_blank(roster: Roster, player: int, column: Column) -> bool:
    return means_nothing(roster.table.grid.cell(roster.table.rows[player], column.index))


def _read_column(roster: Roster, column: Column) -> list[Decimal | None]:
    cells = roster.read(column)
    numbers = numbers_of(cells)
    for player, (cell, number) in enumerate(zip(cells, numbers, strict=True)):
        if number is None and not means_nothing(cell):
            roster.complain(player, column, _not_a_number(roster.names[player], column, cell))
        elif number is not None and abs(number) > MAX_RATING:
            numbers[player] = None
            said = f"{roster.names[player]}'s {column.label} is {quoted(text_of(cell))}."
            roster.complain(player, column, f"{said} Type a number up to {MAX_RATING:,}.")
        elif number and HANDICAP.search(words_of(column.header)) and text_of(cell).startswith("+"):
            numbers[player] = -number  # in golf, plus two is two better than zero
    _check_scale(roster, column, {p: n for p, n in enumerate(numbers) if n is not None})
    return numbers


def _not_a_number(name: str, column: Column, cell: Cell) -> str:
    if isinstance(cell, date):
        return f"{name}'s {column.label} has turned into a date. Type it again as a number."
    return f"{name}'s {column.label} is {quoted(text_of(cell))}. Type a number."


def _check_scale(roster: Roster, column: Column, numbers: dict[int, Decimal]) -> None:
    scale = roster.settings.scale
    low, high = scale or _apparent_scale(sorted(numbers.values()), column)
    whole = f"{min(numbers.values(), default=0):f} to {max(numbers.values(), default=0):f}"
    for player, number in numbers.items():
        if low <= Decimal(to_units(number, 1)) / 10 <= high or low <= number <= high:
            continue
        said = f"{roster.names[player]}'s {column.label} is {number:f}"
        mend = (
            f". Type a number from {low:f} to {high:f}."
            if scale
            else ", far from the others. Correct it."
        )
        roster.complain(player, column, said + mend, Advice("If it is right", "scale", whole))


def _apparent_scale(ordered: list[Decimal], column: Column) -> tuple[Decimal, Decimal]:
    """With no scale stated: a range that leaves out only a stray few, such as 75 typed for 7.5."""
    anything = Decimal(-MAX_RATING), Decimal(MAX_RATING)
    strays = max(1, len(ordered) // 10)
    if len(ordered) < 3 or HANDICAP.search(words_of(column.header)):
        return anything
    usual = [number for number in ordered if 0 <= number <= _USUAL_TOP]
    if len(ordered) - len(usual) <= strays:
        return Decimal(0), Decimal(_USUAL_TOP)
    if len(ordered) < _FEWEST_TO_JUDGE_BY:
        return anything
    low, high = ordered[strays], ordered[-1 - strays]
    reach = 4 * max(high - low, abs(high) / 20)
    return low - reach, high + reach
