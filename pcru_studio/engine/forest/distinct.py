"""Making a forest hold each tree once, where several nodes or edges spell the same tree."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from pcru_studio.engine.errors import LimitError
from .packed import JOIN, Edge, Forest
from .trampoline import Call, run

MAX_WORK = 5_000_000

_Owned = tuple[int, Edge]  # an edge with the node that has it
_Prefixes = dict[tuple[_Owned, ...], list[tuple[int, ...]]]  # first children, by fitting edges


def distinct(forest: Forest, identity: Callable[[int], Hashable]) -> Forest:
    """A loop-free forest's trees, once each. Labels with the same identity count as one."""
    determiniser = _Determiniser(forest, identity)
    (root,) = run(determiniser.split(frozenset([forest.root]))).values()
    return Forest(determiniser.edges, root)


class _Determiniser:
    """The subset construction: trees are sorted by exactly which nodes have them."""

    def __init__(self, forest: Forest, identity: Callable[[int], Hashable]) -> None:
        self.edges: list[list[Edge]] = []
        self._forest = forest
        self._identity = identity
        self._known: dict[frozenset[int], dict[frozenset[int], int]] = {}
        self._work = 0

    def split(self, nodes: frozenset[int]) -> Call[dict[frozenset[int], int]]:
        """A new node for each subset of `nodes`, with the trees that only that subset has."""
        if nodes in self._known:
            return self._known[nodes]
        alike: defaultdict[Hashable, list[_Owned]] = defaultdict(list)
        for node in sorted(nodes):
            for edge in self._forest.edges[node]:
                alike[self._identity(edge[0]), len(edge[1])].append((node, edge))

        by_owners: defaultdict[frozenset[int], list[Edge]] = defaultdict(list)
        for group in alike.values():
            prefixes: _Prefixes = {tuple(group): [()]}
            for position in range(len(group[0][1][1])):
                children = yield self.split(frozenset(edge[1][position] for _, edge in group))
                prefixes = self._extend(prefixes, position, children)
            for owned, options in prefixes.items():
                label = owned[0][1][0]
                by_owners[frozenset(node for node, _ in owned)] += ((label, t) for t in options)
        self._known[nodes] = {owners: self._node(edges) for owners, edges in by_owners.items()}
        return self._known[nodes]

    def _extend(
        self, prefixes: _Prefixes, position: int, children: dict[frozenset[int], int]
    ) -> _Prefixes:
        classes = defaultdict(list)
        for owners, child in children.items():
            for owner in owners:
                classes[owner].append(child)
        longer = defaultdict(list)
        for owned, options in prefixes.items():
            packed = (
                options[0] if len(options) == 1 else (self._node([(JOIN, t) for t in options]),)
            )
            fitting = defaultdict(list)
            for member in owned:
                for child in classes[member[1][1][position]]:
                    fitting[child].append(member)
            for child, members in fitting.items():
                longer[tuple(members)].append((*packed, child))
                self._work += len(members)
            if self._work > MAX_WORK:
                raise LimitError(
                    f"Telling the derivations apart is over the limit of {MAX_WORK:,} steps."
                )
        return longer

    def _node(self, edges: list[Edge]) -> int:
        self.edges.append(edges)
        return len(self.edges) - 1
