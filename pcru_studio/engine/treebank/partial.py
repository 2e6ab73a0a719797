"""Maximal partial derivations: the most tokens covered, by the fewest constituents."""

from collections import defaultdict

from pcru_studio.engine.forest.packed import Edge, Forest
from .chart import EarleyChart


def maximal_covers(chart: EarleyChart) -> tuple[Forest, int]:
    """A forest of all the best covers, and how many tokens each covers.

    Several goals may spell one tree, so the forest can hold it more than once.
    """
    edges = chart.edges
    scores = [(0, 0)]  # up to each position: tokens covered, and minus the constituents
    nodes = [0]
    for end in range(1, len(chart.found)):
        by_start: defaultdict[int, list[Edge]] = defaultdict(list)
        for (found, start), node in chart.found[end].items():
            if start < end and not found.goal.hidden:
                by_start[start] += edges[node]
        gains = {
            start: (scores[start][0] + end - start, scores[start][1] - 1) for start in by_start
        }
        scores.append(max([scores[-1], *gains.values()]))

        ways: list[Edge] = []
        for start in sorted(start for start, gain in gains.items() if gain == scores[end]):
            ways.append((~start, (nodes[start], len(edges))))
            # Wider constituents are completed later, and show the reader more.
            edges.append(by_start[start][::-1])
        if scores[end] == scores[end - 1]:
            ways.append((~(end - 1), (nodes[-1],)))
        nodes.append(len(edges))
        edges.append(ways)
    return Forest(edges, nodes[-1]), scores[-1][0]
