"""A season from request to result."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from teamsorter_xl.core.arithmetic import exact_decimals
from teamsorter_xl.core.budget import DEFAULT_TIME_LIMIT, Budget, OutOfReachError, Watcher
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.models import settled_seed
from teamsorter_xl.solvers.doubles.duties import amounts_owed, with_balls
from teamsorter_xl.solvers.doubles.explaining import Explainer
from teamsorter_xl.solvers.doubles.instance import DoublesInstance, when_and_where
from teamsorter_xl.solvers.doubles.methods.pairing import paired
from teamsorter_xl.solvers.doubles.methods.published import published
from teamsorter_xl.solvers.doubles.methods.variety import VarietyCost
from teamsorter_xl.solvers.doubles.params import HELD_BACK
from teamsorter_xl.solvers.doubles.request import SeasonRequest, check, with_rounds
from teamsorter_xl.solvers.doubles.result import SeasonMeta, SeasonResult
from teamsorter_xl.solvers.doubles.search import BestPlan, search


@exact_decimals()
def schedule_season(
    request: SeasonRequest | Mapping[str, Any],
    *,
    seed: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    watcher: Watcher | None = None,
) -> SeasonResult:
    """Fill the courts from everyone's availability, with court time shared out fairly.

    Args:
        request: The slots and the players, as a `SeasonRequest` or its fields.
        seed: Repeats an earlier run. By default a new one is drawn.
        time_limit: The most seconds to search for.
        watcher: Is told what share of the work is done, and returns True to stop early.

    Raises:
        InputError: The request is not sound.
    """
    request = SeasonRequest.parse(request)
    check(request)
    budget, seed, request = Budget(time_limit, watcher), settled_seed(seed), with_rounds(request)
    if request.method == "published":
        request = _as_published(request)
    season, rival = DoublesInstance(request), None
    if season.is_plain and not season.by_level:
        held = HELD_BACK.published_method if request.method == "best" else 0
        with suppress(OutOfReachError), budget.holding_back(held):
            rival = published(DoublesInstance(_as_published(request)), budget)
    if request.method == "best":
        found = search(season, [] if rival is None else [rival], Random(seed), budget)
    elif rival is None:
        raise InputError("The published method did not finish. Give it a longer time limit.")
    else:
        found = BestPlan(rival, optimal=False, gap_lower_bound=Fraction())

    plan = paired(season, found.plan)
    explainer = Explainer(season, plan, request.court_names)
    sessions, empty_courts = explainer.sessions(), list(explainer.empty_courts())
    balls = {when_and_where(each): each.balls for each in request.earlier}
    sessions = with_balls(sessions, [balls.get(when_and_where(s)) for s in sessions])
    owed = None if request.court_cost is None else amounts_owed(sessions, request.court_cost)
    band, unit = season.band, 10**season.band.decimals
    return SeasonResult(
        sessions=sessions,
        empty_courts=empty_courts,
        rained_out=explainer.rained_out() or None,
        players=list(explainer.players(owed)),
        meta=SeasonMeta(
            **explainer.figures().model_dump(),
            method=request.method,
            participant_count=len(season.names),
            guaranteed_count=sum(season.is_guaranteed),
            guaranteed_up_to=season.guaranteed_up_to,
            slot_count=len(season.slots),
            court_count=len(sessions) + len(empty_courts),
            target=band.target / unit if band.applies else None,
            band=(band.low / unit, band.high / unit) if band.applies else None,
            band_is_centred=band.is_centred,
            side_gap=band.side_gap / unit if season.is_rated else None,
            sat_out_twice=VarietyCost(season, plan).sat_out_twice(of_those_who_play=True)
            if season.games_per_date > 1
            else None,
            optimal=found.optimal and bool(season.days),
            utilisation_gap_lower_bound=float(found.gap_lower_bound) if season.regulars else None,
            seats_changed=sum(map(season.seats_changed, found.plan)) if request.earlier else None,
            published=None if rival is None else Explainer(season, paired(season, rival)).figures(),
            owed_by_guests={n: x for n, x in (owed or {}).items() if not season.known([n])} or None,
            seed=seed,
            timed_out=budget.timed_out,
        ),
    )


def _as_published(request: SeasonRequest) -> SeasonRequest:
    """That method knows no shares, limits, groups or keep-aparts."""
    plain = {"share": None, "games_wanted": None, "group": "", "keep_apart": ()}
    players = tuple(player.model_copy(update=plain) for player in request.participants)
    return request.model_copy(update={"method": "published", "participants": players})
