import pytest

from teamsorter_xl.report.screen import format_value, strength_of


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1234567, "#,##0", "1,234,567"),
        (1200, "0", "1200"),
        (14, "0.0##", "14.0"),
        (1.2504, "0.0##", "1.25"),
        (0.5, "0.00", "0.50"),
        (0.875, "0.0%", "87.5%"),
        (7.0, "General", "7"),
        ("007", "0", "007"),
        (None, "0", ""),
    ],
)
def test_figures_look_as_on_the_sheets(value, number_format, shown):
    assert format_value(value, number_format) == shown


def test_dots_lie_between_the_weakest_and_the_strongest_of_all():
    strength = strength_of("Average", "4", [6, 2], [2, 10])
    assert (strength.dots, strength.mean) == ([0, 0.5], 0.25)
    assert not strength_of("Average", "4", [4, 4], [4, 4]).dots
