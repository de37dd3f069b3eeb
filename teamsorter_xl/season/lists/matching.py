"""Match the rows of a list to known players: by ID, then contact details, then name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache

from teamsorter_xl.core.contacts import contacts_in
from teamsorter_xl.core.names import name_key
from teamsorter_xl.core.worded import Worded, fill
from teamsorter_xl.reading.cells.grid import letters_of, text_of, words_of
from teamsorter_xl.reading.cells.spelling import Spellings, is_within_slips, likeness_of_words
from teamsorter_xl.reading.columns.roles import Role
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.mentions.name_matching import (
    are_forms_of_one_name,
    have_the_same_numbers,
)
from teamsorter_xl.reading.questions import THIS_TIME, Question
from teamsorter_xl.reading.roster import examples
from teamsorter_xl.reading.roster.namesakes import id_column
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.season.storage.memory import Clues, KnownPlayer

_ROWS_SAMPLED, _MOST_TRAITS = 50, 8
_MOST_PAIRS_COMPARED = 250_000
"""With more pairs of leavers and newcomers, it is another club and not a respelling."""
_LEAST_LIKENESS, _MOST_NEAR_NAMES = 60, 5
_FEW_LEAVERS = 3
"""If more players than this have left, a shared first name and cells are a coincidence."""
_SAME, _ANOTHER = "same", "another"


def clues_in(
    roster: Roster, names: Mapping[int, str], hashed: Callable[[str], str]
) -> dict[int, Clues]:
    """Return, by row, the clues to who each player is: name, ID, contacts and other cells.

    Everything but the name is hashed.
    """
    table, hashed, ids = roster.table, cache(hashed), id_column(roster)
    sample = list(names)[:: max(len(names) // _ROWS_SAMPLED, 1)]
    texts = {
        c: {row: text_of(table.grid.cell(row, c.index)) for row in names} for c in table.columns
    }
    with_contacts = [
        texts[column]
        for column in table.columns
        if column != ids and any(contacts_in(texts[column][row]) for row in sample)
    ]
    trait_columns = [c for c in table.columns if c.role not in (Role.NAME, Role.ID)]

    def traits(row: int) -> list[str]:
        """Return hashes of a row's short answers, and last a hash of its name and free text."""
        # Free text is hashed only as a whole, so that a short answer in it cannot be guessed.
        short = {c: texts[c][row] for c in trait_columns if c.role or texts[c][row][:1].isdecimal()}
        labelled = [f"{letters_of(c.header)} {text}" for c, text in short.items() if text][
            :_MOST_TRAITS
        ]
        rest = "|".join(sorted(texts[c][row] for c in trait_columns if c not in short))
        return [hashed(text)[:4] for text in (*labelled, f"{names[row]} {rest}")]

    is_id_a_count = ids is not None and all(
        text == str(number) for number, text in enumerate(texts[ids].values(), start=1)
    )
    return {
        row: Clues(
            name=name,
            id=hashed(name_key(texts[ids][row])) if ids else "",
            is_id_a_count=is_id_a_count,
            contacts=sorted(
                {hashed(contact) for cells in with_contacts for contact in contacts_in(cells[row])}
            ),
            traits=traits(row),
        )
        for row, name in names.items()
    }


