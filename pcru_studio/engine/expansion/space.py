"""The generation space, grounded lazily from inputs down and shared between them."""

from collections.abc import Iterable, Sequence

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.forest.packed import Edge
from pcru_studio.engine.forest.prune import prune
from .matching import CompiledRule, Matcher, Symbol, Values
from .words import Word

MAX_EDGES = 1_000_000  # the most that one input may add

Step = tuple[int, CompiledRule, Values]
"""What a label stands for: a node, a rule that expands it, and the rule's pool of values."""


class Space:
    """A node for each symbol met so far. A dead end has no edges."""

    def __init__(self, matcher: Matcher, max_edges: int = MAX_EDGES) -> None:
        self.matcher = matcher
        self.max_edges = max_edges
        self.symbols: list[Symbol] = []
        self.edges: list[Sequence[Edge]] = []
        self.steps: list[Step] = []
        self.nodes: dict[Symbol, int] = {}
        self._templates: dict[int, list[Word | None]] = {}

    def ground(self, form: CompiledRule) -> int:
        """Add a node for a sentential form, and all that it can expand to."""
        root, labels = len(self.symbols), len(self.steps)
        self.symbols.append((form.rule.left.relation, ()))
        try:
            self.edges.append(self._expand(root, [form], ()))
            while (node := len(self.edges)) < len(self.symbols):
                relation, arguments = self.symbols[node]
                matched = self.matcher.match(relation, arguments)
                self.edges.append(self._expand(node, matched, arguments))
                if len(self.steps) - labels > self.max_edges:
                    raise LimitError(f"The forest is over the limit of {self.max_edges:,} edges.")
        except BaseException:
            for symbol in self.symbols[root + 1 :]:
                del self.nodes[symbol]
            del self.symbols[root:], self.edges[root:], self.steps[labels:]
            raise
        prune(self.edges, root)
        return root

    def rule(self, label: int) -> int:
        return self.steps[label][1].index

    def template(self, label: int) -> list[Word | None]:
        """A step's words, with None for each child."""
        if label not in self._templates:
            _, compiled, pool = self.steps[label]
            self._templates[label] = compiled.template(pool)
        return self._templates[label]

    def _expand(self, node: int, matched: Iterable[CompiledRule], arguments: Values) -> list[Edge]:
        nodes, symbols, steps = self.nodes, self.symbols, self.steps
        edges = []
        for rule in matched:
            if rule.equal and any(arguments[i].key != arguments[j].key for i, j in rule.equal):
                continue
            pools = rule.pools(arguments) if rule.free else (arguments + rule.constants,)
            for pool in pools:
                tails = []
                for relation, getter in rule.children:
                    symbol = relation, getter(pool)
                    child = nodes.setdefault(symbol, len(symbols))
                    if child == len(symbols):
                        symbols.append(symbol)
                    tails.append(child)
                edges.append((len(steps), tuple(tails)))
                steps.append((node, rule, pool))
        return edges
