import numpy as np
import pytest

from teamsorter_xl.solvers.exact.objective import SplitScore, fairest_columns, within_limit


@pytest.mark.parametrize(
    ("fairer", "other"),
    [
        pytest.param([4, 4, 4], [0, 5, 0], id="the largest spread"),
        pytest.param([4, 4, 1], [0, 4, 2], id="the spread of averages"),
        pytest.param([4, 0, 2], [3, 4, 2], id="the sum of the spreads"),
        pytest.param([3, 4, 2], [4, 3, 2], id="the spreads in column order"),
    ],
)
def test_each_part_decides_against_all_later_ones(fairer, other):
    both = np.array([other, fairer]).T
    best = SplitScore.of(np.array(fairer))
    assert best < SplitScore.of(np.array(other))
    assert (fairest_columns(both).tolist(), within_limit(both, best).tolist()) == (
        [1],
        [False, True],
    )
    assert not within_limit(both, best.strict_limit()).any()
