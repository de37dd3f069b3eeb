import pytest

from teamsorter_xl.reading.cells.levels import ratings_of_levels


@pytest.mark.parametrize(
    "rising",
    [
        "Beginner - never played; Advanced beginner; Intermediate; Intermediate+; Advanced; Expert",
        "very weak; weak; average; good; very good",
        "F; D; C-; C; B+; a; A+; S",
        "Iron 4; Iron 1; Gold IV; gold2; Emerald 3; Diamond 4; Master; Challenger",
        "Silver 1; Silver 3; Gold 1; Ascendant 2; Immortal 1; Radiant",
    ],
)
def test_levels_are_put_in_order(rising):
    ratings = ratings_of_levels(texts := rising.split("; "))
    assert [ratings[text] for text in texts] == sorted(set(ratings.values()))


@pytest.mark.parametrize("texts", [["Red", "Blue"], ["Novice", "Middling"], ["not good", "good"]])
def test_an_order_is_not_made_up(texts):
    assert ratings_of_levels(texts) is None
