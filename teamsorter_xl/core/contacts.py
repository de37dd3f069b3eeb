"""Results are passed around, so no address or phone number goes into them."""

import re
from zlib import crc32

HIDDEN = "[hidden]"

_STREET = (
    r"\b\d{1,5}[a-z]?,? (?:[^\W\d]+\.? ){1,3}"
    r"(?:st|street|rd|road|ave|avenue|lane|ln|drive|blvd|boulevard|crescent|terrace)\b\.?"
)
_EMAIL = r"(?<![\w.+'%-])(?P<mailbox>[\w.+'%-]+)@[\w-]+(?:\.[\w-]+)+"
_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?(?![-/.]?\d)|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)(?![-/.]?\d)"
_SEASON = r"(?:19|20)\d\d ?[-/] ?(?:19|20)\d\d(?![-/ ]?\d)"
_PHONE = (
    rf"(?<![\d+(])(?<!\d[-/.])(?!{_DATE}|{_SEASON})"
    r"(?:\(?\+|\(){0,1}(?:\d(?:[ ()/\u2010-\u2013-]{0,3}\d){6,}|\d{2,4}(?:\.\d{2,4}){2,})(?![\d:])"
)
_CONTACT = re.compile(rf"{_EMAIL}|{_PHONE}|{_STREET}", re.IGNORECASE)

# What introduces or encloses a contact, and says nothing once that is gone.
_GONE = "\0"
_AROUND = re.compile(
    rf"[\s,;:/|<(\[\u2013-]*(?:\b(?:tel|phone|mobile|cell|call|e-?mail|mailto)\b[.: ]*)?"
    rf"{_GONE}[\s>)\]]*",
    re.IGNORECASE,
)
_ID_NUMBER = re.compile(r"[A-Za-z]{0,3}[1-9]\d{6,8}")


def has_contact(text: str) -> bool:
    return _CONTACT.search(text) is not None


def without_contacts(text: str) -> str:
    return _CONTACT.sub(HIDDEN, text)


def shareable_label(text: str) -> str:
    """Labels that differ only in their contacts stay different."""
    return f"{without_contacts(text)} {code_of(text, 6)}" if has_contact(text) else text


def shareable_name(text: str) -> str:
    """The name beside a contact. If there is none, just enough of the contact to know it by."""
    contact = _CONTACT.search(text)
    if contact is None or _ID_NUMBER.fullmatch(text):
        return text
    rest = " ".join(_AROUND.sub(" ", _CONTACT.sub(_GONE, text)).split()).strip(",;:/|- ")
    if any(character.isalnum() for character in rest):
        return rest
    if contact["mailbox"] and not has_contact(contact["mailbox"]):
        return contact["mailbox"]
    digits = re.sub(r"\D", "", contact["mailbox"] or contact[0])
    return f"Number ending {digits[-3:]}" if digits[6:] else f"Address {code_of(text, 3)}"


def told_apart(text: str) -> str:
    """A name for one of two people whose names differ only in their contacts."""
    return f"{shareable_name(text)} ({code_of(text, 3)})"


def code_of(text: str, digits: int) -> str:
    """A few digits that are the same each time, and give nothing of `text` away."""
    return f"{crc32(text.casefold().encode()) % 10**digits:0{digits}}"
