"""Grounding only as far as the heaviest rule of each symbol that can finish.

It keeps the rules that `Space` keeps. Where that would take a view of the whole forest, it raises
`ForestNeededError`: at a loop, a free variable, a bad cell or a very large input.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.terms import NEVER
from pcru_studio.engine.writing.words import Word
from .compiled import CompiledRule, Symbol, Values
from .data_rules import is_hidden
from .matching import Matcher
from .preferences import Preferences
from .rule_table import RuleTable

_MOST_DEPTH = 64  # which keeps Python's stack short
_MOST_NODES = 20_000  # that one input may add
_MOST_SHARED = 2_000  # nodes, past which those of earlier inputs are dropped


class ForestNeededError(Exception):
    pass


class LazyNode:
    """A symbol with its steps that can finish, heaviest first. A dead end has none."""

    __slots__ = ("is_whole", "steps", "symbol", "words")

    def __init__(self, symbol: Symbol) -> None:
        self.symbol = symbol
        self.steps: list[LazyStep] | None = None  # None while they are being found
        self.is_whole = False  # or else it has the first step, and may lack others
        self.words: list[Word] | None = None  # kept for whoever spells its first steps


LazyStep = tuple[CompiledRule, Values, list[LazyNode]]
"""A rule, its pool and its children."""


class _Relation(NamedTuple):
    table: RuleTable
    ordered: dict[int, list[list[CompiledRule]]]  # by match: the rules, then those for `otherwise`
    is_marked: bool
    # A bad cell is an error wherever a derivation needs it, so all of the rules must be tried.
    computes: bool


class LazySpace:
    def __init__(self, matcher: Matcher, weights: Sequence[float]) -> None:
        self._matcher, self._weights = matcher, weights
        self._preferences = Preferences(matcher.grammar)
        self._relations: dict[str, _Relation] = {}
        self._shared: dict[Symbol, LazyNode] = {}
        self._scoped: dict[Symbol, LazyNode] = {}
        self._room = 0

    def begin(self) -> None:
        """Start on another input."""
        self._room = _MOST_NODES
        self._scoped.clear()
        if len(self._shared) > _MOST_SHARED:
            self._shared.clear()

    def top(self, symbol: Symbol, whole: bool) -> LazyNode:
        """A node for one of the input's own symbols, which another input is unlikely to have."""
        self._ground(node := LazyNode(symbol), 0, whole)
        return node

    def all_steps(self, node: LazyNode) -> list[LazyStep]:
        if not node.is_whole:
            self._ground(node, 0, True)
        return node.steps or []

    def _node(self, symbol: Symbol, depth: int) -> LazyNode:
        nodes = self._shared if symbol[2] is None else self._scoped
        if (node := nodes.get(symbol)) is None:
            node = nodes[symbol] = LazyNode(symbol)
            self._room -= 1
            try:
                self._ground(node, depth, False)
            except BaseException:
                del nodes[symbol]
                raise
        elif node.steps is None:
            raise ForestNeededError
        return node

    def _ground(self, node: LazyNode, depth: int, whole: bool) -> None:
        if depth > _MOST_DEPTH or self._room < 0:
            raise ForestNeededError
        name, arguments, scope = node.symbol
        table, ordered, is_marked, computes = self._relations.get(name) or self._relation(name)
        bits = table.taking(arguments) if arguments else -1
        whole = whole or is_marked or computes
        steps: list[LazyStep] = []
        for rules in ordered.get(bits) or self._order(name, bits):
            for rule in rules:
                if step := self._step(rule, arguments, scope, depth + 1):
                    steps.append(step)
                    if not whole:
                        break
            if steps:
                break
        if is_marked and steps[1:]:
            kept = self._preferences.kept([step[0].index for step in steps])
            steps = [step for step in steps if step[0].index in kept]
        node.steps, node.is_whole = steps, whole

    def _step(
        self, rule: CompiledRule, arguments: Values, scope: RecordScope | None, depth: int
    ) -> LazyStep | None:
        for first, second in rule.equal:
            if arguments[first].key != arguments[second].key:
                return None
        if rule.free:
            raise ForestNeededError
        pool: Values | None = arguments + rule.constants
        if not rule.is_simple:
            try:
                pool = rule.completed(arguments + rule.constants, scope)
            except PcruError:
                raise ForestNeededError from None
        if pool is None:
            return None
        children = []
        for symbol in rule.below(pool, scope) if rule.children or rule.repeat else ():
            if not (child := self._node(symbol, depth)).steps:
                return None
            children.append(child)
        return rule, pool, children

    def _relation(self, name: str) -> _Relation:
        matcher, preferences = self._matcher, self._preferences
        # In a recursion, which symbol falls back depends on where the forest enters it.
        if name in matcher.with_otherwise and name in preferences.recursive:
            raise ForestNeededError
        computes = is_hidden(name) or name in matcher.use.computing
        found = _Relation(matcher.table(name), {}, name in preferences.relations, computes)
        return self._relations.setdefault(name, found)

    def _order(self, name: str, bits: int) -> list[list[CompiledRule]]:
        relation = self._relations[name]
        allowed = (rule for rule in relation.table.members(bits) if NEVER not in rule.rule.marks)
        rules = sorted(allowed, key=lambda rule: -self._weights[rule.index])
        relation.ordered[bits] = [[r for r in rules if r.otherwise == x] for x in (False, True)]
        return relation.ordered[bits]
