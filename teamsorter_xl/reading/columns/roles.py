"""Every role that a column can have. Its setting and its place in the template follow from this."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from teamsorter_xl.reading.cells.grid import Cell, words_of

YES_NO = ("Yes", "No")


class Reader(Enum):
    """How a league column's cells are read."""

    YES = auto()
    ANSWER = auto()
    GENDER = auto()
    GROUP = auto()
    WITH_ANOTHER = auto()
    """Read together with the Group column, or the Family column."""
    ATTENDANCE = auto()
    WISHES = auto()
    """Other players' names. One that matches nobody is a request that is not met."""
    DEMANDS = auto()
    """The same, but one that matches nobody is a rule that is not applied."""
    TEAM = auto()
    COACH = auto()
    FAMILY = auto()
    DIVISION = auto()
    NIGHTS = auto()
    DATES = auto()


class LeagueUse(NamedTuple):
    field: str
    """Of `LeaguePlayer`."""
    use: str
    """What the notes say that the column was used for."""
    reader: Reader
    also_yes: tuple[str, ...] = ()


class Template(NamedTuple):
    header: str
    help: str
    choices: tuple[str, ...] = ()


class About(NamedTuple):
    pattern: str
    """Matches `words_of` a whole header."""
    label: str = ""
    """A role with one has a setting, such as `Gender column`, that names its column."""
    holds: str = ""
    league: LeagueUse | None = None
    template: Template | None = None


