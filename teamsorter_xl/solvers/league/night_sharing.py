"""Share the room on each practice night among divisions, which are then sorted one by one."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from teamsorter_xl.core.budget import Budget, OutOfReachError
from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.mip import INFINITY, Model
from teamsorter_xl.solvers.league.model.league import League
from teamsorter_xl.solvers.league.proofs.programme import Programme
from teamsorter_xl.solvers.league.rules.nights import Nights


def shares_of_nights(
    leagues: Sequence[League], nights: int, room: int, budget: Budget
) -> list[list[int]]:
    """Return, for each division, how many of its teams may take each night.

    The shares let every division keep its rules, with sizes as near to even as the room allows. An
    `InputError` is raised if no such shares are found.
    """
    model, takers = Model(), []
    with suppress(OutOfReachError):
        cost: dict[int, float] = {}
        for league in leagues:
            columns = range(league.size_column + 1)
            programme = Programme(league, columns, budget, model)
            programme.keep_hard_counts()
            for column in league.soft_columns[: len(columns) - len(league.hard_columns)]:
                (gap,) = model.add_variables([INFINITY])
                model.require({gap: 1}, least=league.closest_gaps[column])
                model.require({**programme.gap(column), gap: -1}, most=0)
                cost[gap] = 1
            takes = cast(list[range], programme.variables_of[Nights])
            takers.append([[team[night] for team in takes] for night in range(nights)])
        for night in range(nights):
            model.require(
                {variable: 1 for by_night in takers for variable in by_night[night]}, most=room
            )
        if (values := model.minimise_within_budget(cost, budget).values) is not None:
            return _share_spare_room(
                [[int(values[v].sum()) for v in by_night] for by_night in takers], room
            )
    raise InputError(
        f"No way was found to give every team a night that suits it, with at most {room:,} a night "
        "over all divisions. Add a night, or allow more teams a night."
    )


def _share_spare_room(shares: list[list[int]], room: int) -> list[list[int]]:
    """Give each night's unused room to the divisions that have least, and return the shares.

    The shares are changed in place.
    """
    for night in range(len(shares[0])):
        for _ in range(room - sum(share[night] for share in shares)):
            min(shares, key=lambda share: (share[night], sum(share)))[night] += 1
    return shares
