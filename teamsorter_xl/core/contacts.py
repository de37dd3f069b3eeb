"""Find e-mail addresses, phone numbers and street addresses in text, and hide them.

These are all called contacts here. Results are passed around, so no contact may go into one.
"""

import re
from zlib import crc32

HIDDEN = "[hidden]"
_IDENTIFYING_DIGITS = 9  # these last digits are the same with or without a country code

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

# _AROUND matches the labels and brackets that are left over once a contact is removed.
_REMOVED_MARK = "\0"
_AROUND = re.compile(
    rf"[\s,;:/|<(\[\u2013-]*(?:\b(?:tel|phone|mobile|cell|call|e-?mail|mailto)\b[.: ]*)?"
    rf"{_REMOVED_MARK}[\s>)\]:]*",
    re.IGNORECASE,
)


def has_contact(text: str) -> bool:
    """Return whether a text has an e-mail address, a phone number or a street address."""
    return without_contacts(text) != text


def without_contacts(text: str, stand_in: str = HIDDEN) -> str:
    """Return a text with `stand_in` in place of each address and phone number.

    Digits that are all years, months and days, as in `U10 2025-26`, are not a phone number.
    """
    return _CONTACT.sub(lambda m: m[0] if _DATES.fullmatch(m["phone"] or "") else stand_in, text)


def contacts_in(text: str) -> list[str]:
    """Return the e-mail addresses and phone numbers in a text, normalised for comparing."""
    found = [m for m in _CONTACT.finditer(text) if not m["street"] and has_contact(m[0])]
    return [
        re.sub(r"\D", "", m[0])[-_IDENTIFYING_DIGITS:] if m["phone"] else m[0].casefold()
        for m in found
    ]


def shareable_label(text: str) -> str:
    """Return a label with any contact details hidden, and a code added if there were some.

    The code keeps apart labels that differ only in their contact details.
    """
    return f"{without_contacts(text)} {code_of(text, 6)}" if has_contact(text) else text


def shareable_name(text: str) -> str:
    """Return a name from the roster without any contact details that stand beside it.

    If the text is only a contact, return just enough to recognise the person by: the part before
    the @, or the last three digits of the number. A text that looks like just an ID number or just
    a street address is returned unchanged.
    """
    contact = _CONTACT.search(text)
    if contact is None or not has_contact(text) or _ID_NUMBER.fullmatch(text):
        return text
    rest = " ".join(_AROUND.sub(" ", without_contacts(text, _REMOVED_MARK)).split()).strip(
        ",;:/|- "
    )
    if any(character.isalnum() for character in rest):
        return rest
    if contact["mailbox"] and not has_contact(contact["mailbox"]):
        return contact["mailbox"]
    if contact["street"]:  # "7 Tom Lane" is a shirt number and a name
        return text
    return f"Number ending {re.sub('[^0-9]', '', contact['mailbox'] or contact[0])[-3:]}"


def name_with_code(text: str) -> str:
    """Return a name with a three-digit code in place of its contact details.

    The code distinguishes two people whose names differ only in their contact details.
    """
    return f"{shareable_name(text)} ({code_of(text, 3)})"


def code_of(text: str, digits: int) -> str:
    """Return a checksum of a text in so many decimal digits, ignoring letter case."""
    return f"{crc32(text.casefold().encode()) % 10**digits:0{digits}}"
