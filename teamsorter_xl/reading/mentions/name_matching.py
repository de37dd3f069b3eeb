"""Work out which player a typed name means. A doubtful name is never guessed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from teamsorter_xl.core.contacts import has_contact, name_with_code, shareable_name
from teamsorter_xl.core.names import name_key
from teamsorter_xl.reading.cells.grid import Cell, letters_of, text_of, words_of
from teamsorter_xl.reading.cells.spelling import Spellings, is_within_slips, likeness
from teamsorter_xl.reading.cells.values import means_nothing, yes_or_no

if TYPE_CHECKING:
    from nicknames import NickNamer

MOST_WORDS_IN_A_NAME = 4
_SEPARATORS = re.compile(
    r"[,;&\n+]|(?<![nN])/|\band\b|(?-i: (?:y|e|et|und|en) (?=[A-Z]))", re.IGNORECASE
)
_ASIDE = re.compile(r" ?\([^()]*\)")
_LETTERS_A_SLIP, _MOST_SLIPS, _CLEAR_LEAD = 5, 2, 2
_SUGGESTIONS, _WORTH_SUGGESTING = 3, 75


@dataclass(frozen=True)
class NameMatch:
    """The player whom a typed name means, or some suggestions if that is unclear."""

    typed: str
    player: int | None = None
    """This is the player's position in the index, or None if no single player is meant."""
    is_exact: bool = True
    """This is true if the whole name was typed, apart from case, accents and spacing."""
    suggestions: tuple[int, ...] = ()
    namesakes: Sequence[int] = ()
    """If the name fits several players equally well, these are all of them."""


