"""Find a perfect matching in any graph, by Edmonds' blossom method."""

from collections.abc import Sequence

UNMATCHED = -1


def complete_matching(neighbours: Sequence[Sequence[int]], mates: list[int]) -> bool:
    """Extend the matching `mates` in place, and return whether every vertex now has a mate."""
    return all(
        mates[vertex] != UNMATCHED or _augment(neighbours, mates, vertex)
        for vertex in range(len(mates))
    )


def _augment(neighbours: Sequence[Sequence[int]], mates: list[int], root: int) -> bool:
    """Match `root` by flipping an augmenting path, and return whether there was such a path.

    The search follows edges that are alternately outside the matching and inside it.
    """
    came_from, base = [UNMATCHED] * len(mates), list(range(len(mates)))
    queue, queued = [root], {root}

    def bases_above(vertex: int) -> list[int]:
        """Return the bases of the blossoms on the path from a vertex up to the root."""
        path = [base[vertex]]
        while mates[path[-1]] != UNMATCHED:
            path.append(base[came_from[mates[path[-1]]]])
        return path

    def shrink(one: int, other: int) -> None:
        """Contract the odd cycle that the edge between two vertices closes into one blossom.

        An odd cycle can be left at any of its vertices, so it is searched as a single vertex.
        """
        above = set(bases_above(one))
        stem = next(vertex for vertex in bases_above(other) if vertex in above)
        cycle = set()
        for vertex, across in ((one, other), (other, one)):
            while base[vertex] != stem:
                cycle |= {base[vertex], base[mates[vertex]]}
                came_from[vertex], across = across, mates[vertex]
                vertex = came_from[across]
        for vertex in range(len(mates)):
            if base[vertex] in cycle:
                base[vertex] = stem
                if vertex not in queued:
                    queued.add(vertex)
                    queue.append(vertex)

    for vertex in queue:
        for reached in neighbours[vertex]:
            if base[vertex] == base[reached] or mates[vertex] == reached:
                continue
            if reached in queued:
                shrink(vertex, reached)
            elif came_from[reached] == UNMATCHED:
                came_from[reached] = vertex
                if mates[reached] == UNMATCHED:
                    while reached != UNMATCHED:
                        partner = came_from[reached]
                        mates[reached], mates[partner], reached = partner, reached, mates[partner]
                    return True
                queued.add(mates[reached])
                queue.append(mates[reached])
    return False
