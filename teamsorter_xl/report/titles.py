"""The usual titles of the result sheets, and which job writes which."""

from dataclasses import dataclass

TEAMS, META, ALL_SOLUTIONS, HANDOUT = "Teams", "Meta", "All Solutions", "Handout"
SCHEDULE, GRID, PLAYERS, SEASON_META = "Schedule", "Grid", "Players", "Season Meta"
QUESTIONS, TEAM_NAMES = "Questions", "Team Names"
WORKINGS = "Sorter Workings"
"""Hidden. It does the sums for the sheets that follow Teams."""
ROUNDS, CARDS, ROUNDS_META = "Rounds", "Cards", "Rounds Meta"
FIXTURES, STANDINGS, FIXTURES_META = "Fixtures", "Standings", "Fixtures Meta"
FIXTURE_WORKINGS = f"{WORKINGS} (Fixtures)"
"""A formula is known for ours by leading to a sheet that has `WORKINGS` in its title."""


@dataclass(frozen=True)
class Results:
    """The sheets of one job. The first is a table that the organiser may edit."""

    job: str
    noun: str
    """For sentences: `the teams`."""
    roles: tuple[str, ...]
    """Their usual titles."""
    keys: tuple[str, ...]
    """The headers that tell the table's rows apart. The first and the last are always there."""
    verdict_role: str
    view: str
    """The full name of the class that draws them."""
    list_title: str
    """The usual title of the sheet that has the job's players."""
    seat_headers: str = ""
    """A pattern for the table's headers, in lower case, over the players of a row."""
    team_headers: str = ""
    """The same for teams that may be renamed."""

    @property
    def player_headers(self) -> str:
        """A pattern for every header over players' names."""
        return self.seat_headers and f"{self.seat_headers}|balls|substitutes"


TEAM_RESULTS = Results(
    job="sort",
    noun="teams",
    roles=(TEAMS, META, ALL_SOLUTIONS, HANDOUT, TEAM_NAMES, WORKINGS),
    keys=("Name",),
    verdict_role=META,
    view="teamsorter_xl.report.teams.view.TeamsView",
    list_title="Roster",
    seat_headers="name",
    team_headers="team",
)
ROUND_RESULTS = Results(
    job="rounds",
    noun="rounds",
    roles=(ROUNDS, CARDS, ROUNDS_META),
    keys=("Round", "Team"),
    verdict_role=ROUNDS_META,
    view="teamsorter_xl.report.rounds.view.RoundsView",
    list_title="Roster",
    seat_headers=r"player \d+",
)
FIXTURE_RESULTS = Results(
    job="fixtures",
    noun="fixtures",
    roles=(FIXTURES, STANDINGS, FIXTURES_META, FIXTURE_WORKINGS),
    keys=("Home", "Date", "Away"),
    verdict_role=FIXTURES_META,
    view="teamsorter_xl.report.fixtures.view.FixturesView",
    list_title="Roster",
    team_headers="home|away",
)
SEASON_RESULTS = Results(
    job="schedule",
    noun="schedule",
    roles=(SCHEDULE, GRID, PLAYERS, SEASON_META),
    keys=("Date", "Time", "Round", "Court"),
    verdict_role=SEASON_META,
    view="teamsorter_xl.report.doubles.view.SeasonView",
    list_title="Availability",
    seat_headers=r"(?:pair|side) [12]\w*",
)
ALL_RESULTS = [TEAM_RESULTS, ROUND_RESULTS, FIXTURE_RESULTS, SEASON_RESULTS]


def is_a_summary(title: str) -> bool:
    """Return whether this is the usual title of a result sheet that is not for typing on."""
    return any(title in results.roles[1:] for results in ALL_RESULTS)
