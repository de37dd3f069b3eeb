"""Each rule has a tiny league that shows it, and that fails once the rule is taken out."""

import pytest

from teamsorter_xl import form_league
from teamsorter_xl.solvers.league.model import entries as rules
from tests.solvers.league.test_solve import league, team_of

WEAK, STRONG, MIDDLING = {"rating": 1}, {"rating": 9}, {"rating": 5}


def parted(**trait):
    """Return four players, of whom two would even the averages by sharing a team."""
    return [WEAK | trait, STRONG | trait, MIDDLING, MIDDLING]


def alike_but_for(*traits):
    return [MIDDLING | trait for trait in traits]


def rated(*ratings, **trait):
    return [{"rating": rating} | trait for rating in ratings]


def together(result):
    return team_of(result)["P00"] == team_of(result)["P01"]


def apart(result):
    return not together(result)


CASES = {
    rules.groups: ([WEAK | {"group": "A"}] * 2 + [STRONG] * 2, together),
    rules.families: ([WEAK | {"family": "Fox"}] * 2 + [STRONG] * 2, together),
    rules.pins: ([WEAK | {"pin": 2}] * 2 + [STRONG] * 2, together),
    rules.current_teams: ([WEAK | {"current_team": 2}] * 2 + [STRONG] * 2, together),
    rules.keep_aparts: (parted(keep_apart=["P00"]), apart),
    rules.requests: (
        alike_but_for({"plays_with": ["P01", "P02"]}, *[{}] * 5),
        lambda result: together(result) and team_of(result)["P00"] == team_of(result)["P02"],
    ),
    rules.one_friend_each: (
        # More requests would be met by putting the three who ask for each other together.
        alike_but_for(
            {"plays_with": ["P01"]},
            {"plays_with": ["P00", "P02", "P03"]},
            *({"plays_with": ["P01", "P02", "P03"]} for _ in range(2)),
            *[{}] * 2,
        ),
        together,
    ),
    rules.captains: (parted(captain=True), apart),
    rules.coaches: (parted(coach=True), apart),
    rules.coach_requests: (
        alike_but_for({"coach_requests": "Pat Fox"}, {"coach": "Pat Fox"}, *[{}] * 4),
        together,
    ),
    rules.refused_coaches: (parted(refused_coaches=["P00"]), apart),
    rules.quotas: (parted(answers={"Club": "Yes"}), apart),
    rules.practice_nights: (
        [
            WEAK | {"cannot_practise": "Mon"},
            STRONG | {"cannot_practise": "Tue"},
            MIDDLING,
            MIDDLING,
        ],
        apart,
    ),
    rules.women: (parted(gender="F"), apart),
    rules.sizes: (rated(1, 1, 9, 9, 5, 5), lambda result: result.meta.gaps.size == 0),
    rules.other_genders: (parted(gender="NB"), apart),
    rules.spread_columns: (parted(spread={"Position": "GK"}), apart),
    rules.turnout: (parted(away="3 Oct"), apart),
    rules.skill: (
        # The request lets the averages be up to the tolerance apart.
        [*rated(5, 5, plays_with=["P00"]), *rated(1, 2, 3, 7, 8, 9)],
        lambda result: result.meta.gaps.average_rating == 0,
    ),
    rules.each_skill: (rated([9, 1], [9, 1], [1, 9], [1, 9]), apart),
    rules.womens_skill: (
        [*rated(1, 1, 9, 9, gender="F"), *rated(1, 1, 9, 9)],
        lambda result: apart(result) and result.meta.gaps.women_average == 0,
    ),
    rules.attendance: (alike_but_for(*[{"attendance": 5}] * 2, *[{"attendance": 0}] * 4), apart),
    rules.newcomers: (alike_but_for(*[{"new": True}] * 2, *[{}] * 4), apart),
    rules.stars_and_beginners: (rated(9, 9, 1, 1, 5, 5, 5, 5), apart),
}


def always_holds(entry):
    players, holds = CASES[entry]
    quotas = [{"column": "Club", "answer": "Yes", "at_most": 1}]
    request = league(2, *players, tolerance=9, quotas=quotas)
    return all(holds(form_league(request, seed=seed)) for seed in range(20))


@pytest.mark.parametrize("entry", rules.ENTRIES, ids=lambda entry: entry.__name__)
def test_a_rule_holds_and_would_not_without_its_entry(entry, monkeypatch):
    assert always_holds(entry)
    monkeypatch.setattr(rules, "ENTRIES", [each for each in rules.ENTRIES if each is not entry])
    if entry is rules.sizes:  # averages are divided by it
        with pytest.raises(ValueError, match=r"SIZES|x not in list"):
            always_holds(entry)
    else:
        assert not always_holds(entry)


def test_every_case_is_of_a_rule_that_is_in_use():
    assert list(CASES) == rules.ENTRIES
