from teamsorter_xl.report.dots import add_dots
from teamsorter_xl.report.model import Area, Sheet


def charted(ratings):
    sheet = Sheet("Meta", [10.0] * 4)
    add_dots(sheet, ratings, Area(0, 0, 9, 3))
    return sheet.chart.title, [[cell.value for cell in row] for row in sheet.rows[1:]]


def test_equal_ratings_get_a_dot_each_and_teams_are_set_apart():
    _, rows = charted({"A": [3, 1, 1], "B": [2]})
    assert [row[::2] for row in rows] == [["A", 1], [None, 1], [None, 3], [], ["B", 2]]


def test_a_large_league_shows_its_extremes_and_says_so():
    title, rows = charted({f"T{n}": [n] * 50 for n in range(100)})
    assert "a few players" in title
    assert "the 9 lowest and the 9 highest of 100 teams" in title
    assert {row[2] for row in rows if row} == {*range(9), *range(91, 100)}
    assert len(rows) < 500
