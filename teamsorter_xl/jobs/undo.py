"""Undo and Redo, and what to say of them."""

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.jobs.catalogue import JOBS
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.jobs.survey import ListSurvey
from teamsorter_xl.reading.findings import Findings
from teamsorter_xl.season.season import Season


def undo(season: Season, job: "AnyJob | None" = None) -> list[str]:
    """Take back the last step, or the last that changed this job's result. Return what to say."""
    if (step := season.steps.undo(job.results if job else None)) is None:
        what = job.results.noun if job else "step"
        raise InputError(f"There is nothing to undo: this workbook holds no earlier {what}.")
    said = [f"Took back {step.label}."]
    for results in (each.results for each in JOBS if each.name == step.drawn):
        if record := season.record(results):
            back = record.described(results.noun)
            has_the_same_seed = back.startswith(step.label.removesuffix(")"))
            said.append(f"Brought back {'how it was before that' if has_the_same_seed else back}.")
    return [" ".join([*said, "Redo reverses this."]), *_outdated(season)]


def redo(season: Season, job: "AnyJob | None" = None) -> list[str]:
    """Bring back the step that Undo took away last. Return what to say."""
    if (step := season.steps.redo(job.results if job else None)) is None:
        if way_back := season.steps.way_back(of_any_step=True):
            raise InputError(
                "There is nothing to redo, since you have typed something after Undo. "
                + way_back[0]
            )
        what = job.results.noun if job else "step"
        raise InputError(f"There is nothing to redo: this workbook holds no later {what}.")
    return [f"Brought back {step.label}. Undo reverses this.", *_outdated(season)]


@exact_decimals()
def _outdated(season: Season) -> list[str]:
    ListSurvey(season, {}, Findings()).mark_what_is_outdated()
    return list(season.memory.outdated.values())