class NameIndex:
    """An index that finds players by a typed name, allowing for short forms and typing slips.

    A player is a position in `names`.
    """

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._words = [words_of(name) for name in names]
        self._with_word: defaultdict[str, list[int]] = defaultdict(list)
        for player, words in enumerate(self._words):
            for word in words.split():
                self._with_word[word].append(player)
        self.match = cache(self._match)

    @cached_property
    def _by_name_key(self) -> dict[str, int]:
        """Return each player's position, keyed by their name without case."""
        return {name_key(name): player for player, name in enumerate(self.names)}

    @cached_property
    def _name_letters(self) -> list[str]:
        """Return just the letters and digits of each player's name."""
        return list(map(letters_of, self.names))

    @cached_property
    def _spelt_in_letters(self) -> Spellings:
        """Return the players' names without spaces, for finding typing slips."""
        return Spellings(self._name_letters)

    @cached_property
    def _spelt_in_words(self) -> Spellings:
        """Return the players' names as words, for finding those that are worth suggesting."""
        return Spellings(self._words)

    @cached_property
    def _by_full_name(self) -> dict[str, set[int]]:
        """Return the players, keyed by the letters of their full name."""
        players = defaultdict[str, set[int]](set)
        for player, letters in enumerate(self._name_letters):
            players[letters].add(player)
        return players

    @cached_property
    def _by_short_name(self) -> dict[str, set[int]]:
        """Return the players, keyed by each other form of their name, such as the first name."""
        players = defaultdict[str, set[int]](set)
        for player, name in enumerate(self.names):
            first, *rest = words_of(re.sub(r" \(.*\)$", "", name)).split() or [""]
            forms = [first, first + "".join(rest), "".join(rest) + first]
            last, comma, given = name.partition(" (")[0].partition(",")
            if comma and words_of(given) and words_of(last):  # as in Soto Ruiz, Marta
                given, last = words_of(given).split()[0], words_of(last)
                forms += [given, given + last.split()[0], given + last.replace(" ", "")]
            for form in forms + ([first + rest[-1], first + rest[-1][0]] if rest else []):
                players[form].add(player)
        return players

    def matches(self, cell: Cell) -> Iterator[NameMatch]:
        """Yield a match for each name in a cell that lists names.

        The whole cell is tried first, since one name may have a comma or an `and` in it.
        """
        text = text_of(cell)
        if (
            self._by_full_name.get(letters_of(text))
            or len(self._by_short_name.get(letters_of(text), ())) == 1
        ):
            yield self.match(text)
            return
        for part in split_names(_ASIDE.sub(self._keep_if_part_of_name, text)):
            if inside := self.names_inside(part):
                yield from inside
            elif self._by_full_name.get(letters_of(part)) or not (
                means_nothing(part) or yes_or_no(part) is False
            ):
                yield self.match(part)

    def exact_matches(self, typed: str) -> set[int]:
        """Return the players whose full name, or a short form such as the first name, was typed.

        No typing slip is allowed, so this is quick.
        """
        return self._by_full_name.get(letters_of(typed)) or self._by_short_name.get(
            letters_of(typed), set()
        )

    def shares_a_word_with(self, text: str) -> bool:
        """Return whether any word of a text is in some player's name. This is a quick test."""
        return any(word in self._with_word for word in words_of(text).split())

    def is_near(self, typed: str) -> bool:
        """Return whether a typed name is within a few typing slips of some player's full name."""
        return bool(self._spelt_in_words.like(words_of(typed), _WORTH_SUGGESTING))

    def similar_players(self, typed: str) -> list[int]:
        """Return the players of whom a name could be a nickname or misspelling, likeliest first."""
        first, *more = words_of(typed).split() or [""]
        nicknames = _nicknames()
        forms = {first, *nicknames.canonicals_of(first), *nicknames.nicknames_of(first)}
        sounds_alike = cache(partial(_sound_alike, first))

        def could_be(player: int) -> bool:
            given, *rest = self._words[player].split() or [""]
            is_alike = given in forms or sounds_alike(given)
            if not more:
                initials = "".join(word[:1] for word in (given, *rest))
                return is_alike or first == initials or any(map(sounds_alike, rest))
            if not rest or typed.split()[-1].islower():  # the last word may be a remark
                return is_alike
            # Another last name is another person.
            return (is_alike or given.startswith(first)) and (
                rest[-1].startswith(more[-1]) or is_within_slips(rest[-1], more[-1], 1)
            )

        possible = filter(could_be, range(len(self.names)))
        found = (p for p in possible if have_the_same_numbers(typed, self.names[p]))
        return sorted(found, key=lambda p: -likeness(first, self._words[p].partition(" ")[0]))

    def _keep_if_part_of_name(self, aside: re.Match[str]) -> str:
        """Return a bracketed aside if it belongs to a name, as in Sam Lee (7), or else "".

        An aside is also kept if it holds a contact, or if no name stands before it.
        """
        before = words_of(split_names(aside.string[: aside.start()])[-1])
        is_part = any(
            letters_of(f"{' '.join(before.split()[-n:])} {aside[0]}") in self._by_full_name
            for n in range(1, 5)
        )
        return aside[0] if is_part or not before or has_contact(aside[0]) else ""

    def names_inside(self, text: str) -> list[NameMatch]:
        """Return a match for each full name of two words or more that occurs within a sentence."""
        words = words_of(text).split()
        if len(words) < 3 or letters_of(text) in self._by_full_name:
            return []
        spans = (words[start : start + n] for start in range(len(words)) for n in (2, 3, 4))
        found = (self._by_full_name.get("".join(span), set()) for span in spans if span[1:])
        players = dict.fromkeys(min(namesakes) for namesakes in found if len(namesakes) == 1)
        return [NameMatch(self.names[player], player) for player in players]

    def _match(self, typed: str) -> NameMatch:
        """Return the match for one typed name, with suggestions if it means no single player.

        The exact name is tried first, then its short forms, and then a typing slip that is clearly
        nearest to one player.
        """
        for spelling in (typed, name_with_code(typed), shareable_name(typed)):
            if name_key(spelling) in self._by_name_key:
                return NameMatch(typed, self._by_name_key[name_key(spelling)])
        letters = letters_of(shareable_name(typed))
        for index in (self._by_full_name, self._by_short_name):
            if players := sorted(index.get(letters, ())):
                if len(players) > 1:
                    some = tuple(players[: 2 * _SUGGESTIONS])
                    return NameMatch(typed, suggestions=some, namesakes=players)
                return NameMatch(typed, players[0], is_exact=index is self._by_full_name)

        slips = min(len(letters) // _LETTERS_A_SLIP, _MOST_SLIPS)
        near = self._spelt_in_letters.within_slips(letters, slips)
        if near:
            fewest, player = near[0]
            rivals = self._spelt_in_letters.within_slips(letters, fewest + _CLEAR_LEAD - 1)[1:]
            if not rivals and _could_be_a_slip(words_of(typed), self._words[player]):
                return NameMatch(typed, player, is_exact=False)
        words = words_of(typed)
        like = self._spelt_in_words.like(words, _WORTH_SUGGESTING)
        namesakes = sorted({p for word in words.split() for p in self._with_word.get(word, ())})
        return NameMatch(typed, suggestions=tuple(like or namesakes)[:_SUGGESTIONS])


def _sound_alike(one: str, other: str) -> bool:
    """Return whether two first names start alike, or are a typing slip or two apart."""
    short, long = sorted((one, other), key=len)
    could_slip = len(short) > 3 or (len(short) == 3 and one[0] == other[0])  # Zed is not Ned
    slips = could_slip + (len(short) > _LETTERS_A_SLIP)
    return (len(short) > 1 and long.startswith(short[:3])) or is_within_slips(one, other, slips)


@cache
def _nicknames() -> "NickNamer":
    """Return the table of nicknames, which is loaded on first use."""
    from nicknames import NickNamer

    return NickNamer()


def are_forms_of_one_name(one: str, other: str) -> bool:
    """Return whether one first name, in lower case, is a short form or nickname of the other."""
    short, long = sorted((one, other), key=len)
    if len(short) > 2 and long.startswith(short):
        return True
    return other in {one, *_nicknames().canonicals_of(one), *_nicknames().nicknames_of(one)}


def have_the_same_numbers(one: str, other: str) -> bool:
    """Return whether two names hold the same numbers, unlike Player 12 and Player 13."""
    return re.findall(r"\d+", one) == re.findall(r"\d+", other)


def split_names(text: str) -> list[str]:
    """Return a text split at commas, `and`, `&` and the other separators between names."""
    return [part.strip() for part in _SEPARATORS.split(text)]


def _could_be_a_slip(typed: str, name: str) -> bool:
    """Return whether a typed name could be a mistyping of a player's name.

    Tom for Tim, Mario for Maria, Ella for Bella and Player 12 for Player 13 are other people, and
    not slips.
    """
    if not have_the_same_numbers(typed, name):
        return False
    typed_words, name_words = typed.split(), name.split()
    if len(typed_words) != len(name_words):
        return True
    if (
        typed_words[0] != name_words[0]
        and typed_words[0][:-1] == name_words[0][:-1]
        and typed_words[0][-1] in "aeio"
    ):
        return False
    if typed_words[0][1:] == name_words[0] or typed_words[0] == name_words[0][1:]:
        return False
    pairs = ((a, b) for a, b in zip(typed_words, name_words, strict=True) if a != b)
    return all(
        max(len(a), len(b)) > 3 and is_within_slips(a, b, 1 + (len(b) > 6)) for a, b in pairs
    )
