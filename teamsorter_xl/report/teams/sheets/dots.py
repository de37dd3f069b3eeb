"""The chart of teams: each one's players as dots, weakest to strongest, round its average."""

from statistics import fmean

from teamsorter_xl.report import theme
from teamsorter_xl.report.model import Area, Chart, Sheet, Styled
from teamsorter_xl.report.teams.sheets.live import Live

_MOST_TEAMS, _MOST_DOTS = 36, 480
_TITLE = "Each dot is a player, and each line a team's average"


def charted(live: Live) -> dict[int, list[float]]:
    """The ratings of each team that has any."""
    board = live.standing.board
    ratings = live.standing.by_team(board.strength.column) if board.strength else {}
    return {team: ratings[team] for team in range(1, board.bench) if ratings.get(team)}


def add_dots(sheet: Sheet, live: Live, over: Area) -> None:
    """A row for each dot, and an empty one between teams, so that equal ratings do not overlap."""
    title, ratings, board = _TITLE, charted(live), live.standing.board
    shown = list(ratings)
    if len(shown) > _MOST_TEAMS:
        shown, each = sorted(shown, key=lambda team: fmean(ratings[team])), _MOST_TEAMS // 4
        shown[each:-each] = []
        title += f" (the {each} lowest and the {each} highest of {len(ratings):,} teams)"
    most = _MOST_DOTS // len(shown)
    if any(len(ratings[team]) > most for team in shown):
        title = title.replace("is a player", "stands for a few players")
    top, style = len(sheet.rows), theme.figure(theme.MUTED, "0.00")
    sheet.add(theme.header(["Team", "Dot"], ["Player", "Team average"]))
    for number, team in enumerate(shown):
        if number:
            sheet.add()
        name = board.team_names[team - 1]
        # U8 Team 3 is too wide to stand under one team of many.
        name = name.replace(" Team ", "/") if board.parts[1:] else name
        for place, figures in enumerate(
            live.dots(team, ratings[team], min(len(ratings[team]), most))
        ):
            labels = Styled(None if place else name, theme.MUTED), Styled(None, theme.MUTED)
            sheet.add([*labels, *(Styled(figure, style) for figure in figures)])
    sheet.chart = Chart(title, Area(top, 0, len(sheet.rows) - 1, 3), over, "General", is_dots=True)
