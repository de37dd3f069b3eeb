"""The exact split by plain enumeration, sharing no code with the product."""

import statistics
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations


def tenth(value):
    return Decimal(str(value)).quantize(Decimal("0.1"), ROUND_HALF_UP)


def partitions(names, size):
    if not names:
        yield []
        return
    for mates in combinations(names[1:], size - 1):
        rest = [name for name in names[1:] if name not in mates]
        for teams in partitions(rest, size):
            yield [(names[0], *mates), *teams]


def as_solution(teams):
    return frozenset(frozenset(team) for team in teams)


def as_lineup(teams):
    return as_solution([name for name in team if "Placeholder" not in name] for team in teams)


def measures(request):
    """Return each name's criteria, then their average if there are several.

    Placeholders are included.
    """
    ratings = {}
    for participant in request["participants"]:
        rating = participant["rating"]
        values = rating if isinstance(rating, list) else [rating]
        ratings[participant["name"]] = [tenth(value) for value in values]
    median = [tenth(statistics.median(column)) for column in zip(*ratings.values(), strict=True)]
    for number in range(-len(ratings) % request["number_of_teams"]):
        ratings[f"Placeholder {number + 1}"] = median
    return {name: [*r, tenth(sum(r) / len(r))] if len(r) > 1 else r for name, r in ratings.items()}


def spreads_of(teams, ratings):
    totals = [map(sum, zip(*(ratings[name] for name in team), strict=True)) for team in teams]
    return [max(column) - min(column) for column in zip(*totals, strict=True)]


def key_of(spreads):
    return max(spreads), spreads[-1], sum(spreads), spreads


def solve(request):
    """Return the optimal spreads, and every solution that has them."""
    ratings = measures(request)
    best, solutions = None, set()
    for teams in partitions(list(ratings), len(ratings) // request["number_of_teams"]):
        if any(sum("Placeholder" in name for name in team) > 1 for team in teams):
            continue
        key = key_of(spreads_of(teams, ratings))
        if best is None or key < best:
            best, solutions = key, set()
        if key == best:
            solutions.add(as_solution(teams))
    return [float(spread) for spread in best[-1]], solutions
