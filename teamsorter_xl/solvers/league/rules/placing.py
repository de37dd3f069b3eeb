"""The variables of the integer programme, for a rule to add its constraints to."""

from typing import NamedTuple

from teamsorter_xl.core.mip import Model


class Alike(NamedTuple):
    """Units that no rule tells apart, so that the programme only decides how many go where."""

    units: list[int]
    on_team: dict[int, int]
    """For each team that is open to them, the variable for how many of them it gets."""


class AssignmentVariables(NamedTuple):
    model: Model
    sets: list[Alike]
    set_of: dict[int, Alike]
    """By unit."""
