"""Small pieces of English."""

from collections.abc import Iterable
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal

from teamsorter_xl.core.contacts import without_contacts

_LONGEST_QUOTE = 60


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], conjunction: str = "and", most: int = 400) -> str:
    """`a, b and c`, or past `most` items `a, b and 7 more`."""
    words = list(map(str, items))
    if len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def quoted(text: str) -> str:
    text = " ".join(without_contacts(text).split())
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}..."'


def day_of_month(day: date) -> str:
    """`1 Oct`, which reads the same on both sides of the Atlantic."""
    return f"{day.day} {day:%b}"


def weekday_and_day(day: date) -> str:
    return f"{day:%a} {day_of_month(day)}"


def day_and_year(day: date) -> str:
    return f"{day_of_month(day)} {day.year}"


def in_few_decimals(number: float) -> str:
    """`5.0`, `0.25` or `0.067`."""
    if 0 < number < 0.0005:
        return "under 0.001"
    return fixed(number)


def fixed(number: float) -> str:
    """In one to three decimals, rounded as a spreadsheet does."""
    text = str(
        Decimal(f"{number:.8f}").quantize(
            Decimal("0.001"), ROUND_HALF_UP, Context(prec=40, traps=[])
        )
    )
    return text[:-2] + text[-2:].rstrip("0")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def possessive(plural: str) -> str:
    return f"{plural}'" if plural.endswith("s") else f"{plural}'s"


def labelled(label: str, names: Iterable[str], *, most: int) -> list[str]:
    """Return a sentence such as `New: Ann and Bob.`, or none if there are no names."""
    who = listed(names, most=most)
    return [f"{label}: {who}."] if who else []


def team_line(team: str, about: str, members: Iterable[tuple[str, bool]]) -> str:
    """Return a line such as `Reds (5.20): Ann (C), Bob`, from names and who is a captain."""
    names = ", ".join(f"{name} (C)" if is_captain else name for name, is_captain in members)
    return f"{team} ({about}): {names}" if about else f"{team}: {names}"
