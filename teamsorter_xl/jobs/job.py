"""What a job is, and what it is given to read."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from teamsorter_xl.core.budget import Watcher
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.reading.settings.definitions import RosterSettings, settings_of
from teamsorter_xl.report.titles import Results

if TYPE_CHECKING:
    from teamsorter_xl.core.models import JobResult
    from teamsorter_xl.reading.roster.roster import Roster
    from teamsorter_xl.report.blocks import View
    from teamsorter_xl.report.tables import ResultTable
    from teamsorter_xl.season.results import StoredResult
    from teamsorter_xl.season.season import Season

AnyResult = TypeVar("AnyResult", bound="JobResult", covariant=True)


@dataclass(frozen=True)
class Outcome(Generic[AnyResult]):
    result: AnyResult
    verdict: str
    view: Callable[[], tuple["ResultTable", "View"]]
    warnings: Iterable[str] = ()
    changes: list[str] | None = None
    """Since the result that it carries on from."""


@dataclass(frozen=True)
class Prepared(Generic[AnyResult]):
    """A job whose input has been read and found sound."""

    solve: Callable[[Watcher | None], Outcome[AnyResult]]
    roster: "Roster | None" = None
    """The players that it is made from."""


@dataclass(frozen=True)
class Context:
    """What a job's functions are given."""

    season: "Season"
    results: Results
    settings: Any
    """An instance of the job's own class of settings."""
    findings: Findings
    flags: Mapping[str, Any]
    """With any that it inherits."""
    roster: "Roster | None" = None
    """For work that starts from a result, the list as it has been read for that."""
    is_a_check: bool = False
    """Whether it is only being read, so that what solving alone needs may still be missing."""

    @property
    def current(self) -> "StoredResult | None":
        """The job's result. Reading the list may rename players in it, so ask after that."""
        return self.season.result(self.results)

    @property
    def earlier(self) -> "StoredResult | None":
        """The result that this run carries on from, if it does."""
        return self.current if self.settings.carries_on else None


@dataclass(frozen=True)
class Job(Generic[AnyResult]):
    """All that the doors know of a job."""

    results: Results
    purpose: str
    button: str
    settings: type[RosterSettings]
    file_ending: str
    """Of the workbook that holds its season."""
    module: str
    """Has `read(context) -> Prepared` and `share(context) -> Parcel`.

    Unless the job builds on another, it also has `read_players(context) -> Roster`.
    """
    other_buttons: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Each runs it with these flags."""
    builds_on: "AnyJob | None" = None
    """The job whose result it starts from. The two are shared together."""
    stands_in_for: "AnyJob | None" = None
    """That job's command runs this one, where the setting that has this one's name is given."""
    makes_teams: bool = False
    """Its module then has `played(context)`, which gives them for Past Teams."""

    @property
    def name(self) -> str:
        """Its command."""
        return self.results.job

    @property
    def input_title(self) -> str:
        return self.results.list_title

    @property
    def code(self) -> ModuleType:
        """Its module, which is imported on first use so that commands start fast."""
        return import_module(self.module)

    @property
    def buttons(self) -> dict[str, Mapping[str, Any]]:
        return {self.button: {}, **self.other_buttons}

    def flags_among(self, flags: Mapping[str, Any]) -> dict[str, Any]:
        """Return the flags without those of other jobs."""
        return {setting.name: flags.get(setting.name) for setting in settings_of(self.settings)}


AnyJob: TypeAlias = "Job[JobResult]"


def function_of(button: str) -> str:
    """What it calls in `teamsorter_xl.excel.buttons`: Sort Teams calls `sort_teams`."""
    return button.lower().replace(" ", "_")
