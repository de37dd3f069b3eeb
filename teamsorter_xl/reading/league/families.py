"""Brothers and sisters: by naming each other, by a family's label, or by sharing a parent."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

from teamsorter_xl.core.sets import joined
from teamsorter_xl.core.wording import listed
from teamsorter_xl.reading.cells.grid import squeezed, text_of, words_of
from teamsorter_xl.reading.cells.values import number_of, yes_or_no
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.columns.table import Column
from teamsorter_xl.reading.mentions.name_matching import split_names
from teamsorter_xl.reading.roster.roster import Roster

Bond = tuple[int, int]

_NOBODY = re.compile(r"(?:none|no[-_.]?e?mail|no[-_]?reply|no|n/?a|unknown|test|x+)(?:@|$)")
_MOST_TO_A_PARENT = 4
"""In one division. An account with more is a school's or a club's."""
_LARGEST_HOUSEHOLD = 13


def read_families(
    roster: Roster, labelled: list[Column], use: str, *, is_for_children: bool
) -> dict[int, str]:
    """The family of each player who has a brother or a sister in their own division."""
    found: dict[int, str] = {}
    for family in households(roster, labelled, use, is_for_children=is_for_children):
        times = Counter(map(roster.division_of, family))
        for player in (p for p in family if times[roster.division_of(p)] > 1):
            division = roster.division_of(player)
            first = min(roster.names[p] for p in family if roster.division_of(p) == division)
            found[player] = f"{first}'s family"
    return found


def households(
    roster: Roster, labelled: list[Column], use: str, *, is_for_children: bool
) -> list[list[int]]:
    """Over all divisions. Every player is in one."""
    for column in labelled[:]:
        numbers = [number_of(cell) for cell in roster.answers(column).values()]
        if words_of(column.header) == "household" and all(
            n and n < _LARGEST_HOUSEHOLD for n in numbers
        ):
            labelled.remove(column)
            del roster.uses[column]  # its size
    bonds = [bond for column in labelled for bond in _sharing(roster, [column], None)]
    for column in roster.claim(Role.SIBLING, use):
        bonds += _by_name(roster, column)
    if is_for_children and not labelled and Role.FAMILY not in roster.settings.columns:
        parent = _parent_columns(roster)
        if by_parent := _sharing(roster, parent, _MOST_TO_A_PARENT):
            roster.uses |= dict.fromkeys(parent, use)
            bonds += by_parent
    return joined(len(roster.names), bonds)


def _parent_columns(roster: Roster) -> list[Column]:
    """An address or an ID if there is one, and else a whole name."""
    table = roster.table
    columns = [c for c in table.with_role(Role.PARENT) if c not in roster.uses]
    columns = [column for column in columns if not table.is_blank(column)]

    def ending(*ends: str) -> list[Column]:
        return [column for column in columns if words_of(column.header).endswith(ends)][:1]

    halves = ending("first name") + ending("last name")
    whole = [column for column in columns if column not in halves][:1]
    both_halves = halves if len(halves) == 2 else []
    return ending("mail", "mail address") or ending(" id") or whole or both_halves


def _sharing(roster: Roster, columns: list[Column], most: int | None) -> list[Bond]:
    """What they share may be a contact, so a copy gets a number in its place."""
    sharers: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    said = [roster.answers(column) for column in columns]
    for player in said[0] if said else ():
        if all(player in own and not isinstance(own[player], bool) for own in said):
            shared = tuple(" ".join(text_of(own[player]).casefold().split()) for own in said)
            sharers[shared].append(player)
    bonds: list[Bond] = []
    for number, (shared, players) in enumerate(sharers.items(), start=1):
        is_a_mark = shared[0].isalpha() and yes_or_no(shared[0]) is not None
        is_a_mark |= bool(_NOBODY.match(shared[0]))
        is_shared = len(players) > 1 and not is_a_mark
        largest = max(Counter(map(roster.division_of, players)).values())
        if is_shared and (most is None or largest <= most):
            bonds += ((players[0], player) for player in players)
        for column, player in product(columns, players):
            roster.copy_as(player, column, f"Family {number}" if is_shared else "")
    return bonds


def _by_name(roster: Roster, column: Column) -> Iterator[Bond]:
    """A first name is tried with the player's own last name, and a yes goes by last name alone."""
    unknown: list[int] = []
    saying_yes: defaultdict[str, list[int]] = defaultdict(list)
    for player, cell in roster.answers(column).items():
        last_name = _last_name(roster.names[player])
        names = roster.with_names_for_ids(text_of(cell))
        if (answer := yes_or_no(names)) is not None:
            roster.copy_as(player, column, "Yes" if answer else "")
            if answer:
                saying_yes[squeezed(last_name)].append(player)
            continue
        siblings = []
        for typed in filter(None, split_names(re.sub(r"\([^)]*\)", "", names))):
            with_own = roster.index.match(f"{typed} {last_name}")
            match = (
                with_own
                if with_own.player is not None and with_own.is_exact
                else roster.index.match(typed)
            )
            others = [p for p in (*with_own.namesakes, *match.namesakes) if p < len(roster.names)]
            division = roster.division_of(player)
            near = {p for p in others if p != player and roster.division_of(p) == division}
            if match.player is not None or len(near) == 1:
                siblings.append(near.pop() if match.player is None else match.player)
            elif near or not others:
                unknown.append(player)
        playing = [sibling for sibling in siblings if sibling < len(roster.names)]
        roster.copy_as(player, column, ", ".join(roster.names[p] for p in playing))
        yield from ((player, sibling) for sibling in playing)
    for first, *others in saying_yes.values():
        yield from ((first, other) for other in others)
        if not others:
            unknown.append(first)
    if unknown:
        places = (roster.place(p, column) for p in sorted(set(unknown)))
        roster.findings.warn(
            f"The sibling in {listed(places, most=12)} could not be found on the roster. "
            "If they play in the same division, type their name as the roster has it."
        )


def _last_name(name: str) -> str:
    """Of `Amy Fox`, `Fox, Amy` or `Amy Fox (U8)`."""
    plain = name.partition(" (")[0]
    return plain.partition(",")[0] if "," in plain else plain.rpartition(" ")[2]
