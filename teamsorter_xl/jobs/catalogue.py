"""The list of jobs, from which the commands, the buttons and `check` are made."""

from typing import TYPE_CHECKING

from teamsorter_xl.jobs.job import AnyJob, Job
from teamsorter_xl.reading.settings.definitions import SeasonSettings, SortSettings
from teamsorter_xl.reading.sheets import AVAILABILITY, ROSTER
from teamsorter_xl.report.titles import SEASON_RESULTS, TEAM_RESULTS

if TYPE_CHECKING:
    from teamsorter_xl.jobs.sort import TeamsResult
    from teamsorter_xl.solvers.season.result import SeasonResult

SORT: "Job[TeamsResult]" = Job(
    results=TEAM_RESULTS,
    purpose="Sort a roster into teams.",
    button="Sort Teams",
    settings=SortSettings,
    input_title=ROSTER,
    file_ending="-teams",
    module="teamsorter_xl.jobs.sort",
    other_buttons={"Update Teams": {"keep": True}},
)
SCHEDULE: "Job[SeasonResult]" = Job(
    results=SEASON_RESULTS,
    purpose="Plan a doubles season from everyone's availability.",
    button="Make Schedule",
    settings=SeasonSettings,
    input_title=AVAILABILITY,
    file_ending="-schedule",
    module="teamsorter_xl.jobs.schedule",
    other_buttons={"Update Schedule": {"keep": True}},
)

JOBS: list[AnyJob] = [SORT, SCHEDULE]
"""The first is taken for a workbook that no other recognises."""
