"""Whether a header speaks of skill. Patterns match `words_of` a header."""

import re

from teamsorter_xl.reading.cells.grid import Cell, words_of
from teamsorter_xl.reading.columns.roles import role_of


def _any_word(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(alternatives)})s?\d*\b")


RATING = _any_word(
    "rating|rate|rank|ranking|skill|level|score|dupr|ntrp|utr|elo|handicap|hcp|mmr|ability",
    r"crit|criterion|criteria|[rc]\d",
)
HANDICAP = _any_word("handicap|hcp")
SKILL = _any_word(
    "attack|attacking|offen[cs]e|mid|midfield|defen[cs]e|defending|goalkeeping|speed|pace|stamina",
    "fitness|strength|agility|athleticism|athletic|ath|experience|exp|knowledge|leadership",
    "throwing|catching|handling|cutting|passing|shooting|dribbling|serve|serving|setting|hitting",
    "blocking|batting|bowling|pitching|fielding|skating|technique|tactic|teamwork|quality",
)
RATER = _any_word("rater|judge|evaluator|assessor|scout|coach")
SUMMARY = _any_word("average|avg|mean|total|sum|overall|composite")
NOT_SKILL = _any_word(
    "id|no|nr|num|number|index|row|age|year|yr|born|birth|birthday|dob|date|time|timestamp|phone",
    "mobile|cell|tel|telephone|contact|jersey|shirt|size|height|weight|zip|postcode|postal|address",
    "email|fee|paid|payment|price|amount|balance|due|order|product|quantity|qty|team|note|comment",
    "ht|wt|kid|child|children|guest",
)


def says_rating(header: Cell) -> bool:
    """`Team Rating` and `Skill (number)` do; `Rating ID` and `Years of Experience` do not."""
    words = words_of(header)
    if RATING.search(words):
        return not re.search(
            r"\b(?:id|date|notes?|comments?|age|grade|school|attendance|win)\b", words
        )
    return bool(SKILL.search(words) or RATER.search(words)) and not NOT_SKILL.search(words)


def is_familiar(header: Cell) -> bool:
    if not isinstance(header, str):
        return False
    return bool(role_of(header) or says_rating(header) or NOT_SKILL.fullmatch(words_of(header)))
