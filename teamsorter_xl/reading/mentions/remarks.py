"""Whom a remark names, and whether it says with them or apart from them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from teamsorter_xl.core.vocabulary import is_one_of, mentions
from teamsorter_xl.reading.cells.grid import words_of
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.mentions.name_matching import NameIndex, split_names

RULES_IN_WORDS = {
    Role.GROUP: "They must be on the same team",
    Role.APART: "They must be kept apart",
}
_CLAUSES = re.compile(r"[;\n]|\. | [-\u2013] |(?:,| but|, but) (?=not |never )| because ")
_CAPITALISED = re.compile(r"(?<=[ (/,&+])[A-ZÀ-Þ][^\W\d]+(?:[ -][A-ZÀ-Þ][^\W\d]*)*")
_NO_REFUSAL = re.compile(r"\bif not\b|\bnot (?:a big|essential|sure)\b|\bbut\b(?<!anyone but)")


class Wish(NamedTuple):
    name: str
    """As it was typed."""
    is_apart: bool
    is_plain: bool
    """Whether its clause has no word that could give it another sense."""


def says_apart(text: str) -> bool:
    """Tell whether a remark has a word such as `not` or `away`, other than in `if not`."""
    return mentions("header.apart", _NO_REFUSAL.sub("", words_of(text)))


def other_players_in(text: str, writer: str, index: NameIndex) -> list[str]:
    """Return the other players in a text that is a list of names, or nothing if it is not."""
    parts = [text] if index.named_exactly(text) else split_names(text)
    names = [part for part in parts if index.named_exactly(part) and not _is_part_of(part, writer)]
    return names if 2 * len(names) >= len(parts) and not says_apart(text) else []


def wishes_in(remark: str, writer: str, index: NameIndex) -> Iterator[Wish]:
    """Yield each other player whom a remark names. `writer` is the name in its row."""
    for clause in _CLAUSES.split(remark):
        is_apart = says_apart(clause)
        names = other_players_in(clause, writer, index) or _in_a_sentence(clause, index, is_apart)
        left_over = set(words_of(clause).split()).difference(*(words_of(n).split() for n in names))
        lists = ("header.apart", "header.polite", "header.filler")
        is_plain = all(any(is_one_of(name, word) for name in lists) for word in left_over)
        yield from (Wish(n, is_apart, is_plain) for n in names if not _is_part_of(n, writer))


def names_in_a_note(note: str, index: NameIndex) -> list[str]:
    """Return the players whom a note names, where the note is in no player's row."""
    return list(dict.fromkeys(_in_a_sentence(f" {note}", index, says_apart(note))))


def _in_a_sentence(clause: str, index: NameIndex, is_apart: bool) -> list[str]:
    """Return whole names in any case, and first names that have a capital within the sentence.

    After a word such as `not`, a name that is only like a player's counts too, to be asked about.
    """
    names = [match.typed for match in index.names_inside(clause)]
    for run in _CAPITALISED.findall(clause):
        # A sentence's first word, or an NB, may stand before a name.
        typed = run if index.named_exactly(run) else _without_a_lead(run, index)
        is_new = not any(set(words_of(typed).split()) & set(words_of(n).split()) for n in names)
        if is_new and (
            index.named_exactly(typed) or (is_apart and " " in typed and index.is_near(typed))
        ):
            names.append(typed)
    return names


def _without_a_lead(run: str, index: NameIndex) -> str:
    lead, _, rest = run.partition(" ")
    return rest if index.named_exactly(rest) and not index.named_exactly(lead) else run


def _is_part_of(typed: str, name: str) -> bool:
    return set(words_of(typed).split()) <= set(words_of(name).split())
