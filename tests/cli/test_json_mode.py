import json
import os
import signal
import subprocess
import sys
import tracemalloc
from io import BytesIO, TextIOWrapper

import pytest

from benchmarks.rosters import random_request, request_of
from teamsorter_xl.core import budget

EXAMPLE = json.dumps(request_of(3, [10, 10, 10, 9]))
COMMAND = [sys.executable, "-m", "teamsorter_xl"]


def people(*entries, teams=2):
    participants = [{"name": name, "rating": rating} for name, rating in entries]
    return json.dumps({"number_of_teams": teams, "participants": participants})


def test_the_answer_has_the_go_sorters_shape(run):
    code, out, err = run("-d", EXAMPLE, "--seed", 4)
    answer = json.loads(out)
    assert (code, err) == (0, "")
    assert answer["meta"] == {
        "team_count": 3,
        "participant_count": 4,
        "placeholder_count": 2,
        "members_per_team": 2,
        "solution_count": 12,
        "lineup_count": 6,
        "solution_count_exact": True,
        "optimal": True,
        "min_team_rating": 19,
        "max_team_rating": 20,
        "rating_diff": 1,
        "rating_diff_lower_bound": 1,
        "seed": 4,
        "timed_out": False,
    }
    members = [member for team in answer["teams"] for member in team["members"]]
    assert {"name": "P03", "rating": 9} in members
    assert {"name": "Placeholder 2", "rating": 10, "is_placeholder": True} in members
    assert '"total_rating": 20.0' in out


def test_stdin_and_files_give_the_same(run, tmp_path, monkeypatch):
    (tmp_path / "in.json").write_text(EXAMPLE, encoding="utf-8-sig")
    assert run("-f", tmp_path / "in.json", "-o", tmp_path / "out.json", "--seed", 1) == (0, "", "")
    monkeypatch.setattr(sys, "stdin", TextIOWrapper(BytesIO(EXAMPLE.encode())))
    assert run("--seed", 1)[1] == (tmp_path / "out.json").read_text()


@pytest.mark.parametrize(
    ("typed", "read"),
    [("2.25", 2.3), ("10.04", 10), ("0.95", 1), ("[1.15]", 1.2), ("2.2499999999999999999", 2.2)],
)
def test_ratings_are_rounded_as_typed(run, typed, read):
    answer = json.loads(
        run("-d", people(("A", "X"), ("B", 5), ("C", [5])).replace('"X"', typed))[1]
    )
    assert any({"name": "A", "rating": read} in team["members"] for team in answer["teams"])


@pytest.mark.parametrize(
    ("request_", "error"),
    [
        ("{}", "number_of_teams must be at least 2"),
        (people(teams=1), "number_of_teams must be at least 2"),
        ('{"number_of_teams": 2, "participants": null}', "participants must not be empty"),
        (people(("", 0)), "number_of_teams must be less than or equal to participants count"),
        (people(("", 0), ("", None)), "participants count must be at least number_of_teams + 1"),
        (
            people(("", 0), ("B", []), ("C", 1)),
            "all participants must have ratings or all must have no ratings",
        ),
        (people((" ", 0), ("B", 1), ("C", 1)), "participant name must not be empty"),
        (
            people((" PLACEHOLDER 12", 0), ("B", 1), ("C", 1)),
            "participant name must not match reserved format Placeholder <int>",
        ),
        (
            people(("A", 1), ("A", [0, 0]), ("", 1)),
            "all participants must have the same number of rating values",
        ),
        (
            people(("A", 1), ("A", 10.05), ("", 1)),
            "participant rating must be between 1.0 and 10.0",
        ),
        (
            people(("A", 7), ("B", 1), ("C", 1)).replace("7", "1e999"),
            "participant rating must be between 1.0 and 10.0",
        ),
        (people(("Zoë", 1), (" ZOË ", 1), ("", 0)), "participant name must be unique"),
        (
            people(*((f"P{n}", None) for n in range(10_001))),
            "participants count must be at most 10000",
        ),
    ],
    ids=lambda value: value[:40],
)
def test_errors_come_in_order(run, request_, error, tmp_path):
    code, out, err = run("-d", request_, "-o", tmp_path / "out.json")
    assert (code, out, json.loads(err)) == (1, "", {"error": error})
    assert (tmp_path / "out.json").read_text() == err


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["-d", EXAMPLE, "-f", "x"], "cannot use both -d and -f flags"),
        (["-f", "no/such.json"], "failed to open file: "),
        (["-d", EXAMPLE, "-o", "no/such/folder.json"], "failed to create output file: "),
        *(
            (["-d", text], "invalid input JSON: ")
            for text in (
                "{",
                "[]",
                "[" * 9999,
                '{"participants": [{"name": "\\ud800"}]}',
                '{"number_of_teams": "2"}',
            )
        ),
        *(
            (["-d", people(("A", bad))], "invalid input JSON: ")
            for bad in ("5", True, [None], float("nan"))
        ),
    ],
)
def test_other_errors(run, arguments, start):
    code, _, err = run(*arguments)
    assert code == 1
    assert json.loads(err)["error"].startswith(start)


def test_list_gives_every_solution_or_as_many_as_asked(run):
    listed = json.loads(run("-d", EXAMPLE, "-list")[1])
    assert len({json.dumps(each) for each in listed}) == len(listed) == 12
    assert list(listed[0]) == ["Team 1", "Team 2", "Team 3"]
    assert json.loads(run("-d", EXAMPLE, "--list", "--limit", 5)[1]) == listed[:5]


def test_list_says_when_it_cannot_list_them_all(run):
    code, out, err = run("-d", json.dumps(random_request(90, 9)), "-list", "--limit", 3)
    assert (code, len(json.loads(out))) == (0, 3)
    assert "cannot list all" in json.loads(err)["warning"]


@pytest.mark.trial
def test_list_does_not_hold_what_it_has_written(run):
    def peak(limit):
        tracemalloc.start()
        run(
            "-d",
            json.dumps(request_of(4, [None] * 16)),
            "-list",
            "--limit",
            limit,
            "-o",
            os.devnull,
        )
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(6000)  # the first run also pays for imports and caches
    assert peak(6000) < peak(500) + 200_000


def test_list_ends_quietly_on_a_closed_pipe():
    arguments = ["-d", json.dumps(request_of(4, [None] * 24)), "-list"]
    with subprocess.Popen(
        [*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.read(1) == b"["
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


def test_a_count_of_thousands_of_digits_is_written_in_full(run):
    out = run("-d", json.dumps(request_of(100, [None] * 3000)))[1]
    assert len(json.loads(out, parse_int=str)["meta"]["solution_count"]) > 5000


def test_a_bare_command_at_a_terminal_shows_help(run, monkeypatch):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    code, out, _ = run()
    assert code == 0
    assert "teamsorter sort" in out


def test_ctrl_c_keeps_the_best_so_far(run, monkeypatch):
    calls = []

    def clock():
        calls.append(0)
        if len(calls) == 20:
            signal.raise_signal(signal.SIGINT)
        return 0.0

    monkeypatch.setattr(budget, "monotonic", clock)
    code, out, _ = run("-d", json.dumps(random_request(60, 6, 4)))
    meta = json.loads(out)["meta"]
    assert (code, meta["timed_out"], meta["optimal"]) == (0, True, False)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
