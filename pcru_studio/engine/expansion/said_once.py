"""Narrowing an input's forest to the derivations that say each of its `say` fields exactly once.

A node here is a symbol with the fields that are still unsaid. If the symbol and what follows it
could say the same field, the choice of its rule decides what is left for them. Each of its edges
then ends in a node for what follows. So all the rules that can finish the text still meet at one
node, as pCRU's choices need, and every algorithm over forests works unchanged.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.forest.packed import Edge, components
from pcru_studio.engine.grammar.terms import Terminal
from .compiled import FORM
from .data_rules import DataRule
from .data_use import DataUse
from .forms import Form
from .space import Space, StepPart

MAX_STATES = 150_000
MAX_OPEN = 100  # unfinished rules around a symbol, beyond one for each field


class RecordPart(NamedTuple):
    """One record's nonterminals among an input's, and the fields that they are to say."""

    start: int
    stop: int
    fields: int


def record_parts(use: DataUse, form: Form, nonterminals: int) -> list[RecordPart]:
    """An input that came from no data is one record, with nothing to say."""
    if not form.tops:
        return [RecordPart(0, nonterminals, 0)]
    return [
        RecordPart(
            bisect_left(form.owners, at),
            bisect_right(form.owners, at),
            use.required(top) & ~(said or 0),
        )
        for at, (top, said) in enumerate(zip(form.tops, form.said, strict=True))
    ]


@dataclass(eq=False, slots=True)
class _After:
    """What follows a symbol: the other parts of a right side, or another turn of a `rest`."""

    outer: "_After | None"
    ignored: int  # fields that a `says` above has said, so that printing them does not count
    may: int  # the fields that it and all that follows it may say
    least: int  # how many they must say
    depth: int
    due: int = 0  # the field that the nearest turn of a `rest` is to say,
    may_in_turn: int = 0  # and what may still be said before that turn ends
    whole: Edge = (0, ())
    start: int = 0
    stop: int = 0
    is_last: bool = True  # or else the words after `stop` are another record's
    rest: int = -1  # its node
    deferred: int = 0  # the fields that the `rest` leaves for what follows it


_END = _After(None, 0, 0, 0, 0)

_State = tuple[int, _After, int, int, int]
"""A node (or -1 to resume), what follows, and the unsaid, ignored and deferred fields."""


class SaidOnce:
    """Narrows one input's forest, in the space that holds it."""

    def __init__(self, space: Space, root: int) -> None:
        self._space, self.root = space, root
        self._saying = space.matcher.use.saying
        self._own: dict[int, tuple[int, int] | None] = {}
        self._edge_may: dict[int, int] = {}
        self.may: dict[int, int] = {}  # by node: the fields that some tree under it says
        self._silent: set[int] = set()  # the nodes with a tree that says none
        self._measure()
        self._suffixes: dict[tuple[int, int], list[int]] = {}
        self._by_field: dict[int, dict[int, list[Edge]]] = {}
        self._most_open = MAX_OPEN + len(space.matcher.use.bit)

    def forest(self, records: Sequence[RecordPart], ignored: int = 0) -> int:
        """The new root, which has a child for each of the records."""
        space = self._space
        top = len(space.symbols)
        self._nodes: dict[_State, int] = {}
        self._states: dict[int, _State] = {}
        self._afters: dict[tuple[object, ...], _After] = {}

        def expand(node: int, otherwise: bool) -> list[Edge]:
            if node - top > MAX_STATES:
                raise LimitError(
                    f"The fields can be said in over the limit of {MAX_STATES:,} states. In the "
                    "say line, put fields that one rule says side by side, and use {rest: ...}."
                )
            if node != top:
                return self._expand(node, otherwise)
            edges = []
            for whole in () if otherwise else space.edges[self.root]:
                parts = []
                for at, (start, stop, fields) in enumerate(records, 1):
                    part = StepPart(whole, start, stop, at == len(records), False, True)
                    after = self._resuming(part, start, ignored, _END)
                    parts.append(self._node((-1, after, fields & ~ignored, 0, 0), whole))
                edges.append(self._step(top, StepPart(whole, 0, 0, False, False, False), parts))
                space.set_template(edges[-1][0], [None] * len(parts))
            return edges

        return space.grow(space.symbols[self.root], expand)

    def _expand(self, node: int, otherwise: bool) -> list[Edge]:
        source, after, unsaid, ignored, deferred = self._states[node]
        space = self._space
        if source < 0:
            assert after.outer
            part = StepPart(after.whole, after.start, after.stop, after.is_last, False, True)
            edge = None if otherwise else self._edge(node, part, after.outer, unsaid, after.ignored)
            return [edge] if edge else []
        candidates = space.edges[source]
        if (repeat := space.steps[candidates[0][0]][1].repeat) and not repeat.source:
            return (
                []
                if otherwise
                else list(self._turns(node, source, after, unsaid, ignored, deferred))
            )
        if due := (after.due & unsaid & ~after.may_in_turn or _lowest(unsaid & ~after.may)):
            candidates = self._with_field(source).get(due, [])
        edges = []
        for whole in candidates:
            label, tails = whole
            if space.steps[label][1].otherwise != otherwise or (own := self._own[label]) is None:
                continue
            said = own[0] & ~ignored
            if not said & ~unsaid:
                part = StepPart(whole, 0, len(tails), True, False, False)
                if edge := self._edge(node, part, after, unsaid & ~said, ignored | own[1]):
                    edges.append(edge)
        return edges

    def _edge(
        self, node: int, part: StepPart, after: _After, unsaid: int, ignored: int
    ) -> Edge | None:
        """The edge for a right side, up to the first symbol that leaves open what it says."""
        whole, start, stop, finishes, _, resumes = part
        tails, may_from = [], self._may_from(whole[0], stop)
        if unsaid & ~(may_from[start] | after.may):
            return None
        if after.due & unsaid & ~(may_from[start] | after.may_in_turn):
            return None
        for at in range(start, stop):
            child = whole[1][at]
            if child not in self.may:
                tails.append(child)
                continue
            possible, own_ignored = self.may[child] & unsaid, self.may[child] & ignored
            if not possible & (may_from[at + 1] | after.may):
                tails.append(self._node((child, _END, possible, own_ignored, 0)))
                unsaid &= ~possible
                continue
            ends = at + 1 == stop and self._ends_in_child(whole[0])
            following = after if ends else self._resuming(part, at + 1, ignored, after)
            if following.least > unsaid.bit_count():
                return None
            tails.append(self._node((child, following, unsaid, own_ignored, 0)))
            return self._step(node, StepPart(whole, start, at + 1, False, False, resumes), tails)
        if after is not _END:
            tails.append(self._following(after, unsaid))
        part = StepPart(whole, start, stop, finishes, after is not _END, resumes)
        return self._step(node, part, tails)

    def _turns(
        self, node: int, rest: int, after: _After, unsaid: int, ignored: int, deferred: int
    ) -> Iterator[Edge]:
        """The ways for a `rest` to go on: with the first unsaid field that it does not defer."""
        stopping, *turning = self._space.edges[rest]
        for whole in turning:
            left, later = unsaid, deferred
            while due := _lowest(left):
                if due & self.may[rest]:
                    again = self._again(rest, due, later, ignored, after)
                    body = self._node((whole[1][0], again, left, ignored, 0))
                    yield self._step(node, StepPart(whole, 0, 1, False, False, False), [body])
                if not due & after.may:
                    break
                left, later = left & ~due, later | due
        if edge := self._edge(
            node, StepPart(stopping, 0, 0, True, False, False), after, unsaid | deferred, ignored
        ):
            yield edge

    def _following(self, after: _After, unsaid: int) -> int:
        if after.rest < 0:
            return self._node((-1, after, unsaid, 0, 0), after.whole)
        assert after.outer
        return self._node((after.rest, after.outer, unsaid, after.ignored, after.deferred))

    def _resuming(self, part: StepPart, start: int, ignored: int, outer: _After) -> _After:
        whole, stop = part.whole, part.stop
        key = whole[0], start, stop, part.finishes, ignored, outer
        if key not in self._afters:
            may = self._may_from(whole[0], stop)[start]
            saying = (t for t in whole[1][start:stop] if t in self.may and t not in self._silent)
            least = outer.least + (0 if ignored else sum(1 for _ in saying))
            after = _After(outer, ignored, may | outer.may, least, self._deeper(outer), outer.due)
            after.may_in_turn = may | outer.may_in_turn
            after.whole, after.start, after.stop, after.is_last = whole, start, stop, part.finishes
            self._afters[key] = after
        return self._afters[key]

    def _again(self, rest: int, due: int, deferred: int, ignored: int, outer: _After) -> _After:
        key = None, rest, due, deferred, ignored, outer
        if key not in self._afters:
            after = _After(outer, ignored, self.may[rest] | outer.may, 0, self._deeper(outer), due)
            after.rest, after.deferred = rest, deferred
            self._afters[key] = after
        return self._afters[key]

    def _deeper(self, outer: _After) -> int:
        if outer.depth == self._most_open:
            raise LimitError(
                f"A recursion around the fields of the say line is over the limit of {MAX_OPEN} "
                "levels. Let the rule recur at its end, or use {rest: ...}."
            )
        return outer.depth + 1

    def _node(self, state: _State, resumed: Edge | None = None) -> int:
        space = self._space
        node = self._nodes.setdefault(state, len(space.symbols))
        if node == len(space.symbols):
            self._states[node] = state
            space.symbols.append(space.symbols[space.steps[resumed[0]][0] if resumed else state[0]])
        return node

    def _step(self, node: int, part: StepPart, tails: list[int]) -> Edge:
        space = self._space
        label = len(space.steps)
        space.steps.append((node, *space.steps[part.whole[0]][1:]))
        space.parts[label] = part
        return label, tuple(tails)

    def _ends_in_child(self, label: int) -> bool:
        compiled = self._space.steps[label][1]
        return compiled.index != FORM and not any(type(i) is Terminal for i in compiled.right[-1:])

    def _may_from(self, label: int, stop: int) -> list[int]:
        """For each place in a right side, the fields that may be said from there on."""
        if (may := self._suffixes.get((label, stop))) is None:
            may = self._suffixes[label, stop] = [0]
            for tail in reversed(self._tails[label][:stop]):
                may.append(may[-1] | self.may.get(tail, 0))
            may.reverse()
        return may

    def _with_field(self, node: int) -> dict[int, list[Edge]]:
        if (found := self._by_field.get(node)) is None:
            found = self._by_field[node] = {}
            for edge in self._space.edges[node]:
                may = self._edge_may.get(edge[0], 0)
                while bit := _lowest(may):
                    found.setdefault(bit, []).append(edge)
                    may ^= bit
        return found

    def _measure(self) -> None:
        space = self._space
        self._tails: dict[int, tuple[int, ...]] = {}

        lower: dict[int, list[int]] = {}

        def below(node: int) -> list[int]:
            self._tails.update(space.edges[node])
            tails = dict.fromkeys([tail for _, tails in space.edges[node] for tail in tails])
            symbols, saying = space.symbols, self._saying
            lower[node] = [t for t in tails if symbols[t][0].partition(" ")[0] in saying]
            return lower[node]

        for component in components([self.root], below):
            for node in component:
                self.may[node] = 0
                for label, _ in space.edges[node]:
                    compiled, scope = space.steps[label][1], space.symbols[node][2]
                    self._own[label] = (
                        compiled.fields(scope) if type(compiled) is DataRule else (0, 0)
                    )
            is_loop = len(component) > 1 or component[0] in lower[component[0]]
            while sum(map(self._update, component)) and is_loop:
                pass

    def _update(self, node: int) -> bool:
        before = self.may[node], node in self._silent
        for label, tails in self._space.edges[node]:
            if (own := self._own[label]) is not None:
                may = own[0]
                for tail in tails:
                    may |= self.may.get(tail, 0)
                self._edge_may[label] = may
                self.may[node] |= may
                if not own[0] and all(t in self._silent or t not in self.may for t in tails):
                    self._silent.add(node)
        return before != (self.may[node], node in self._silent)


def _lowest(bits: int) -> int:
    return bits & -bits
