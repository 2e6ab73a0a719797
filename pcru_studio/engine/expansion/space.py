"""The generation space, grounded lazily from inputs down and shared between them."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from pcru_studio.engine.errors import InputError, LimitError
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.forest.fallbacks import add_fallbacks
from pcru_studio.engine.forest.packed import Edge
from pcru_studio.engine.forest.prune import prune
from pcru_studio.engine.grammar.terms import NEVER
from pcru_studio.engine.writing.words import Word
from .compiled import CompiledRule, Symbol, Values
from .data_rules import refuse_endless
from .matching import Matcher
from .preferences import Preferences

MAX_EDGES = 1_000_000  # the most that one input may add

Step = tuple[int, CompiledRule, Values]
"""What a label stands for: a node, a rule that expands it, and the rule's pool of values."""

Expand = Callable[[int, bool], list[Edge]]
"""Gives a node's edges: those of its `otherwise` rules, or those of the others."""


class StepPart(NamedTuple):
    """A step that is some of another's right side. `said_once.py` says why there are such."""

    whole: Edge
    start: int  # among the whole step's nonterminals
    stop: int
    finishes: bool  # it has the words after its last nonterminal too
    goes_on: bool  # a last child holds what follows in the text
    resumes: bool  # an earlier step has made the choice of this rule


class Space:
    """A node for each symbol met so far. A dead end has no edges."""

    def __init__(
        self, matcher: Matcher, max_edges: int = MAX_EDGES, preferences: Preferences | None = None
    ) -> None:
        self.matcher = matcher
        self.preferences = preferences
        self.max_edges = max_edges
        self.symbols: list[Symbol] = []
        self.edges: list[Sequence[Edge]] = []
        self.steps: list[Step] = []
        self.nodes: dict[Symbol, int] = {}
        self.parts: dict[int, StepPart] = {}
        # A step that needs a bad cell is kept, and is an error only for an input that can take it.
        self.faults: dict[int, str] = {}
        self._computed = 0
        self._templates: dict[int, list[Word | None]] = {}
        self._child_places: dict[int, list[int]] = {}

    def ground(self, form: CompiledRule, without_fallbacks: Container[str] = ()) -> int:
        """Add a node for a sentential form, and all that it can expand to.

        Some relations that only the form calls may go without their `otherwise` rules.
        """
        root, matcher, self._computed = len(self.symbols), self.matcher, 0

        def expand(node: int, otherwise: bool) -> list[Edge]:
            relation, arguments, scope = self.symbols[node]
            if node == root:
                return [] if otherwise else self._expand(node, [form], (), None)
            matched = matcher.match(relation, arguments)
            if relation in matcher.with_never:
                matched = [rule for rule in matched if NEVER not in rule.rule.marks]
            if relation in without_fallbacks:
                self.nodes.pop(self.symbols[node], None)  # which no other form may share
                matched = [] if otherwise else [rule for rule in matched if not rule.otherwise]
            elif relation in matcher.with_otherwise:
                # Where the `say` line bears on which rules can finish, it decides this too.
                early = relation in matcher.use.saying
                matched = [rule for rule in matched if (rule.otherwise and not early) == otherwise]
            elif otherwise:
                return []
            return self._expand(node, matched, arguments, scope)

        return self.grow((form.rule.left.relation, (), None), expand, matcher.use.saying)

    def grow(self, top: Symbol, expand: Expand, unsettled: Container[str] = ()) -> int:
        """Add a node, and those that expanding it adds to `symbols`, and prune them.

        The `say` line is yet to decide which rules of the `unsettled` relations can finish.
        """
        root, labels = len(self.symbols), len(self.steps)
        symbols, edges = self.symbols, self.edges

        def catch_up() -> None:
            while (node := len(edges)) < len(symbols):
                edges.append(expand(node, False))
                if len(self.steps) - labels > self.max_edges:
                    raise LimitError(f"The forest is over the limit of {self.max_edges:,} edges.")

        def fallbacks(node: int) -> list[Edge]:
            found = expand(node, True)
            catch_up()
            return found

        symbols.append(top)
        try:
            catch_up()
            if self.matcher.with_otherwise:
                add_fallbacks(edges, root, fallbacks)
        except BaseException:
            self._forget(root, labels)
            raise
        prune(edges, root)
        if self.preferences and (marked := self.preferences.relations):
            named = ((node, symbols[node][0]) for node in range(root + 1, len(symbols)))
            nodes = {n: r for n, r in named if r in marked and r not in unsettled and edges[n][1:]}
            self.preferences.apply(edges, nodes, self.rule, root)
        return root

    def rule(self, label: int) -> int:
        return self.steps[label][1].index

    def whole(self, label: int) -> int:
        """The step that a step is part of, or else itself."""
        return self.parts[label].whole[0] if label in self.parts else label

    def template(self, label: int) -> list[Word | None]:
        """A step's words, with None for each child."""
        if label not in self._templates:
            if part := self.parts.get(label):
                self._templates[label] = self._part_template(part)
            else:
                _, compiled, pool = self.steps[label]
                self._templates[label] = compiled.template(pool)
        return self._templates[label]

    def set_template(self, label: int, template: list[Word | None]) -> None:
        self._templates[label] = template

    def _part_template(self, part: StepPart) -> list[Word | None]:
        whole = self.template(label := part.whole[0])
        if label not in self._child_places:
            self._child_places[label] = [0, *(at for at, w in enumerate(whole, 1) if w is None)]
        after = self._child_places[label]
        own = whole[after[part.start] : None if part.finishes else after[part.stop]]
        return [*own, None] if part.goes_on else own

    def _forget(self, root: int, labels: int) -> None:
        for node, symbol in enumerate(self.symbols[root:], root):
            if self.nodes.get(symbol) == node:
                del self.nodes[symbol]
        for label in range(labels, len(self.steps)):
            self.parts.pop(label, None)
            self.faults.pop(label, None)
            self._templates.pop(label, None)
        del self.symbols[root:], self.edges[root:], self.steps[labels:]

    def _expand(
        self,
        node: int,
        matched: Iterable[CompiledRule],
        arguments: Values,
        scope: RecordScope | None,
    ) -> list[Edge]:
        nodes, symbols, steps = self.nodes, self.symbols, self.steps
        edges = []
        for rule in matched:
            if rule.equal and any(arguments[i].key != arguments[j].key for i, j in rule.equal):
                continue
            pools = rule.pools(arguments) if rule.free else (arguments + rule.constants,)
            for pool in pools:
                tails = []
                if rule.is_simple:  # the same as below, without the calls
                    for relation, getter in rule.children:
                        symbol: Symbol = relation, getter(pool), None
                        child = nodes.setdefault(symbol, len(symbols))
                        if child == len(symbols):
                            symbols.append(symbol)
                        tails.append(child)
                else:
                    if rule.computes_arguments:
                        self._computed += 1
                        refuse_endless(rule, self._computed)
                    try:
                        if (completed := rule.completed(pool, scope)) is None:
                            continue
                    except InputError as error:
                        self.faults[len(steps)] = str(error)
                    else:
                        tails += map(self._node, rule.below(pool := completed, scope))
                edges.append((len(steps), tuple(tails)))
                steps.append((node, rule, pool))
        return edges

    def _node(self, symbol: Symbol) -> int:
        node = self.nodes.setdefault(symbol, len(self.symbols))
        if node == len(self.symbols):
            self.symbols.append(symbol)
        return node
