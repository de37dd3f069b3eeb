"""Hold the variables of the integer programme, for a rule to add its constraints to."""

from typing import NamedTuple

from teamsorter_xl.core.mip import Model


class AlikeUnits(NamedTuple):
    """No rule tells these units apart, so the programme only decides how many go where."""

    units: list[int]
    on_team: dict[int, int]
    """Each team that is open to the units has a variable for how many of them it gets."""


class AssignmentVariables(NamedTuple):
    """These variables say which teams the units are on, in an integer programme."""

    model: Model
    sets: list[AlikeUnits]
    set_of: dict[int, AlikeUnits]
    """This maps each unit to its set of alike units."""
