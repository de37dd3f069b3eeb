"""Each kind of output, checked against the file format's schemas and rules."""

import pytest
from openxml_audit import OpenXmlValidator

from tests.books import ROSTER, SAMPLES, saved
from tests.files.xlsx.test_graft import furnish

pytestmark = pytest.mark.sweep(3)


def errors_in(path):
    """Return the workbook's errors and warnings.

    The warning that Excel will store inline text its own way on saving is left out.
    """
    found = OpenXmlValidator().validate(path).errors
    return [str(e) for e in found if e.severity.name == "ERROR" or "inline-string" not in str(e)]


@pytest.mark.parametrize(
    "command",
    [
        ("sort", "football.xlsx"),
        ("sort", "volleyball.csv", "--teams", 4),
        ("sort", "ultimate-league.xlsx"),
        ("schedule", "tennis-season.csv"),
    ],
    ids=lambda command: command[1],
)
def test_the_samples_results(run, tmp_path, command):
    job, sample, *flags = command
    assert run(job, SAMPLES / sample, *flags, "--time-limit", 0.3, "-o", tmp_path)[0] == 0
    (output,) = tmp_path.iterdir()
    assert errors_in(output) == []


@pytest.mark.parametrize("name", ["t.xlsx", "t.xlsm"])
def test_a_template_before_and_after_its_jobs(run, tmp_path, name):
    path = tmp_path / name
    run("template", path)
    assert errors_in(path) == []
    for job in ("sort", "schedule", "sort"):
        assert run(job, path, "--in-place", "--time-limit", 0.2)[0] == 0
    assert errors_in(path) == []


@pytest.mark.parametrize("suffix", [".xls", ".ods"])
def test_the_results_of_other_spreadsheets(run, office, tmp_path, suffix):
    source = office.open(saved(tmp_path / "a.xlsx", ROSTER, furnish)).save_as(
        tmp_path / f"b{suffix}"
    )
    assert run("sort", source, "--teams", 2)[0] == 0
    assert errors_in(tmp_path / "b-teams.xlsx") == []
