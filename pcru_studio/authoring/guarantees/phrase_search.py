"""Finding a derivation that writes a phrase, by running its automaton over a forest."""

from pcru_studio.engine.expansion.expander import Expansion
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.forest.packed import Edge, Tree, grow
from pcru_studio.engine.forest.trampoline import Call, run
from .phrase_reader import MAX_STATES, START, PhraseReader

_Path = tuple["_Path", int, int] | None
"""The states before and after each child so far, the last child first."""

_Exits = dict[int, tuple[Edge, _Path]]
"""The states that a node can lead to, each with the first way to it that was found."""


class PhraseSearch:
    """What is known of a node holds for all the inputs that share it."""

    def __init__(self, reader: PhraseReader) -> None:
        self.reader = reader
        self._space: Space | None = None
        self._exits: dict[tuple[int, int], _Exits] = {}

    def tree(self, expansion: Expansion) -> Tree | None:
        """A derivation whose text has the phrase, or None if there is none."""
        reader, root = self.reader, expansion.forest.root
        is_large = len(reader.states) > MAX_STATES // 2 or len(reader.moves) > 5 * MAX_STATES
        if self._space is not expansion.space or is_large:
            self._space, self._exits = expansion.space, {}
            reader.forget()
        try:
            exits = self._settled(expansion.space, root)
        except BaseException:
            self._space = None  # some nodes are half done
            raise
        end = next(filter(reader.accepts, exits), None)
        return None if end is None else self._traced(root, end)

    def _settled(self, space: Space, root: int) -> _Exits:
        """A node that lies below itself is met half done, and then the search goes round again."""
        self._redo: set[tuple[int, int]] = set()
        while True:
            self._open: set[tuple[int, int]] = set()
            self._visited: list[tuple[int, int]] = []
            self._is_looped = self._has_grown = False
            exits = run(self._visit(space, root, START))
            if not (self._is_looped and self._has_grown):
                return exits
            self._redo.update(self._visited)

    def _visit(self, space: Space, node: int, state: int) -> Call[_Exits]:
        key, known, after, redo = (node, state), self._exits, self.reader.after, self._redo
        exits = known.setdefault(key, {})
        redo.discard(key)
        self._open.add(key)
        self._visited.append(key)
        for edge in space.edges[node]:
            paths: dict[int, _Path] = {state: None}
            tails = iter(edge[1])
            for word in space.template(edge[0]):
                if word is not None:
                    paths = {after(now, word): path for now, path in paths.items()}
                    continue
                tail, earlier, paths = next(tails), paths, {}
                for now, path in earlier.items():
                    if (below := known.get((tail, now))) is None or (tail, now) in redo:
                        below = yield self._visit(space, tail, now)
                    elif (tail, now) in self._open:
                        self._is_looped = True
                    for then in below:
                        if then not in paths:
                            paths[then] = path, now, then
            for now, path in paths.items():
                if now not in exits:
                    exits[now], self._has_grown = (edge, path), True
        self._open.remove(key)
        return exits

    def _traced(self, root: int, end: int) -> Tree:
        tree: Tree = []
        pending = [(root, START, end)]
        while pending:
            node, now, then = pending.pop()
            edge, path = self._exits[node, now][then]
            grow(tree, edge)
            for tail in reversed(edge[1]):
                assert path
                path, now, then = path
                pending.append((tail, now, then))
        return tree
