"""Describe what an import has changed: who is new, who has gone, and what is different."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from teamsorter_xl.core.wording import labelled_names
from teamsorter_xl.reading.cells.grid import Cell, text_of
from teamsorter_xl.reading.columns.headers import role_of
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.roster import examples
from teamsorter_xl.season.lists.player_list import NAME_KEYS

HashedRows = Mapping[int, Mapping[str, str]]
"""The hash of each cell is keyed by its player's number, and then by its column's key."""
_list_names = partial(labelled_names, most=12)


def describe_changes(
    before: HashedRows,
    after: HashedRows,
    headers: Mapping[str, Cell],
    former_headers: Mapping[str, Cell],
    labels: Mapping[int, str],
    former_labels: Mapping[int, str],
) -> Iterator[str]:
    """Yield a sentence for each kind of change that an import made to the players or columns.

    A template's made-up players are not mentioned.
    """
    before = {n: cells for n, cells in before.items() if labels.get(n) not in examples.NAMES}
    yield from _list_names("New", [labels[n] for n in after if n not in before and n in labels])
    yield from _list_names("Gone", [labels[n] for n in before if n not in after and n in labels])

    changed = defaultdict[str, list[str]](list)
    for number in (number for number in after if number in before):
        keys = [key for key, now in after[number].items() if before[number].get(key, now) != now]
        if number in former_labels and not set(keys).isdisjoint(NAME_KEYS):
            yield f"{former_labels[number]} is now called {labels[number]}."
        for key in (key for key in keys if key not in NAME_KEYS):
            changed[text_of(headers[key])].append(labels.get(number, "the courts"))
    for header, names in changed.items():
        # A copy of a list has no parents' addresses, but only which children share one.
        what = "siblings or parents" if role_of(header) is Role.PARENT else f"under {header}"
        yield from _list_names(f"Changed {what}", names)

    if old_keys := {key for cells in before.values() for key in cells}:
        yield from _list_names(
            "New columns", [text_of(headers[k]) for k in headers if k not in old_keys]
        )
    lost = [
        text_of(former_headers.get(key, key.rstrip("."))) for key in sorted(old_keys - {*headers})
    ]
    yield from _list_names("Columns that are gone, or no longer used", lost)
