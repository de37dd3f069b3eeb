"""Decide which lines of a pasted roster are players, and which are titles or notes."""

import re
from collections.abc import Iterator
from itertools import pairwise

from teamsorter_xl.core.vocabulary import is_one_of, mentions
from teamsorter_xl.core.wording import list_of, quote
from teamsorter_xl.reading.cells.grid import words_of
from teamsorter_xl.reading.chat.answers import Rsvp, heading_answer
from teamsorter_xl.reading.chat.cells import (
    STATUSES,
    Cells,
    ChatRow,
)
from teamsorter_xl.reading.chat.lines import (
    NamedPerson,
    is_a_title,
    person_in,
    starts_like_talk,
    without_decoration,
)
from teamsorter_xl.reading.columns.contents import is_a_gender
from teamsorter_xl.reading.columns.headers import role_of
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.columns.table import Table
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.league.positions import is_goalkeeper
from teamsorter_xl.reading.mentions.name_matching import NameIndex, split_names
from teamsorter_xl.reading.mentions.remarks import names_in_a_note
from teamsorter_xl.reading.questions import Question
from teamsorter_xl.reading.roster.totals import ask_if_a_player

_FEWEST_BELOW_A_TITLE = 4


def players_among(
    lines: list[tuple[int, str]], numbered: set[int], table: Table, findings: Findings
) -> list[ChatRow]:
    """Return an entry for each player in a pasted list, asking about any doubtful lines.

    `numbered` has the lines that had a number or a bullet.
    """
    entries = list(_candidate_entries(lines, numbered))
    odd = dict.fromkeys(_doubtful_entries(entries, may_have_a_title=not table.header_row))
    index = NameIndex([entry.person.name for entry in entries if entry not in odd] if odd else [])

    def is_a_player(entry: ChatRow) -> bool:
        if entry not in odd or entry.line in numbered:
            return True
        if len(names_in_a_note(entry.text, index)) > 1:
            return False
        place = table.grid.place(entry.line, 0)
        return ask_if_a_player(entry.text, "a title or a note", place, findings)

    players = list(filter(is_a_player, entries))
    _ask_about_headings(players, table, findings)
    return _merge_dropouts(players)


def _merge_dropouts(entries: list[ChatRow]) -> list[ChatRow]:
    """Return the entries, with a player who is named again under `Out` listed once, as out."""
    out = [entry for entry in entries if entry.cells.get("Status") == STATUSES[Rsvp.NO]]
    others = [entry for entry in entries if entry.cells.get("Status") != STATUSES[Rsvp.NO]]
    index, repeats = NameIndex([entry.person.name for entry in others] if out else []), set()
    for entry in out:
        if len(players := index.exact_matches(entry.person.name)) == 1:
            others[min(players)].cells["Status"] = STATUSES[Rsvp.NO]
            repeats.add(entry)
    return [entry for entry in entries if entry not in repeats]


def _candidate_entries(lines: list[tuple[int, str]], numbered: set[int]) -> Iterator[ChatRow]:
    """Yield an entry for each name that may be a player's, with the cells from its heading."""
    first, last = min(numbered, default=0), max(numbered, default=0)
    above = [line for line, text in lines if line < first and _is_just_a_name(text)]
    heading_cells = Cells()
    for position, (line, text) in enumerate(lines):
        label, colon, rest = without_decoration(text).partition(":")
        label_cells = None if line in numbered else _heading_cells(label, is_marked=bool(colon))
        if (colon and not rest) or (label_cells is not None and not colon):
            heading_cells, parts = {"Heading": label} if label_cells is None else label_cells, []
        elif label_cells is not None:
            parts = split_names(rest)
        elif colon and _is_pairing_label(label):
            parts = []
        elif line in numbered:
            parts = re.split(r" [+&] (?=[^\W\d])", text) if words_of(text) else []
            parts = [name for part in parts for name in _names_on_line(part)]
        elif numbered and not first < line < last:
            # Around a numbered list, a late reply has no number. One line above it is a title.
            is_a_reply = _is_just_a_name(text) and (line > last or len(above) > 1)
            parts = [text] if is_a_reply else []
        else:
            parts = [] if position == 0 and is_a_title(text) else _names_on_line(text)
        for part in filter(None, parts):
            yield ChatRow(
                line,
                part,
                person_in(part),
                dict(heading_cells if label_cells is None else label_cells),
            )


def _names_on_line(line: str) -> list[str]:
    """Return the separate names on a line such as `Jack and Martha`, or else the whole line.

    `Lee, Ann` and `Jo Ortega y Gasset` are each one name.
    """
    parts = split_names(line)
    are_alike = len({len(part.split()) for part in parts}) == 1 or " and " in line
    are_names = all(part.istitle() and _is_just_a_name(part) for part in parts)
    return parts if parts[1:] and "," not in line and are_alike and are_names else [line]


