import pytest

from teamsorter_xl.core.errors import InputError
from teamsorter_xl.core.names import team_names


@pytest.mark.parametrize(
    ("given", "complaint"),
    [([" ", "Reds"], "is blank"), (["Reds", "reds"], 'Two teams would be called "Reds"')],
)
def test_the_message_says_what_is_wrong_with_a_team_name(given, complaint):
    with pytest.raises(InputError, match=complaint):
        team_names(given, 2)
