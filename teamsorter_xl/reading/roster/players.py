"""Who is on the roster, and who is left out of it."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

from teamsorter_xl.core.contacts import code_of, has_contact, shareable_name, told_apart
from teamsorter_xl.core.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from teamsorter_xl.core.names import is_reserved, name_key
from teamsorter_xl.core.wording import listed, quoted
from teamsorter_xl.reading.cells.grid import Cell, Grid, TooLargeError, text_of, words_of
from teamsorter_xl.reading.cells.values import number_of
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.columns.table import Column, Table, read_table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.roster.absences import absences
from teamsorter_xl.reading.roster.divisions import read_divisions
from teamsorter_xl.reading.roster.player_rows import player_rows
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.reading.settings.advice import Advice
from teamsorter_xl.reading.settings.definitions import RosterSettings


def read_roster(grid: Grid, settings: RosterSettings, findings: Findings) -> Roster:
    return roster_of(read_table(grid, settings.name_column), settings, findings)


def roster_of(table: Table, settings: RosterSettings, findings: Findings) -> Roster:
    roster, grid = Roster(table, settings, findings), table.grid
    name_columns = _name_columns(roster)
    names = {row: _name(grid, row, name_columns) for row in table.rows}
    roster.table = replace(table, rows=player_rows(table, names, name_columns[0], findings))
    roster.listed_rows = roster.table.rows
    names = _without_contacts(roster, {row: names[row] for row in roster.listed_rows}, name_columns)
    if reasons := absences(roster):
        roster.left_out = [names[row] for row in reasons]
        findings.warn(f"Left out: {listed(f'{names[r]} ({why})' for r, why in reasons.items())}.")
        roster.table = replace(table, rows=[row for row in roster.table.rows if row not in reasons])
    if len(roster.table.rows) > MAX_PLAYERS:
        raise TooLargeError(grid.title)
    if not roster.table.rows:
        everyone_out = "Everyone is marked as not playing."
        raise findings.fatal(
            grid.title, everyone_out if roster.left_out else "There are no players."
        )

    for column in name_columns:
        roster.read(column)
    roster.names = [names[row] for row in roster.table.rows]
    if settings.has_divisions:
        roster.divisions = read_divisions(roster)
    _tell_namesakes_apart(roster)
    _check_names(
        roster.names, [roster.table.place(r, name_columns[0]) for r in roster.table.rows], findings
    )
    if grid.has_hidden_rows:
        findings.notes.append("Hidden and filtered rows were read like any other.")
    return roster


def _without_contacts(
    roster: Roster, typed: dict[int, str], columns: list[Column]
) -> dict[int, str]:
    are_ids = "id" in words_of(columns[0].header).split()
    names = {r: n if are_ids and n.isalnum() else shareable_name(n) for r, n in typed.items()}
    times = Counter(map(name_key, names.values()))
    for row in (row for row in names if names[row] != typed[row]):
        if times[name_key(names[row])] > 1:
            names[row] = told_apart(typed[row])
        roster.shareable |= {(row, column.index): None for column in columns}
        roster.shareable[row, columns[0].index] = names[row]
    if roster.shareable:
        roster.findings.notes.append("Addresses and phone numbers were taken out of the names.")
    return names


def _check_names(names: list[str], places: list[str], findings: Findings) -> None:
    first_seen: dict[str, str] = {}
    for name, place in zip(names, places, strict=True):
        if is_reserved(name):
            message = "is kept for empty places, which are added for you. Delete or rename it."
            findings.problem(place, f"The name {quoted(name)} {message}")
        elif len(name) > MAX_NAME_LENGTH:
            findings.problem(place, f"Shorten this name to {MAX_NAME_LENGTH} characters at most.")
        elif (first := first_seen.setdefault(name_key(name), place)) != place:
            findings.problem(
                place,
                f"{name} is also in {first}. Delete one, "
                "or if they are two people add an initial or an ID column.",
            )


def _name_columns(roster: Roster) -> list[Column]:
    table = roster.table
    if not table.rows:
        raise roster.findings.fatal(
            table.grid.title, "There are no players. List them under a header Name, one a row."
        )
    full = roster.claim(Role.NAME, "names")
    lasts = [] if roster.settings.name_column else table.with_role(Role.LAST_NAME)
    if twin := next(
        (b for a, b in combinations(full, 2) if words_of(a.header) == words_of(b.header)), None
    ):
        message = "Here is a second list of names. Move its players below those of the first."
        raise roster.findings.fatal(table.header_place(twin), message)
    if len(full) > 1:
        # `Player` may hold a number or a position beside the real `Name`.
        full = [max(full, key=lambda column: _distinct_words(table.cells(column)))]
        roster.uses = {full[0]: "names"}
    if full and (not lasts or _ends_with(table.cells(full[0]), table.cells(lasts[0]))):
        return full
    columns = full or roster.claim(Role.FIRST_NAME, "names", most=1)
    columns += roster.claim(Role.LAST_NAME, "names", most=1)
    return columns or [_guess_name_column(roster)]


def _ends_with(names: list[Cell], last_names: list[Cell]) -> bool:
    """Whether a Name column beside a Last Name column has the last names in it already."""
    pairs = [(words_of(a), words_of(b)) for a, b in zip(names, last_names, strict=True) if b]
    return 2 * sum(last in name for name, last in pairs) >= len(pairs)


def _guess_name_column(roster: Roster) -> Column:
    table = roster.table
    if headed := table.with_role(Role.NAME):
        raise roster.findings.fatal(
            table.header_place(headed[0]), "There are no names in this column."
        )
    wordy = [c for c in table.columns if _distinct_words(table.cells(c)) > len(table.rows) / 2]
    wordy = [c for c in wordy if not any("@" in text_of(cell) for cell in table.cells(c))]
    if len(table.columns) == 1:
        wordy = list(table.columns)
    all_words = (
        len(table.columns) > 1
        and not table.header_row
        and not any(number_of(c) is not None for r in table.rows[:3] for c in table.grid.rows[r])
    )
    if len(wordy) != 1 or (all_words and not roster.settings.name_column):
        raise roster.findings.fatal(
            table.grid.title,
            "No column is headed Name. Type Name above the names.",
            Advice("To use another header", "name_column"),
        )
    first = text_of(table.cells(wordy[0])[0])
    roster.findings.notes.append(
        f"No column is headed Name, so the names are those in {wordy[0].label}, "
        f"starting with {quoted(first)}."
    )
    roster.uses[wordy[0]] = "names"
    return wordy[0]


def _distinct_words(cells: list[Cell]) -> int:
    return len({cell for cell in cells if isinstance(cell, str) and number_of(cell) is None})


def _name(grid: Grid, row: int, columns: list[Column]) -> str:
    return " ".join(" ".join(text_of(grid.cell(row, column.index)) for column in columns).split())


def _tell_namesakes_apart(roster: Roster) -> None:
    namesakes: defaultdict[str, list[int]] = defaultdict(list)
    for player, name in enumerate(roster.names):
        namesakes[name_key(name)].append(player)
    shared = [players for players in namesakes.values() if len(players) > 1]
    for column in roster.claim(Role.ID, "IDs", most=1) if shared else []:
        ids = [_shareable_id(text_of(cell), column) for cell in roster.read(column)]
        for row, own in zip(roster.table.rows, ids, strict=True):
            roster.shareable[row, column.index] = own or None
        for players in shared:
            if len({ids[player] for player in players} - {""}) == len(players):
                for player in players:
                    roster.names[player] += f" ({ids[player]})"
    for players in shared if roster.divisions else ():
        are_alike = len({name_key(roster.names[player]) for player in players}) == 1
        if are_alike and len({roster.divisions[player] for player in players}) == len(players):
            for player in players:
                roster.names[player] += f" ({roster.divisions[player]})"


def _shareable_id(text: str, column: Column) -> str:
    """Under a header that says ID, a long number is no phone number."""
    is_plain = text.isalnum() and Role.ID.matches(column.header)
    return code_of(text, 4) if has_contact(text) and not is_plain else text
