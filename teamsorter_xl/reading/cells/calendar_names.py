"""Take the names of months and weekdays from Babel, which nothing else uses.

Babel is too large to send to a browser, so the app has this module's data in its place.
"""

from collections.abc import Mapping, Sequence


def calendar_names(needed: Sequence[str] = ()) -> dict[str, dict[str, dict[str, int]]]:
    """Return each language's `months` and `weekdays`, keyed by the language's code.

    Each maps names to numbers, with 0 for January and for Monday. Languages that are not `needed`
    may be left out, which is quicker. If none is named, they are all there.
    """
    from babel import Locale, localedata

    codes = needed or [c for c in localedata.locale_identifiers() if "_" not in c and c != "root"]
    locales = {code: Locale(code) for code in sorted(codes)}
    return {
        code: {"months": _numbered(locale.months, 1), "weekdays": _numbered(locale.days, 0)}
        for code, locale in locales.items()
    }


def _numbered(table: Mapping[str, Mapping[str, Mapping[int, str]]], first: int) -> dict[str, int]:
    """Return the names in one of Babel's tables, but not the initials, numbered from 0."""
    return {
        name: number - first
        for context in ("format", "stand-alone")
        for width in sorted(table[context].keys() - {"narrow"})
        for number, name in table[context][width].items()
    }
