"""The record and the values that each rule and each word of a generated text had."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from pcru_studio.engine.expansion.data_rules import DataRule, is_hidden
from pcru_studio.engine.expansion.expander import Expander, Expansion
from pcru_studio.engine.expansion.failure import symbol_name
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.expressions.scope import RecordScope, blank_scope
from pcru_studio.engine.forest.packed import Edge
from pcru_studio.engine.grammar.terms import Terminal
from pcru_studio.engine.grammar.values import Value
from .realisation import Realisation

_Found = TypeVar("_Found")


class ChoiceSituation(NamedTuple):
    """What a choice's rule was applied to."""

    scope: RecordScope
    variables: Mapping[str, Value]


class Situations(NamedTuple):
    choices: Sequence[ChoiceSituation]
    words: Sequence[RecordScope]  # an item's, for a word inside a list


class _RightSide(NamedTuple):
    """A rule's right side with its lists written out, and one turn of each `rest`."""

    calls: list[tuple[int, tuple[int, RecordScope]]]  # each position, with its node and record
    words: list[tuple[Terminal | None, RecordScope]]


def situations(expander: Expander, form: Form, realised: Realisation) -> Situations:
    """Follow a text's choices through its input's forest again."""
    expansion = expander.unnarrowed(form)
    assert isinstance(expansion, Expansion)
    space, blank = expansion.space, blank_scope()
    below, written = defaultdict(list), defaultdict(list)
    for number, choice in enumerate(realised.choices):
        below[choice.parent].append(number)
    for number, word in enumerate(realised.words):
        written[word.choice].append(number)
    reached: dict[int, tuple[int, RecordScope]] = {}
    scopes = [blank] * len(realised.words)

    def follow(choice: int | None, edges: Sequence[Edge], scope: RecordScope) -> Edge:
        children = [realised.choices[number] for number in below[choice]]
        # A rule with free variables has an edge for each of their bindings.
        for edge in edges:
            right = _RightSide([], [])
            _write_out(space, edge, scope, right)
            calls = list(_in_turn(right.calls, [child.position for child in children]))
            names = (symbol_name(space.symbols[node]) for node, _ in calls)
            if not edges[1:] or [*names] == [child.symbol for child in children]:
                break
        reached.update(zip(below[choice], calls, strict=True))
        if choice is not None:
            terminals = [realised.sources[number].terminal for number in written[choice]]
            for number, own in zip(written[choice], _in_turn(right.words, terminals), strict=True):
                scopes[number] = own
        return edge

    follow(None, space.edges[expansion.forest.root], blank)
    found = []
    for number, choice in enumerate(realised.choices):
        node, scope = reached[number]
        edges = [edge for edge in space.edges[node] if space.rule(edge[0]) == choice.rule]
        _, compiled, pool = space.steps[follow(number, edges, scope)[0]]
        variables = (*compiled.rule.left.variables(), *compiled.free)
        found.append(ChoiceSituation(scope, {v.name: compiled.value(pool, v) for v in variables}))
    return Situations(found, scopes)


def _write_out(space: Space, edge: Edge, scope: RecordScope, right: _RightSide) -> None:
    label, tails = edge
    _, compiled, pool = space.steps[label]
    is_rest = compiled.repeat and not compiled.repeat.source
    children = enumerate(tails[:1] if is_rest else tails)
    for terminal, word in compiled.placed_template(pool):
        if word:
            right.words.append((terminal, scope))
        elif child := next(children, None):
            at, node = child
            relation, _, own = space.symbols[node]
            if is_hidden(relation):
                _write_out(space, space.edges[node][-1], own or scope, right)
            else:
                position = compiled.calls[at] if isinstance(compiled, DataRule) else at
                right.calls.append((position, (node, own or scope)))


def _in_turn(known: Sequence[tuple[object, _Found]], keys: Sequence[object]) -> Iterator[_Found]:
    """What goes with each key, each sought after the last. A `rest` goes round again."""
    at = -1
    for key in keys:
        places = (each % len(known) for each in range(at + 1, at + 1 + len(known)))
        at = next(place for place in places if known[place][0] == key)
        yield known[at][1]
