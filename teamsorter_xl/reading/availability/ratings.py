"""One rating for each player of a season: beside their availability, or from the Roster sheet."""

from decimal import Decimal
from typing import NamedTuple

from teamsorter_xl.core.arithmetic import rounded_median, to_units
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.grid import Grid
from teamsorter_xl.reading.columns.table import read_table
from teamsorter_xl.reading.roster.players import read_roster
from teamsorter_xl.reading.roster.rating_columns import has_rating_columns
from teamsorter_xl.reading.roster.ratings import read_ratings
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.definitions import EVERYONE, SeasonSettings


class FromRoster(NamedTuple):
    ratings: list[Decimal]
    """One for each player of the season, or none."""
    ruled_out: set[int]
    """The players whom the Roster sheet marks as not playing."""
    roster: Roster | None = None


def season_ratings(players: Roster, grid: Grid | None, settings: SeasonSettings) -> FromRoster:
    has_own, findings = has_rating_columns(players), players.findings
    if grid is None or len(grid.rows) < 2 or (has_own and not _says_who_plays(grid, settings)):
        return FromRoster(_ratings_of(players), set())
    roster = read_roster(grid, settings, findings)
    matches = [roster.index.match(name) for name in players.names]
    out = {p for p, match in enumerate(matches) if (match.player or 0) >= len(roster.names)}
    if has_own:
        return FromRoster(_ratings_of(players), out, roster)
    if not (known := _ratings_of(roster)):
        return FromRoster([], out, roster)

    findings.notes.append(f"Ratings were taken from {quoted(grid.title)} by name.")
    found = {p: m.player for p, m in enumerate(matches) if m.player is not None and p not in out}
    if guessed := [player for player in found if not matches[player].is_exact]:
        pairs = (f"{quoted(players.names[p])} as {roster.names[found[p]]}" for p in guessed)
        findings.notes.append(f"To find their ratings, read {listed(pairs)}.")
    median = Decimal(rounded_median(to_units(rating, 3) for rating in known)).scaleb(-3).normalize()
    unknown = [player for player, match in enumerate(matches) if match.player is None]
    if settings.missing_ratings == "stop":
        for player in unknown:
            message = f"{players.names[player]} is not on {grid.title}. Add them there."
            players.complain(player, players.name_column, message)
    elif unknown:
        findings.warn(
            f"Not on {grid.title}, so given the median rating, {median:f}: "
            f"{listed(players.names[player] for player in unknown)}."
        )
    ratings = [known[found[p]] if p in found else median for p in range(len(matches))]
    return FromRoster(ratings, out, roster)


def _says_who_plays(grid: Grid, settings: SeasonSettings) -> bool:
    table = read_table(grid, settings.name_column)
    is_named = any(role in settings.columns for role in EVERYONE)
    return is_named or any(not table.is_blank(c) for r in EVERYONE for c in table.with_role(r))


def _ratings_of(roster: Roster) -> list[Decimal]:
    ratings = read_ratings(roster, fill_gaps=roster.settings.missing_ratings != "stop")
    return ratings.combined().criteria[0].values if ratings.criteria else []
