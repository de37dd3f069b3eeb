"""League teams beside the draft, and beside CP-SAT with the same rules and time."""

from collections.abc import Callable, Iterator
from math import inf
from pathlib import Path
from statistics import median

from benchmarks.league_peer import PeerTeams, cp_sat_league
from benchmarks.measure import Measured, isolated, table, timed
from benchmarks.rosters import (
    Request,
    crowded_league,
    grouped_league,
    league_kept_apart,
    mixed_pairs,
    random_league,
)
from teamsorter_xl.core.budget import DEFAULT_TIME_LIMIT
from teamsorter_xl.files.headless import run_on_file
from teamsorter_xl.jobs.catalogue import SORT
from teamsorter_xl.solvers.league.result import LeagueMeta
from teamsorter_xl.solvers.league.solve import form_league


def all_tables(roster: Path | None) -> None:
    beside_draft(roster)
    beside_cp_sat()
    few_moves()
    at_the_limit()


def _row(label: str, runs: list[Measured], metas: list[LeagueMeta]) -> list[object]:
    """Return a table row that has the worst of several seeds in each column."""

    def beside_draft(figure: str, digits: int) -> str:
        pairs = [(getattr(m.gaps, figure), getattr(m.draft_gaps, figure)) for m in metas]
        if pairs[0][0] is None:
            return "-"
        ratio = min(draft / max(ours, 1e-9) for ours, draft in pairs)
        return f"{max(ours for ours, _ in pairs):.{digits}f} ({ratio:.1f} times closer)"

    even = all(max(m.gaps.size, m.gaps.women or 0, m.gaps.captains or 0) <= 1 for m in metas)
    requests = (
        f"{min(m.requests_met for m in metas)} of {metas[0].requests}" if metas[0].requests else "-"
    )
    return [
        label,
        "yes" if even else "no",
        *(
            beside_draft(*each)
            for each in (("average_rating", 4), ("women_average", 2), ("attendance", 2))
        ),
        requests,
        f"{max(run.seconds for run in runs):.1f} s",
        f"{max(run.megabytes for run in runs)} MB",
    ]


def beside_draft(roster: Path | None) -> None:
    def rows() -> Iterator[list[object]]:
        for players in (60, 120, 300, 1200):
            runs = [
                isolated(form_league, random_league(players, seed), seed=seed) for seed in range(3)
            ]
            yield _row(f"{players:,} players", runs, [run.value.meta for run in runs])
        if roster:
            settings = ({"teams": 8, "seed": seed} for seed in range(3))
            runs = [
                isolated(run_on_file, SORT, roster, None, s, write_by_default=False)
                for s in settings
            ]
            yield _row(roster.name, runs, [run.value.result.meta for run in runs])

    headers = [
        "League",
        "Counts within one",
        "Gap in averages",
        "Women's averages",
        "Attendance",
        "Requests met",
    ]
    table("League teams beside the draft", [*headers, "Time", "Peak memory"], rows())


def beside_cp_sat() -> None:
    families = {
        "60 and 120 players, as above": [random_league(n, s) for n in (60, 120) for s in range(3)],
        "Up to 120 players, most in groups of 2 to 5": list(map(grouped_league, range(100))),
        "150 players with 950 keep-aparts": list(map(league_kept_apart, range(10))),
    }
    _races("League teams", families)
    plain = [random_league(n, s) for n in (60, 120) for s in range(3)]
    _races("Teams made in a tenth of a second", {"60 and 120 players": plain}, time_limit=0.1)


def few_moves() -> None:
    sizes = ((30, 3), (60, 2), (60, 5), (120, 4), (120, 10), (300, 10))
    families = {
        f"{players} players, {moves} moves": [after_drop_outs(players, moves, s) for s in range(5)]
        for players, moves in sizes
    }
    _races("Mended teams", families)


