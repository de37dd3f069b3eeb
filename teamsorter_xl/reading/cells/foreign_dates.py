"""Translate dates in any language into English, by the names of its months and weekdays."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from string import ascii_lowercase
from typing import NamedTuple

from teamsorter_xl.core.vocabulary import languages, plain_words
from teamsorter_xl.reading.cells.calendar_names import calendar_names
from teamsorter_xl.reading.cells.dates import MONTHS, WEEKDAYS

_WORD = re.compile(r"[^\s\d.,:;/()\[\]\u2013-]+(?:-feira)?\.?")
_EAST_ASIAN_DATE = re.compile(
    r"(?:(\d{4}) ?[年년] ?)?(\d\d?) ?[月월] ?(\d\d?) ?[日일](?: ?[(\uff08].[)\uff09])?"
)
_CLOCK_WORDS = {"am", "pm", "a", "p", "m", "h", "to"}
_NEUTRAL_WORDS = {"", "am", "pm", *ascii_lowercase}
_LONGEST_FILLER, _MOST_TRIED = 3, 6


class _CalendarNames(NamedTuple):
    """One language's words for months and weekdays, each mapped to the English word."""

    months: dict[str, str]
    weekdays: dict[str, str]


def translators(texts: Iterable[str]) -> Iterator[Callable[[str], str]]:
    """Yield functions that translate dates into English, one for each likely language.

    The few languages that know most of the words beside numbers in `texts` are tried. On a tie, the
    languages that have a word file come first.
    """
    dated = [text for text in texts if re.search(r"\d", text)]
    words = {_word_key(word) for text in dated for word in _WORD.findall(text)} - _NEUTRAL_WORDS
    if any(map(_EAST_ASIAN_DATE.search, dated)):
        yield partial(_EAST_ASIAN_DATE.sub, _translate_east_asian)
    readings: list[_CalendarNames] = []
    for language in _names_by_language(all_languages=True).values() if words else ():
        months, weekdays = (
            {w: known[w] for w in sorted(words & known.keys())} for known in language
        )
        if (months or weekdays) and (names := _CalendarNames(months, weekdays)) not in readings:
            readings.append(names)
    readings.sort(key=lambda names: (-len({*names.months, *names.weekdays}), -len(names.months)))
    for names in readings[:_MOST_TRIED]:
        yield partial(_translate_to_english, names, False)
        if names.months.keys() & names.weekdays.keys():  # mar is both in Spanish
            yield partial(_translate_to_english, names, True)


@cache
def weekday_names() -> list[dict[str, int]]:
    """Return a map from weekday name to number for each language that has a word file.

    Monday is 0.
    """
    return [
        {name: WEEKDAYS.index(day) for name, day in language.weekdays.items()}
        for language in _names_by_language(all_languages=False).values()
    ]


def _translate_east_asian(match: re.Match[str]) -> str:
    """Return a matched Chinese, Japanese or Korean date as `1 october 2026`."""
    return f"{match[3]} {MONTHS[(int(match[2]) - 1) % 12]} {match[1] or ''}"


def _translate_to_english(names: _CalendarNames, weekdays_first: bool, text: str) -> str:
    """Return a date's text with its month and weekday in English.

    Small words such as `de` and `Uhr` are dropped. Text with no number, or with no month or
    weekday, is unchanged. With `weekdays_first`, a leading word that could be either is taken for
    the weekday.
    """
    keys = [_word_key(word) for word in _WORD.findall(text)]
    if not re.search(r"\d", text) or not any(
        k in names.months or k in names.weekdays for k in keys
    ):
        return text
    # A word with both meanings is the weekday if a month or a whole date follows it.
    has_a_date = re.search(r"\d[./-]\d+[./-]\d", text)

    def translate_word(match: re.Match[str]) -> str:
        key, rest = _word_key(match[0]), re.split("[,;]", text[match.end() :])[0]
        is_followed = has_a_date or any(
            _word_key(word) in names.months for word in _WORD.findall(rest)
        )
        is_leading = not re.search(r"\d[^,;]*$", text[: match.start()])
        is_a_weekday = key not in names.months or (
            is_leading and (is_followed or weekdays_first) and not re.match(r" ?\d{4}", rest)
        )
        if key in names.weekdays and is_a_weekday:
            return names.weekdays[key]
        is_filler = len(key) <= _LONGEST_FILLER and key not in _CLOCK_WORDS and key.isalpha()
        return names.months.get(key, "" if is_filler else match[0])

    return " ".join(_WORD.sub(translate_word, text).split())


def _word_key(word: str) -> str:
    """Return a word without case, accents, punctuation or spaces, for looking it up."""
    return plain_words(word).replace(" ", "")


@cache
def _names_by_language(*, all_languages: bool) -> dict[str, _CalendarNames]:
    """Return the names in the languages that have a word file, and then perhaps in all others."""
    ours = languages()
    names = calendar_names() if all_languages else calendar_names(ours)
    return {
        language: _CalendarNames(
            _spellings(names[language]["months"], MONTHS),
            _spellings(names[language]["weekdays"], WEEKDAYS),
        )
        for language in dict.fromkeys([*ours, *names] if all_languages else ours)
    }


def _spellings(numbers: dict[str, int], english: Sequence[str]) -> dict[str, str]:
    """Return every spelling of a language's months or weekdays, mapped to the English word."""
    return {
        _word_key(spelling): english[number]
        for name, number in numbers.items()
        for spelling in dict.fromkeys(
            (name, name.removeprefix("de ").removeprefix("d\u2019"), name.partition("-")[0])
        )
    }
