"""What a column's header says about it. Patterns match `words_of` a header."""

import re
from enum import Enum
from functools import lru_cache

from teamsorter_xl.reading.cells.grid import Cell, words_of


class Role(Enum):
    """Each role's value matches a whole header. The first role that matches has the column."""

    NAME = (
        "(?:(?:full|player|players|participant|member|student|your|athlete) ?)?names?"
        "|(?:name of |list of )?(?:player|participant|member|student|athlete|attendee)s?"
        "|full|person|people|who"
        "|(?:name )?first (?:and )?last(?: name)?|what is your (?:full )?name"
    )
    FIRST_NAME = "(?:player )?(?:first|given|fore|f) ?name|first"
    LAST_NAME = "(?:player )?(?:last|family|sur|l) ?name|last"
    ID = "(?:(?:player|member|user|registration) ?)?id"
    STATUS = "(?:(?:registration|player|member|order|booking) )?status"
    ABSENT = (
        "(?:absent|away|out|inactive|cancell?ed|waitlist(?:ed)?)(?: today| tonight| this week)?"
    )
    PLAYING = (
        "(?:playing|present|here|active|attending|available|in)(?: today| tonight| this week)?"
    )
    GENDER = "gender(?: identity| match(?:ing)?)?|sex|g|m f|match(?:ing|up)? ?pref(?:erence)?"
    PARTNER_ID = "(?:bag(?:gage)?|partner|buddy) ?id"
    GROUP = "(?:group|baggage|bag|pod)(?: name| id| label| code| number)?"
    CAPTAIN = (
        "(?:is |team |co )?(?:captain|capt)s?"
        "|(?:would|do|are|willing|want|interested) .*captain(?:ing)?(?: .*)?"
    )
    ATTENDANCE = (
        "(?:expected )?attendance(?: percent(?:age)?| rate| pct)?|absences"
        "|(?:games|weeks|nights|matches|sessions) (?:missed|missing|absent|attending|available)"
        "|missed(?: games| weeks)?|how many .* miss.*"
    )
    NEW = "new(?: player|comer| to (?:the )?league)?|rookie|first timer?"
    POSITION = "(?:preferred |primary )?(?:position|pos)"
    APART = (
        "(?:keep apart|apart|avoid|separate)(?: from| requests?| players?)?(?: \\d+)?"
        "|(?:do not|dont|not|cannot|cant) (?:play|pair|put)(?: with)?|not with"
    )
    REQUESTS = (
        "(?:plays? with|(?:(?:player|teammate|team mate|friend|partner|buddy) )?requests?"
        "|friends?|teammates?|buddy|baggage names?)(?: ?\\d+)?"
    )
    PIN = "pin(?:ned)?(?: to)? team|pinned|(?:fixed|locked) team|lock to team"

    def matches(self, header: Cell) -> bool:
        return re.fullmatch(self.value, words_of(header)) is not None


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


def role_of(header: Cell) -> Role | None:
    return _role_of(header) if isinstance(header, str) else None


@lru_cache(maxsize=4096)
def _role_of(header: str) -> Role | None:
    return next((role for role in Role if role.matches(header)), None)


def heads_names(header: Cell) -> bool:
    return role_of(header) in (Role.NAME, Role.FIRST_NAME)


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
