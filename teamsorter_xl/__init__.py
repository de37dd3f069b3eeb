"""Fair teams from a spreadsheet of players."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from teamsorter_xl.core.errors import FileError, InputError, TeamSorterError
    from teamsorter_xl.files.headless import schedule_workbook, sort_workbook
    from teamsorter_xl.solvers.exact.request import Participant, Scale, SortRequest
    from teamsorter_xl.solvers.exact.result import SortResult
    from teamsorter_xl.solvers.exact.solve import list_solutions, sort_teams
    from teamsorter_xl.solvers.league.request import ConflictError, LeaguePlayer, LeagueRequest
    from teamsorter_xl.solvers.league.result import LeagueResult
    from teamsorter_xl.solvers.league.solve import form_league
    from teamsorter_xl.solvers.season.request import SeasonPlayer, SeasonRequest, Slot
    from teamsorter_xl.solvers.season.result import SeasonResult
    from teamsorter_xl.solvers.season.solve import schedule_season

__version__ = "0.1.0"

__all__ = [
    "ConflictError",
    "FileError",
    "InputError",
    "LeaguePlayer",
    "LeagueRequest",
    "LeagueResult",
    "Participant",
    "Scale",
    "SeasonPlayer",
    "SeasonRequest",
    "SeasonResult",
    "Slot",
    "SortRequest",
    "SortResult",
    "TeamSorterError",
    "form_league",
    "list_solutions",
    "schedule_season",
    "schedule_workbook",
    "sort_teams",
    "sort_workbook",
]

# Loaded on first use, so that each command pays only for the libraries that it needs.
_HOMES = {
    "FileError": "core.errors",
    "InputError": "core.errors",
    "TeamSorterError": "core.errors",
    "Participant": "solvers.exact.request",
    "Scale": "solvers.exact.request",
    "SortRequest": "solvers.exact.request",
    "SortResult": "solvers.exact.result",
    "list_solutions": "solvers.exact.solve",
    "sort_teams": "solvers.exact.solve",
    "sort_workbook": "files.headless",
    "schedule_workbook": "files.headless",
    "SeasonPlayer": "solvers.season.request",
    "SeasonRequest": "solvers.season.request",
    "Slot": "solvers.season.request",
    "SeasonResult": "solvers.season.result",
    "schedule_season": "solvers.season.solve",
    "ConflictError": "solvers.league.request",
    "LeaguePlayer": "solvers.league.request",
    "LeagueRequest": "solvers.league.request",
    "LeagueResult": "solvers.league.result",
    "form_league": "solvers.league.solve",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
