"""The check for a joined list whose items may have no words, which would leave "a, , and"."""

from collections.abc import Iterator, Sequence

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.forest.packed import Edge
from pcru_studio.engine.forest.prune import prune
from pcru_studio.engine.grammar.terms import (
    NO_SPACE,
    Item,
    Nonterminal,
    Repeat,
    Terminal,
    flattened,
)
from .context import CheckContext


def find_empty_items(context: CheckContext) -> Iterator[Diagnostic]:
    grammar = context.grammar
    node = {relation: at for at, relation in enumerate(grammar.relations)}

    def wordless(right: tuple[Item, ...]) -> list[Edge]:
        """The way in which a right side has no words, if its nonterminals have none."""
        calls = [item.relation for item in right if isinstance(item, Nonterminal)]
        others = (item for item in right if not isinstance(item, Nonterminal))
        is_silent = all(map(_is_silent, others)) and all(name in node for name in calls)
        return [(0, tuple(map(node.__getitem__, calls)))] if is_silent else []

    lists = [
        (index, item)
        for index, rule in enumerate(grammar.rules)
        for item in flattened(rule.right)
        if isinstance(item, Repeat) and item.keyword == "list"
    ]
    if not lists:
        return
    edges: list[Sequence[Edge]] = [
        [edge for rule in grammar.rules_of(name) for edge in wordless(rule.right)] for name in node
    ]
    edges += (wordless(repeat.right) for _, repeat in lists)
    prune(edges)
    for (index, repeat), ways in zip(lists, edges[len(node) :], strict=True):
        if ways:
            message = (
                f"An item of {repeat} may have no words, and would leave its comma behind. "
                "Leave such items out with where."
            )
            yield Diagnostic("warning", grammar.spans[index], message)


def _is_silent(item: Item) -> bool:
    if isinstance(item, Terminal):
        return not item.variables() and not "".join(item.fixed).strip(NO_SPACE)
    return isinstance(item, Repeat) and item.keyword == "each"
