"""What each result was made from, and the one check of whether that still holds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from teamsorter_xl.core.names import BENCH, is_reserved, name_key
from teamsorter_xl.core.packing import digest_of
from teamsorter_xl.core.wording import listed
from teamsorter_xl.reading.kept_teams import TeamNames
from teamsorter_xl.reading.roster.roster import Roster
from teamsorter_xl.report.record import NUMBER, Record
from teamsorter_xl.report.titles import (
    FIXTURE_RESULTS,
    ROUND_RESULTS,
    SEASON_RESULTS,
    TEAM_RESULTS,
    Results,
)
from teamsorter_xl.season.results import players_by_row
from teamsorter_xl.season.season import Season

Facts = dict[str, dict[str, str]]
"""For each player who plays, by label, a hash of each thing that was read of them."""

_MOST_NAMED = 8
_WORDS = {
    "available": "availability",
    "if_need_be": "availability",
    "spread": "position or spread column",
    "plays_with": "request",
    "keep_apart": "keep-apart",
    "cannot_practise": "practice nights",
    "away": "dates away",
    "family": "siblings",
    "plays_as": "gender",
    "new": "new player",
}
_MEND = {
    TEAM_RESULTS: "update the teams",
    ROUND_RESULTS: "plan the rounds again",
    FIXTURE_RESULTS: "make the fixtures again",
    SEASON_RESULTS: "update the schedule",
}


def facts_in(season: Season, list_title: str, roster: Roster) -> Facts:
    """Return what has been read of a list, in a form that a new spelling of a name leaves alone."""
    players = season.memory.register(list_title).players
    numbers = {name: roster.ids.get(row, 0) for row, name in roster.name_in_row.items()}
    labels = [
        players[numbers[name]].label if numbers[name] in players else name for name in roster.names
    ]
    sharing = defaultdict[tuple[str, object], list[int]](list)
    for player, name in enumerate(roster.names):
        for bond in roster.facts[player].keys() & {"group", "family"}:
            sharing[bond, roster.facts[player][bond]].append(numbers[name])

    def lasting(fact: str, value: object) -> object:
        """A group is known by its first member, and another player by their number."""
        if fact in ("group", "family"):
            return min(sharing[fact, value])
        is_a_list_of_names = fact in ("plays_with", "keep_apart") and isinstance(value, list)
        return sorted(numbers.get(name, 0) for name in value) if is_a_list_of_names else value  # type: ignore[attr-defined]

    return {
        label: {NUMBER: str(numbers[name])}
        | {
            fact: digest_of(lasting(fact, v))[:4]
            for fact, v in roster.facts[player].items()
            if v not in (None, [])
        }
        for player, (label, name) in enumerate(zip(labels, roster.names, strict=True))
    }


def why_the_players_differ(
    record: Record, results: Results, now: Facts, *, knows_the_facts: bool
) -> str:
    """Return the reason that a result no longer matches its list, or nothing if it does."""
    seated = frozenset().union(*players_by_row(record.current(results.keys), results))
    made_from = record.made_from
    if not made_from and results is SEASON_RESULTS:
        return ""  # not everyone in a season has a game
    if not made_from:
        names = (
            name
            for h in record.table.headers
            for name in record.table.texts(h)
            if name_key(name) in seated
        )
        made_from, knows_the_facts = {name: {} for name in names if not is_reserved(name)}, False
    was, playing = set(map(name_key, made_from)), set(map(name_key, now))
    new = [label for label in now if name_key(label) not in was | seated]
    gone = [label for label in made_from if name_key(label) in seated - playing]
    reasons = [*_naming("New", new), *_naming("No longer playing", gone)]
    reasons += _changed_facts(made_from, now) if knows_the_facts else ()
    return _sentence(f"The {results.list_title.lower()} has changed", results, reasons)


def why_the_teams_differ(fixtures: Record, teams: Record | None) -> str:
    """Return the reason that fixtures no longer match the teams, or nothing if they do."""
    if teams is None or fixtures.view is None:
        return ""
    typed = teams.current(TEAM_RESULTS.keys).texts("Team")
    sides = TeamNames(
        side["name"] for side in fixtures.view.get("teams", ()) if not side.get("has_left")
    )
    there = {BENCH, *map(sides.find, typed)}
    reasons = [
        "They have been sorted afresh, so these fixtures and their scores are for other teams."
    ]
    reasons *= fixtures.draw not in ("", teams.draw)
    reasons += _naming(
        "New", dict.fromkeys(name for name in typed if name and not sides.find(name))
    )
    reasons += _naming("Gone", (name for name in sides.names if name not in there))
    return _sentence("The teams have changed", FIXTURE_RESULTS, reasons)


def _changed_facts(was: Facts, now: Facts) -> Iterator[str]:
    changed = defaultdict[str, dict[str, None]](dict)
    for label in (label for label in now if label in was):
        for fact in sorted((was[label].keys() | now[label].keys()) - {NUMBER}):
            if was[label].get(fact) != now[label].get(fact):
                changed[_WORDS.get(fact, fact.replace("_", " "))][label] = None
    for what, labels in changed.items():
        yield from _naming(f"Another {what}" if what == "rating" else f"Changed {what}", labels)


def _naming(what: str, names: Iterable[str] | Mapping[str, None]) -> list[str]:
    who = listed(names, most=_MOST_NAMED)
    return [f"{what}: {who}."] if who else []


def _sentence(change: str, results: Results, reasons: list[str]) -> str:
    made = (
        "this schedule was made" if results is SEASON_RESULTS else f"these {results.noun} were made"
    )
    return (
        f"{change} since {made}. {' '.join(reasons)} To take that in, {_MEND[results]}."
        if reasons
        else ""
    )
