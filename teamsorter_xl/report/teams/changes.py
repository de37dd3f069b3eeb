"""What a run that keeps the teams has changed, so that the organiser knows whom to tell."""

from collections.abc import Iterator, Mapping

from teamsorter_xl.core.names import BENCH, name_key


def changes_in_teams(
    as_sorted: Mapping[str, str], as_left: Mapping[str, str], now: Mapping[str, str]
) -> list[str]:
    """Each has teams by name: the last run's, those on its sheet after any edits, and the new."""
    first, left = ({name_key(n): team for n, team in own.items()} for own in (as_sorted, as_left))
    names = {name_key(name) for name in now}

    def lines() -> Iterator[str]:
        for name, team in now.items():
            was, by_hand = first.get(name_key(name), ""), left.get(name_key(name))
            if by_hand and by_hand != team:
                yield f"{name} moves from {_place(by_hand)} to {_place(team)}."
            elif was and was != team:
                how = "was moved by hand" if by_hand else "moves"
                yield f"{name} {how} from {_place(was)} to {_place(team)}."
            elif was and not by_hand:
                yield f"{name} is put back on {_place(team)}."
            elif not was and (first or not by_hand):
                yield f"{name} joins {_place(team)}."
        for name, team in ({**as_sorted, **as_left}).items():
            if name_key(name) not in names and team:
                yield f"{name} leaves {_place(team)}."

    return list(lines())


def _place(team: str) -> str:
    return "the bench" if team == BENCH else team