class Matching:
    """Works out which known player each row of a list is, and leaves that in `numbers`.

    It runs on construction, and asks the organiser where it is unsure.
    """

    def __init__(
        self,
        rows: Mapping[int, Clues],
        known: Mapping[int, Clues],
        players: Mapping[int, KnownPlayer],
        findings: Findings,
    ) -> None:
        self._rows, self._known = dict(rows), dict(known)
        """These hold the rows and the known players that are not matched yet."""
        self._players, self._findings = players, findings
        self.numbers: dict[int, int] = {}
        """Each row that is recognised is mapped to its player's number."""
        self.is_settled = True
        """This is true if every question about who is who has been answered."""
        self._are_ids_lasting = self._are_contacts_lasting = False
        if self._known:
            self._match_by_label()
            self._match_by_id()
            self._match_by_contact()
            self._match_by_name(name_key)
            self._match_by_name(_words_in_any_order)
            self._match_by_asking()

    def _match(self, row: int, number: int) -> None:
        """Record that a row is a known player, and take both out of further matching."""
        self.numbers[row] = number
        del self._rows[row], self._known[number]

    def _groups_by_key(
        self, keys_of: Callable[[Clues], list[str]]
    ) -> Iterator[tuple[list[int], list[int]]]:
        """Yield the unmatched rows and the unmatched known players that share each key."""
        groups = defaultdict[str, tuple[list[int], list[int]]](lambda: ([], []))
        for side, everyone in enumerate((self._rows, self._known)):
            for who, clues in everyone.items():
                for key in filter(None, keys_of(clues)):
                    groups[key][side].append(who)
        for rows, numbers in groups.values():
            free_rows = [row for row in rows if row in self._rows]
            free_numbers = [number for number in numbers if number in self._known]
            if free_rows and free_numbers:
                yield free_rows, free_numbers

    def _unique_pairs(self, keys_of: Callable[[Clues], list[str]]) -> Iterator[tuple[int, int]]:
        """Yield each unmatched row and known player that share a key which no others have."""
        groups = self._groups_by_key(keys_of)
        return ((rows[0], numbers[0]) for rows, numbers in groups if len(rows) == len(numbers) == 1)

    def _match_by_label(self) -> None:
        """Match each row whose name is a current namesake's label, such as `Sam Lee (2)`.

        Our own copy of a list has such names.
        """
        players = ((number, self._players[number]) for number in self._known)
        labels = {
            name_key(p.label): n for n, p in players if p.label != p.clues.name and not p.left_at
        }
        for row, clues in list(self._rows.items()) if labels else ():
            if number := labels.pop(name_key(clues.name), None):
                self._match(row, number)

    def _match_by_id(self) -> None:
        """Match each row to the known player with the same ID, if nobody else has that ID.

        If their names are not alike, the ID counts only where IDs prove lasting: some players have
        matched, and no ID has passed to somebody else on the list. If the IDs just count the rows,
        the organiser is then asked too.
        """
        doubtful = []
        for row, number in self._unique_pairs(lambda clues: [clues.id]):
            if are_names_alike(self._rows[row].name, self._known[number].name):
                self._match(row, number)
            else:
                doubtful.append((row, number))
        new, old = ({name_key(c.name) for c in side.values()} for side in (self._rows, self._known))
        self._are_ids_lasting = bool(self.numbers) and not any(
            name_key(self._known[number].name) in new or name_key(self._rows[row].name) in old
            for row, number in doubtful
        )
        for row, number in doubtful if self._are_ids_lasting else ():
            if not self._rows[row].is_id_a_count or self._ask_if_same_player(
                row, number, looks_so=False
            ):
                self._match(row, number)

    def _match_by_contact(self) -> None:
        """Match the rows that share contact details with a known player and have a similar name.

        The name matters because brothers and sisters share a parent's contact details.
        """
        before = len(self.numbers)
        for row, number in self._unique_pairs(_contact_and_name_keys):
            if not self._ids_differ(row, number):
                self._match(row, number)
        self._are_contacts_lasting = len(self.numbers) > before
        named = {name_key(clues.name) for clues in self._rows.values()}
        for rows, numbers in self._groups_by_key(lambda clues: clues.contacts):
            free = [n for n in numbers if name_key(self._known[n].name) not in named]
            if len(rows) == len(free) == 1 and not self._ids_differ(rows[0], free[0]):
                new, old = self._rows[rows[0]].name, self._known[free[0]].name
                if _first_name(new) == _first_name(old) or are_names_alike(new, old):
                    self._match(rows[0], free[0])

    def _match_by_name(self, key_of: Callable[[str], str]) -> None:
        """Match the rows and known players whose names have the same key.

        Namesakes with the most in common are paired first, and otherwise they keep their order. If
        there are too few rows to tell who is left, the organiser is asked.
        """
        for rows, numbers in self._groups_by_key(lambda clues: [key_of(clues.name)]):
            likeness = {
                (row, number): self._likeness(row, number)
                for row in rows
                for number in numbers
                if not self._ids_differ(row, number) and not self._contacts_differ(row, number)
            }
            for row, number in sorted(likeness, key=likeness.__getitem__, reverse=True):
                if row in self._rows and number in self._known:
                    free = (n for n in numbers if n in self._known)
                    rivals = [n for n in free if likeness.get((row, n)) == likeness[row, number]]
                    is_a_toss_up = len(rivals) > sum(other in self._rows for other in rows)
                    self._match(
                        row, self._ask_which_namesake(row, rivals) if is_a_toss_up else number
                    )

    def _likeness(self, row: int, number: int) -> tuple[bool, int]:
        """Return how well a row fits a known player, as a key in which larger is better.

        The key is whether the player is still on the list, and then how many other cells agree.
        """
        shared = Counter(self._rows[row].traits) & Counter(self._known[number].traits)
        return self._players[number].left_at is None, shared.total()

    def _ids_differ(self, row: int, number: int) -> bool:
        """Return whether a row and a known player both have IDs, and these differ.

        This is always false unless IDs have proved lasting on this list.
        """
        new, old = self._rows[row].id, self._known[number].id
        return self._are_ids_lasting and bool(new and old) and new != old

    def _contacts_differ(self, row: int, number: int) -> bool:
        """Return whether a row and a known player both have contact details, but share none.

        This is always false until contact details have proved lasting on this list.
        """
        new, old = self._rows[row].contacts, self._known[number].contacts
        return self._are_contacts_lasting and bool(new and old) and set(new).isdisjoint(old)

    def _match_by_asking(self) -> None:
        """Ask whether each unmatched row is a player who has gone, and match it if so.

        The question comes up if names are alike or contact details are shared, or, when few have
        gone, if only the surname seems new. Nothing is asked if there are too many pairs to
        compare.
        """
        gone = {n: c.name for n, c in self._known.items() if self._players[n].left_at is None}
        if len(gone) * len(self._rows) > _MOST_PAIRS_COMPARED:
            return
        with_contact = {
            contact: number for number in gone for contact in self._known[number].contacts
        }
        leavers = _Leavers(gone)
        for row, clues in list(self._rows.items()):
            near = (n for n in leavers.nearest_to(clues.name) if n in self._known)
            sharing = [n for n in map(with_contact.get, clues.contacts) if n in self._known]
            alike = [n for n in near if are_names_alike(clues.name, gone[n])]
            likely = [*(n for n in alike if n in sharing or not self._ids_differ(row, n))]
            likely += (n for n in sharing if not self._ids_differ(row, n))
            if len(gone) <= _FEW_LEAVERS:
                likely += (
                    n for n in gone if n in self._known and self._has_just_a_new_surname(row, n)
                )
            number = next((n for n in likely if self._known[n].name not in examples.NAMES), None)
            if number is not None and self._ask_if_same_player(
                row, number, looks_so=number in alike
            ):
                self._match(row, number)

    def _has_just_a_new_surname(self, row: int, number: int) -> bool:
        """Return whether a row has a known player's first name and short answers.

        Their IDs and contact details must not differ either.
        """
        new, old = self._rows[row], self._known[number]
        if self._ids_differ(row, number) or self._contacts_differ(row, number):
            return False
        has_the_same_cells = len(new.traits) > 1 and new.traits[:-1] == old.traits[:-1]
        return has_the_same_cells and _first_name(new.name) == _first_name(old.name)

    def _ask_if_same_player(self, row: int, number: int, *, looks_so: bool) -> bool:
        """Ask whether a row is a known player, and return the answer, or `looks_so` until then."""
        new, old = self._rows[row].name, self._players[number].label
        text = f"{old} is no longer on the list, and {new} is new. Is that the same player?"
        if name_key(new) == name_key(self._known[number].name):
            what = "another ID" if self._ids_differ(row, number) else "other contact details"
            text = f"{new} now has {what}. Is that the same player, or another of the same name?"
        choices = {_SAME: "The same player", _ANOTHER: "Another player"}
        choices = choices if looks_so else dict(reversed(choices.items()))
        return self._settle(Question(f"{THIS_TIME}{new} is {old}", text, choices)) == _SAME

    def _ask_which_namesake(self, row: int, numbers: list[int]) -> int:
        """Ask which of several known namesakes is in a row, and return that player's number."""
        name, labels = self._rows[row].name, {self._players[n].label: n for n in numbers}
        where = Worded(f"in row {row}", page=f"on line {row} of the new list")
        text = fill("There are now fewer players called {}. Which one is {}?", name, where)
        choices = {label: label for label in labels}
        return labels[self._settle(Question(f"{THIS_TIME}{name} in row {row}", text, choices))]

    def _settle(self, question: Question) -> str:
        """Return a question's answer or else its first choice, and note if it is still open."""
        self.is_settled &= self._findings.ask(question) is not None
        return self._findings.settle(question)


