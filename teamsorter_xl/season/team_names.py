"""Find the new names that the organiser has typed for teams and players since the draw."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence

from teamsorter_xl.core.contacts import shareable_name
from teamsorter_xl.core.limits import MAX_NAME_LENGTH
from teamsorter_xl.core.names import BENCH, is_reserved, name_key
from teamsorter_xl.core.wording import quote
from teamsorter_xl.reading.cells.grid import Grid, text_of
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.teams_sheet import TeamNames
from teamsorter_xl.report.tables import ResultTable
from teamsorter_xl.season.lists.matching import are_names_alike

_MOST_COMPARED = 10_000


def read_new_team_names(grid: Grid, teams: Sequence[str], findings: Findings) -> dict[str, str]:
    """Return the new names on the Team Names sheet, keyed by each team's old name.

    A row names its team by number. If any name is taken or too long, that is reported and no team
    is renamed.
    """
    numbered = {str(number): name for number, name in enumerate(teams, start=1)}
    rows = {
        numbered[text_of(row[0])]: n for n, row in grid.rows.items() if text_of(row[0]) in numbered
    }
    typed = {
        old: " ".join(shareable_name(text_of(grid.cell(row, 1))).split())
        for old, row in rows.items()
    }
    new = {old: name for old, name in typed.items() if name and name != old}
    name_counts = Counter(name_key(new.get(old, old)) for old in (*teams, BENCH))
    faults = len(findings.problems)
    for old, name in new.items():
        place = grid.place(rows[old], 1)
        if name_counts[name_key(name)] > 1:
            findings.problem(place, f"The name {quote(name)} is taken. Give this team another.")
        elif len(name) > MAX_NAME_LENGTH:
            findings.problem(place, f"Shorten this name to {MAX_NAME_LENGTH} characters at most.")
    return {} if findings.problems[faults:] else new


def teams_renamed_on_every_row(was: ResultTable, now: ResultTable) -> dict[str, str]:
    """Return, by old name, the new name of each team that was retyped on all its rows of Teams."""
    before, after = _team_of_each_player(was), _team_of_each_player(now)
    moves = ((team, shareable_name(after[name])) for name, team in before.items() if name in after)
    return find_renamed_teams(moves, before.values())


def find_respelt_players(
    was: ResultTable, now: ResultTable, known: Container[str]
) -> dict[str, str]:
    """Return, for each new spelling on the Teams table, the player's name that it stands for.

    `known` has the keys of all the season's players. A spelling counts only if it is like exactly
    one name that has gone from the table.
    """
    before, after = ({name_key(n): n for n in table.texts("Name") if n} for table in (was, now))
    missing = [name for key, name in before.items() if key not in after and not is_reserved(name)]
    strangers = [name for key, name in after.items() if key not in before and key not in known]
    if len(missing) * len(strangers) > _MOST_COMPARED:
        return {}
    pairs = [(new, old) for new in strangers for old in missing if are_names_alike(new, old)]
    match_counts = Counter(name for pair in pairs for name in pair)
    return {new: old for new, old in pairs if match_counts[new] == match_counts[old] == 1}


def _team_of_each_player(table: ResultTable) -> dict[str, str]:
    """Return each real player's team in a Teams table, by the key of the player's name."""
    rows = zip(table.texts("Name"), table.texts("Team"), strict=True)
    return {name_key(name): team for name, team in rows if not is_reserved(name)}


def find_renamed_teams(
    moves: Iterable[tuple[str, str]], old_names: Iterable[str]
) -> dict[str, str]:
    """Return, by old name, the new name of each team that was renamed as a whole.

    All of such a team's players, and nobody else, are now under one new name. `moves` has each
    player's old and new team.
    """
    went_to, came_from = defaultdict[str, dict[str, str]](dict), defaultdict[str, set[str]](set)
    for old, new in moves:
        went_to[old].setdefault(name_key(new), new)
        came_from[name_key(new)].add(old)
    known = TeamNames(old_names)
    return {
        old: new
        for old, names in went_to.items()
        for key, new in names.items()
        if new and len(names) == len(came_from[key]) == 1 and old != BENCH and not known.find(new)
    }
