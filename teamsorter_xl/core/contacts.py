"""Results are passed around, so no address or phone number goes into them."""

import re
from zlib import crc32

HIDDEN = "[hidden]"
_TELLING_DIGITS = 9  # of a phone number, with or without its country

_EMAIL = r"(?<![\w.+'%-])(?P<mailbox>[\w.+'%-]+)@[\w-]+(?:\.[\w-]+)+"
_PHONE = r"(?:\(?\+|\()?(?:\d(?:[ ()/\u2010-\u2013-]{0,3}\d){6,}|\d{2,4}(?:\.\d{2,4}){2,})(?!:?\d)"
_STREET = (
    r"\b\d{1,5}[a-z]?,? (?:\w{1,30}\.? ){1,3}(?:st|street|rd|road|ave|avenue|lane|ln|dr|drive|blvd"
    r"|boulevard|crescent|terrace|close|court|ct|way|place|pl|gardens|grove|square)\b\.?"
    r"|\b\w{2,30}(?:stra(?:ss|ß)e|str\.|weg|gasse|allee|platz|straat|laan) \d{1,4}[a-z]?\b"
    r"|\b\d{1,4},? (?:rue|avenue|boulevard|chemin|impasse|allée)(?: [^\W\d]+){1,4}"
    r"|\b(?:calle|avenida|rua|via|viale|piazza)(?: [^\W\d]+){1,4},? \d{1,4}\b"
)
_CONTACT = re.compile(
    rf"{_EMAIL}|(?<!\d)(?<!\d\.)(?P<phone>{_PHONE})|(?P<street>{_STREET})", re.IGNORECASE
)
_YEAR = r"(?:19|20)\d\d"
_DATES = re.compile(rf"(?=.*{_YEAR})(?:(?:{_YEAR}|\d\d?)(?:[ /.()-]+|$))+|{_YEAR}[01]\d[0-3]\d")
_ID_NUMBER = re.compile(r"[A-Za-z]{0,3}[1-9]?\d{7,8}")

# What introduces or encloses a contact, and says nothing once that is gone.
_GONE = "\0"
_AROUND = re.compile(
    rf"[\s,;:/|<(\[\u2013-]*(?:\b(?:tel|phone|mobile|cell|call|e-?mail|mailto)\b[.: ]*)?"
    rf"{_GONE}[\s>)\]:]*",
    re.IGNORECASE,
)


def has_contact(text: str) -> bool:
    return without_contacts(text) != text


def without_contacts(text: str, stand_in: str = HIDDEN) -> str:
    """Digits that are all years, months and days, as in `U10 2025-26`, are no phone number."""
    return _CONTACT.sub(lambda m: m[0] if _DATES.fullmatch(m["phone"] or "") else stand_in, text)


def contacts_in(text: str) -> list[str]:
    """Return the e-mail addresses and phone numbers in a text, each in one spelling."""
    found = [m for m in _CONTACT.finditer(text) if not m["street"] and has_contact(m[0])]
    return [
        re.sub(r"\D", "", m[0])[-_TELLING_DIGITS:] if m["phone"] else m[0].casefold() for m in found
    ]


def shareable_label(text: str) -> str:
    """Labels that differ only in their contacts stay different."""
    return f"{without_contacts(text)} {code_of(text, 6)}" if has_contact(text) else text


def shareable_name(text: str) -> str:
    """The name beside a contact. If there is none, just enough of the contact to know it by."""
    contact = _CONTACT.search(text)
    if contact is None or not has_contact(text) or _ID_NUMBER.fullmatch(text):
        return text
    rest = " ".join(_AROUND.sub(" ", without_contacts(text, _GONE)).split()).strip(",;:/|- ")
    if any(character.isalnum() for character in rest):
        return rest
    if contact["mailbox"] and not has_contact(contact["mailbox"]):
        return contact["mailbox"]
    if contact["street"]:  # 7 Tom Lane wears the number seven
        return text
    return f"Number ending {re.sub('[^0-9]', '', contact['mailbox'] or contact[0])[-3:]}"


def told_apart(text: str) -> str:
    """A name for one of two people whose names differ only in their contacts."""
    return f"{shareable_name(text)} ({code_of(text, 3)})"


def code_of(text: str, digits: int) -> str:
    """A few digits that are the same each time, and give nothing of `text` away."""
    return f"{crc32(text.casefold().encode()) % 10**digits:0{digits}}"