def with_notes_joined(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Return the lines, with those under `Keep apart:` or the like joined into one line.

    Only a heading that relates players is joined to its lines, and not one such as `Out:`.
    """
    merged, is_in_a_note, before = list[tuple[int, str]](), False, 0
    for line, text in lines:
        label, colon, rest = without_decoration(text).partition(":")
        follows, before = line == before + 1, line
        if is_in_a_note and follows and not colon:
            start, note = merged.pop()  # a line has a whole set of names, or one name of a set
            merged.append((start, f"{note} {text}{';' if split_names(text)[1:] else ','}"))
        else:
            is_in_a_note = bool(colon) and not rest and _is_pairing_label(label)
            merged.append((line, text))
    return merged


def _is_pairing_label(label: str) -> bool:
    """Return whether a label introduces keep-aparts, requests, siblings or other pairs."""
    is_known = role_of(label) in (Role.APART, Role.REQUESTS, Role.SIBLING)
    return is_known or mentions("row.about_pairs", words_of(label))


def _doubtful_entries(entries: list[ChatRow], *, may_have_a_title: bool) -> list[ChatRow]:
    """Return the entries that may not be players: a possible title, and lines like sentences.

    Lines like sentences count only if they are fewer than half of the list.
    """
    are_rated = 2 * sum(bool(entry.person.numbers) for entry in entries) > len(entries)
    talk = [
        entry
        for entry in entries
        if entry.person.could_be_talk
        if not (are_rated and entry.person.numbers) or starts_like_talk(entry.person.name)
    ]
    talk = talk if 2 * len(talk) < len(entries) else []
    if not may_have_a_title or len(entries) <= _FEWEST_BELOW_A_TITLE or entries[0] in talk:
        return talk

    def traits(person: NamedPerson) -> tuple[int, ...]:
        """Return a line's count of words, its count of numbers, and if it has a title's word."""
        has_a_title_word = mentions("row.title", words_of(person.name))
        return len(person.name.split()), len(person.numbers), has_a_title_word

    first, *rest = (traits(entry.person) for entry in entries)
    usual = map(set, zip(*rest, strict=True))
    stands_out = any(a and len(b) == 1 and a not in b for a, b in zip(first, usual, strict=True))
    gaps = [after.line - before.line for before, after in pairwise(entries[:3])]
    is_set_apart = gaps[0] > max(gaps[1], 1) and not entries[0].cells
    return [entries[0], *talk] if stands_out or is_set_apart else talk


def _ask_about_headings(entries: list[ChatRow], table: Table, findings: Findings) -> None:
    """Ask whether the players under unknown headings play, and mark as out those who do not.

    The heading over the first player is not asked about.
    """
    first_under = {entry.cells.get("Heading"): entry for entry in reversed(entries)}
    headings = [h for h, entry in reversed(first_under.items()) if h and entry is not entries[0]]
    if not headings:
        return
    choices = {"all": "Yes, everyone plays"}
    choices |= {heading: f"No, not those under {quote(heading)}" for heading in headings}
    if headings[1:]:
        choices["none"] = "No, not those under any of these"
    under = list_of(map(quote, headings), most=6)
    place = table.grid.place(first_under[headings[0]].line, 0)
    answer = findings.settle(
        Question(f"under {under}", f"Do those under {under} play?", choices, place)
    )
    for entry in entries:
        if entry.cells.get("Heading") in (headings if answer == "none" else [answer]):
            entry.cells = {"Status": "Out"}


def _heading_cells(label: str, *, is_marked: bool) -> Cells | None:
    """Return the cells that a heading such as `Out:` gives to the players below it.

    None means that the label is not a known heading. `is_marked` says that it ends in a colon.
    """
    if is_marked and is_goalkeeper(label):
        return {"Position": "Goalkeeper"}
    if is_a_gender(label) and (is_marked or is_one_of("row.caption", words_of(label))):
        return {"Gender": label}
    answer = heading_answer(label)
    if answer is None or (not is_marked and answer is not Rsvp.NO):
        return None
    is_waiting = mentions("row.reserves", words_of(label))
    return {"Status": "Waiting list" if is_waiting else STATUSES.get(answer)}


def _is_just_a_name(text: str) -> bool:
    """Return whether a line has a name of one or two words, and is no title, heading or chat."""
    person = person_in(text)
    is_plain = re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)?", person.name) is not None
    return is_plain and not (person.could_be_talk or text.endswith(":") or is_a_title(text))
