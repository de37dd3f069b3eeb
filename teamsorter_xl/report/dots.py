"""The chart of teams: each one's players as dots, weakest to strongest, round its average."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Area, Chart, Sheet, Styled, Value

_MOST_TEAMS, _MOST_DOTS = 36, 480
_TITLE = "Each dot is a player, and each line a team's average"


def add_dots(sheet: Sheet, ratings: Mapping[str, Sequence[float]], over: Area) -> None:
    """A row for each dot, and an empty one between teams, so that equal ratings do not overlap."""
    title, averages = _TITLE, {team: fmean(own) for team, own in ratings.items()}
    shown = list(ratings)
    if len(shown) > _MOST_TEAMS:
        shown, each = sorted(shown, key=averages.__getitem__), _MOST_TEAMS // 4
        shown[each:-each] = []
        title += f" (the {each} lowest and the {each} highest of {len(ratings):,} teams)"
    most = _MOST_DOTS // len(shown)
    if any(len(ratings[team]) > most for team in shown):
        title = title.replace("is a player", "stands for a few players")
    top = len(sheet.rows)
    sheet.add(theme.header(["Team", "Dot"], ["Player", "Team average"]))
    for number, team in enumerate(shown):
        if number:
            sheet.add()
        for place, rating in enumerate(_evenly_chosen(sorted(ratings[team]), most)):
            label: Value = None if place else team
            figures = (
                Styled(round(n, 6), theme.figure(theme.MUTED, "0.00"))
                for n in (rating, averages[team])
            )
            sheet.add([Styled(label, theme.MUTED), Styled(None, theme.MUTED), *figures])
    sheet.chart = Chart(title, Area(top, 0, len(sheet.rows) - 1, 3), over, "General", is_dots=True)


def _evenly_chosen(ordered: list[float], most: int) -> list[float]:
    if len(ordered) <= most:
        return ordered
    return [ordered[place * (len(ordered) - 1) // (most - 1)] for place in range(most)]