def after_drop_outs(players: int, moves: int, seed: int) -> Request:
    """Return a request in which three of the first team's strongest leave, and one player joins."""
    request = random_league(players, seed)
    teams = form_league(request, seed=seed).teams
    current = {m.name: number for number, team in enumerate(teams, start=1) for m in team.members}
    strongest = sorted(
        (m for m in teams[0].members if not m.captain), key=lambda m: -(m.rating or 0)
    )
    gone = {member.name for member in strongest[:3]}
    rest = [
        p | {"current_team": current[p["name"]]}
        for p in request["participants"]
        if p["name"] not in gone
    ]
    joining = {key: rest[0][key] for key in ("rating", "gender")} | {"name": "Late"}
    return request | {"participants": [*rest, joining], "moves": moves}


def _races(
    what: str, families: dict[str, list[Request]], time_limit: float = DEFAULT_TIME_LIMIT
) -> None:
    headers = ["Leagues", "Cases", "Teams found", "Ours fairer", "Theirs fairer", "Proven"]
    headers += ["Their proven gap reached", "Median time"]
    rows = (_race(label, requests, time_limit) for label, requests in families.items())
    table(f"{what} beside CP-SAT, whose figures are in brackets", headers, rows)


def _race(label: str, requests: list[Request], time_limit: float) -> list[object]:
    """Return a table row that compares our teams with CP-SAT's.

    Fairness goes by the counts in their order, and then by the gap in averages.
    """
    ours = [
        _as_a_peer(timed(form_league, each, seed=1, time_limit=time_limit)) for each in requests
    ]
    theirs = [isolated(cp_sat_league, each, DEFAULT_TIME_LIMIT).value for each in requests]

    def rank(teams: PeerTeams) -> tuple[object, ...]:
        return teams.average_gap == inf, teams.count_gaps, round(teams.average_gap, 6)

    def both(count: Callable[[PeerTeams], bool]) -> str:
        return "{} ({})".format(*(sum(map(count, side)) for side in (ours, theirs)))

    pairs = list(zip(map(rank, ours), map(rank, theirs), strict=True))
    proven = [
        our_score <= other
        for (our_score, other), peer in zip(pairs, theirs, strict=True)
        if peer.proven
    ]
    return [
        label,
        len(requests),
        both(lambda teams: teams.average_gap < inf),
        sum(our_score < other for our_score, other in pairs),
        sum(our_score > other for our_score, other in pairs),
        both(lambda teams: teams.proven),
        f"{sum(proven)} of {len(proven)}" if proven else "-",
        "{:.2f} s ({:.2f} s)".format(*(median(t.seconds for t in side) for side in (ours, theirs))),
    ]


def _as_a_peer(run: Measured) -> PeerTeams:
    meta = run.value.meta
    counts = meta.gaps.women, meta.gaps.size, meta.gaps.counts["Gender: Man"]
    gaps = tuple(max(gap, 1) for gap in counts)
    return PeerTeams(gaps, meta.gaps.average_rating, meta.optimal, run.seconds)


def at_the_limit() -> None:
    def rows() -> Iterator[list[object]]:
        cases: dict[str, tuple[Request, float | None]] = {}
        for shape in ("uniform", "bell"):
            pairs = mixed_pairs(10_000, shape)
            women, men = (sorted(p["rating"] for p in pairs["participants"][n::2]) for n in (0, 1))
            means = [(a + b) / 2 for a, b in zip(women, reversed(men), strict=True)]
            cases[f"Mixed pairs, {shape} men, beside sorting"] = pairs, max(means) - min(means)
        for teams in (2_500, 5_000):
            label = f"Groups and requests, {teams:,} teams, beside the draft"
            cases[label] = crowded_league(10_000, teams), None
        for label, (request, peer) in cases.items():
            run = isolated(form_league, request, seed=1)
            meta = run.value.meta
            gaps = f"{meta.gaps.average_rating:.2f} ({peer or meta.draft_gaps.average_rating:.2f})"
            yield [label, gaps, f"{run.seconds:.1f} s", f"{run.megabytes} MB"]

    table("10,000 players", ["League", "Gap in averages", "Time", "Peak memory"], rows())