class Role(Enum):
    """The first role that matches a header has its column."""

    NAME = About(
        "(?:(?:full|player|players|participant|member|student|your|athlete) ?)?names?"
        "|(?:name of |list of )?(?:player|participant|member|student|athlete|attendee)s?|full"
        "|person|people|who|(?:name )?first (?:and )?last(?: name)?"
        "|what is your (?:full )?name",
        "Name",
        "the players' names",
    )
    FIRST_NAME = About("(?:player )?(?:first|given|fore|f) ?name|first")
    LAST_NAME = About("(?:player )?(?:last|family|sur|l) ?name|last")
    ID = About(
        "(?:(?:player|member|user|registration) ?)?id",
        "ID",
        "what tells two players of one name apart",
    )
    STATUS = About(
        "(?:(?:registration|player|member|order|booking) )?status",
        "Status",
        "words such as cancelled or waitlisted",
    )
    ABSENT = About(
        "(?:absent|away|out|inactive|cancell?ed|waitlist(?:ed)?)(?: today| tonight| this week)?",
        "Absent",
        "a yes for each player to leave out",
        template=Template("Absent", "Yes leaves this player out for now.", YES_NO),
    )
    PLAYING = About(
        "(?:playing|present|here|active|attending|available|in)(?: today| tonight| this week)?",
        "Playing",
        "a yes for each player to put in",
    )
    GENDER = About(
        "(?:(?:player|child|participant|student|athlete)s? )?(?:gender|sex)"
        "(?: identity| match(?:ing)?)?|g|m f|match(?:ing|up)? ?pref(?:erence)?",
        "Gender",
        "the players' genders",
        LeagueUse("gender", "gender", Reader.GENDER),
        Template(
            "Gender", "Each gender is spread evenly. Any answer will do.", ("F", "M", "Non-binary")
        ),
    )
    PARTNER_ID = About(
        "(?:bag(?:gage)?|partner|buddy) ?id",
        "Partner ID",
        "the ID of a player to stay with",
        LeagueUse("group", "groups", Reader.WITH_ANOTHER),
    )
    GROUP = About(
        "(?:group|baggage|bag|pod)(?: name| id| label| code| number)?",
        "Group",
        "the labels of players who stay together",
        LeagueUse("group", "groups", Reader.GROUP),
        Template("Group", "Players with the same word here stay together."),
    )
    CAPTAIN = About(
        "(?:is |team |co )?(?:captain|capt)s?"
        "|(?:would|do|are|willing|want|interested) .*captain(?:ing)?(?: .*)?",
        "Captain",
        "a yes for each captain",
        LeagueUse("captain", "captains", Reader.YES, ("captain", "c", "co captain", "cocaptain")),
        Template("Captain", "Captains are spread evenly over the teams.", YES_NO),
    )
    ATTENDANCE = About(
        "(?:expected )?attendance(?: percent(?:age)?| rate| pct)?|absences"
        "|(?:games|weeks|nights|matches|sessions) (?:missed|missing|absent|attending|available)"
        "|missed(?: games| weeks)?|how many .* miss.*",
        "Attendance",
        "games missed, or attendance",
        LeagueUse("attendance", "attendance", Reader.ATTENDANCE),
        Template("Games Missed", "How many games this player expects to miss."),
    )
    NEW = About(
        "new(?: player|comer| to (?:the )?league)?|rookie|first timer?",
        "New player",
        "a yes for each newcomer",
        LeagueUse("new", "new players", Reader.YES, ("new", "rookie")),
        Template("New Player", "New players are spread evenly.", YES_NO),
    )
    POSITION = About(
        "(?:preferred |primary )?(?:position|pos)",
        "Position",
        "the players' positions",
        LeagueUse("spread", "spread evenly", Reader.ANSWER),
        Template("Position", "Each position is spread evenly."),
    )
    REQUESTS = About(
        "(?:plays? with|(?:(?:player|teammate|team mate|friend|partner|buddy) )?requests?"
        r"|friends?|teammates?|buddy|baggage names?)(?: ?\d+)?",
        "Plays with",
        "the friends that players ask for",
        LeagueUse("plays_with", "requests", Reader.WISHES),
        Template("Plays With", "Names, with commas between. Met where teams stay fair."),
    )
    APART = About(
        r"(?:keep apart|apart|avoid|separate)(?: from| requests?| players?)?(?: \d+)?"
        "|(?:do not|dont|not|cannot|cant) (?:play|pair|put)(?: with)?|not with",
        "Keep apart",
        "the players to keep apart from",
        LeagueUse("keep_apart", "kept apart", Reader.DEMANDS),
        Template("Keep Apart", "Names, with commas between. Never on this player's team."),
    )
    PIN = About(
        "pin(?:ned)?(?: to)? team|pinned|(?:fixed|locked) team|lock to team",
        "Pin",
        "the team that a player must be on",
        LeagueUse("pin", "pins", Reader.TEAM),
        Template("Pin to Team", "A team's name or number, or a choice: Reds or Blues, not Reds."),
    )
    DIVISION = About(
        "(?:player |registered )?(?:division|div|age ?(?:group|division|bracket|band|category))"
        "(?: name)?",
        "Division",
        "the divisions, each of which is sorted by itself",
        LeagueUse("division", "divisions", Reader.DIVISION),
        Template("Division", "Each division or age group is sorted by itself."),
    )
    SIBLING = About(
        r"(?:has )?(?:sibling|twin|brother (?:or )?sister)s?(?: s)?(?: names?| requests?)?(?: \d+)?"
        "|(?:name of )?siblings? (?:in|on|playing|registered) .*",
        "Sibling",
        "the names of brothers and sisters",
        LeagueUse("family", "siblings", Reader.WITH_ANOTHER),
        Template("Sibling", "Names, with commas between. They stay together in a division."),
    )
    PARENT = About(
        r"(?:account|parent|guardian|parent (?:or )?guardian)s?(?: ?1)?"
        "(?: (?:e ?mail(?: address)?|(?:full |first |last )?name|id))?|user e ?mail"
    )
    FAMILY = About(
        "(?:family|household)(?: id| number| code)?",
        "Family",
        "what brothers and sisters share, such as a parent's email",
        LeagueUse("family", "siblings", Reader.FAMILY),
    )
    COACH = About(
        "(?:(?:head|assistant|asst|team|parent|assigned|volunteer|is) )*coach(?:es|ing|s)?"
        "(?: name| child| kid| parent| volunteer| role)?"
        "|(?:parent |adult )?volunteer(?:ing)?(?: role| position| type)?"
        "|(?:(?:will|would|can|could|do|are|you|a|parent|be|willing|able|interested|like|want|to|in"
        "|help|volunteer|volunteering|as|an|head|or|assistant) )+(?:coach|volunteer)(?:ing)?"
        "(?: (?:or|assist|assistant|coach|a|your|childs|team|this|season|year))*",
        "Coach",
        "the coach that a child is with, or Head or Assistant for a coach's child",
        LeagueUse("coach", "coaches", Reader.COACH),
        Template(
            "Coach",
            "For a coach's child: Head, Assistant, or the coach's name.",
            ("Head coach", "Assistant coach"),
        ),
    )
    NIGHTS = About(
        "(?:cannot|cant|can) (?:practi[cs]e|train)(?: on)?|practi[cs]e (?:night|day|conflict)s?",
        "Practice nights",
        "the nights when a player cannot, or can, practise",
        LeagueUse("cannot_practise", "practice nights", Reader.NIGHTS),
        Template("Cannot Practise", "Nights, such as Mon, Thu. Each team gets one that suits all."),
    )
    AWAY = About(
        "(?:away|unavailable|missed) dates|dates (?:away|unavailable|missed)",
        "Dates away",
        "the game dates that a player will miss",
        LeagueUse("away", "who is away when", Reader.DATES),
        Template("Dates Away", "Game dates that this player will miss, such as 3 Oct, 17 Oct."),
    )

    @property
    def setting(self) -> str:
        return f"{self.name.lower()}_column"

    def matches(self, header: Cell) -> bool:
        return re.fullmatch(self.value.pattern, words_of(header)) is not None


def role_of(header: Cell) -> Role | None:
    return _role_of(header) if isinstance(header, str) else None


@lru_cache(maxsize=4096)
def _role_of(header: str) -> Role | None:
    return next((role for role in Role if role.matches(header)), None)


def heads_names(header: Cell) -> bool:
    return role_of(header) in (Role.NAME, Role.FIRST_NAME)