class _Leavers:
    """The players who have gone from a list, among whom a newcomer's name is looked up."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self._numbers = list(names)
        self._names = list(map(_each_word_once, names.values()))
        self._spellings = Spellings(self._names)
        self._with_word = defaultdict[str, list[int]](list)
        for position, name in enumerate(self._names):
            for word in name.split():
                self._with_word[word].append(position)

    def nearest_to(self, name: str) -> list[int]:
        """Return the numbers of the few whose names are most like one, the nearest first."""
        words = _each_word_once(name)
        possible = {at for word in words.split() for at in self._with_word.get(word, ())}
        possible.update(self._spellings.perhaps_like(words, _LEAST_LIKENESS))
        ranked = sorted((-likeness_of_words(words, self._names[at]), at) for at in possible)
        nearest = ranked[:_MOST_NEAR_NAMES]
        return [self._numbers[at] for score, at in nearest if -score >= _LEAST_LIKENESS]


def _each_word_once(name: str) -> str:
    """Return a name's words without case, accents or repeats."""
    return " ".join(dict.fromkeys(words_of(name).split()))


def _contact_and_name_keys(clues: Clues) -> list[str]:
    """Return a key for each of a player's contact details, combined with their name."""
    return [f"{contact} {letters_of(clues.name)}" for contact in clues.contacts]


def _first_name(name: str) -> str:
    """Return the first name, normalised, in a name such as `Sam Lee` or `Lee, Sam`."""
    return words_of(name.rpartition(",")[2]).partition(" ")[0]


def _words_in_any_order(name: str) -> str:
    """Return a key that is the same for `Lee, Sam` and `Sam Lee`, with or without accents."""
    return " ".join(sorted(words_of(name).split()))


def are_names_alike(one: str, other: str) -> bool:
    """Return whether one name could be the other, corrected, shortened or written in full."""
    if name_key(one) == name_key(other):
        return True
    short, long = sorted((words_of(one).split(), words_of(other).split()), key=len)
    if not short or not have_the_same_numbers(one, other):
        return False
    if set(short) <= set(long):
        return True
    letters = max(len(letters_of(one)), len(letters_of(other)))
    slips = 0 if letters <= 3 else 1 if letters <= 8 else 2
    if is_within_slips(letters_of(one), letters_of(other), slips):
        return True
    has_the_last_name = short[-1].startswith(long[-1]) or long[-1].startswith(short[-1])
    return (has_the_last_name or not short[1:]) and are_forms_of_one_name(short[0], long[0])
