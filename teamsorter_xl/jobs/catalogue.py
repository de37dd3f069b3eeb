"""The list of jobs, from which the commands, the buttons and `check` are made."""

from typing import TYPE_CHECKING

from teamsorter_xl.jobs.job import AnyJob, Job
from teamsorter_xl.reading.settings.definitions import SeasonSettings, SortSettings
from teamsorter_xl.reading.sheets import AVAILABILITY, ROSTER
from teamsorter_xl.report.titles import SEASON_ROLES, TEAM_ROLES

if TYPE_CHECKING:
    from teamsorter_xl.jobs.sort import TeamsResult
    from teamsorter_xl.solvers.season.result import SeasonResult

SORT: "Job[TeamsResult]" = Job(
    name="sort",
    purpose="Sort a roster into teams.",
    button="Sort Teams",
    settings=SortSettings,
    input_title=ROSTER,
    roles=TEAM_ROLES,
    file_ending="-teams",
    module="teamsorter_xl.jobs.sort",
)
SCHEDULE: "Job[SeasonResult]" = Job(
    name="schedule",
    purpose="Plan a doubles season from everyone's availability.",
    button="Make Schedule",
    settings=SeasonSettings,
    input_title=AVAILABILITY,
    roles=SEASON_ROLES,
    file_ending="-schedule",
    module="teamsorter_xl.jobs.schedule",
)

JOBS: list[AnyJob] = [SORT, SCHEDULE]
"""The first is taken for a workbook that no other recognises."""
