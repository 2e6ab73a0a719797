"""Finding a derivation that leaves a field out.

A rule says a field as it would for the `say` line, but more strictly: a `says` needs words, and a
field that is handed on as an argument is followed down to the rule that is chosen for it.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pcru_studio.engine.expansion.compiled import FORM, CompiledRule
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expansion.expander import Expansion
from pcru_studio.engine.expansion.forms import Form, FormReader
from pcru_studio.engine.expansion.line_filler import LineFiller
from pcru_studio.engine.expansion.space import Space
from pcru_studio.engine.expressions.reading import Said, subjects
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.forest.best import cheapest
from pcru_studio.engine.forest.packed import Edge, Forest, Tree
from pcru_studio.engine.forest.prune import prune
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import Expression
from pcru_studio.engine.grammar.terms import Computed, Nonterminal, Terminal, Variable
from pcru_studio.engine.grammar.values import Value

_Carried = frozenset[tuple[int, int]]
"""The nodes that were handed the field, each with the argument that holds it."""

_NOTHING: _Carried = frozenset()


class Omission(NamedTuple):
    tree: Tree
    rule: int | None  # the one that passed over the field, if another could have said it


class FieldSearch:
    def __init__(self, grammar: Grammar, key: str, field: Expression) -> None:
        # With other sources, what is remembered of a record stays apart from the grammar's own.
        asking = replace(grammar, say={key: field}, sources={**grammar.sources, "": key})
        self._grammar, self._use = grammar, DataUse(asking)
        self._forms = FormReader(asking)
        self._subjects = cache(self._subjects_of)
        self._claimed = cache(self._claimed_by)

    def filled(self, form: Form) -> LineFiller:
        """What the input line does with the field."""
        return self._forms.filled(form.records)

    def omission(self, expansion: Expansion, line: LineFiller, top: RecordScope) -> Omission | None:
        """A derivation in which one of the input's records does not say the field."""
        if line.printed[top.index]:
            return None
        self._top = top
        self._given = [place for place in line.handed if line.owners[place[0]] == top.index]
        space, whole = expansion.space, expansion.forest
        items, numbers = [(whole.root, _NOTHING)], {(whole.root, _NOTHING): 0}
        edges: list[Sequence[Edge]] = []
        passing: set[int] = set()  # the steps that neither say it nor lead to a rule that may
        for node, carried in items:
            edges.append(own := list[Edge]())
            if self._is_mute(space, node, carried):
                own.append((~node, ()))
                continue
            for label, tails in space.edges[node]:
                if (below := self._below(space, label, tails, carried)) is None:
                    continue
                for item in below:
                    if numbers.setdefault(item, len(items)) == len(items):
                        items.append(item)
                own.append((label, tuple(map(numbers.__getitem__, below))))
                if self._passes_over(space, label, carried):
                    passing.add(label)
        prune(edges)
        if not edges[0]:
            return None
        tree = _smallest(Forest(edges, 0))
        rule = next((space.rule(label) for label, _ in tree if label in passing), None)
        full = (
            _smallest(Forest(space.edges, ~edge[0])) if edge[0] < 0 else [edge] for edge in tree
        )
        return Omission([edge for part in full for edge in part], rule)

    def _is_mute(self, space: Space, node: int, carried: _Carried) -> bool:
        """Whether no tree under a node says the field."""
        label = space.edges[node][0][0]
        if label in space.parts or space.rule(label) == FORM or carried:
            return False
        relation, _, scope = space.symbols[node]
        return not (scope and scope.top == self._top and self._may_say(relation))

    def _may_say(self, relation: str) -> bool:
        return relation.partition(" ")[0] in self._use.saying

    def _below(
        self, space: Space, label: int, tails: tuple[int, ...], carried: _Carried
    ) -> list[tuple[int, _Carried]] | None:
        """A step's children with what each is handed, or None if the step says the field."""
        part = space.parts.get(label)
        whole, children = part.whole if part else (label, tails)
        node, compiled, _ = space.steps[whole]
        own = [at for holder, at in carried if holder == node]
        scope = space.symbols[node][2]
        if not (part and part.resumes) and self._says(compiled, scope, own, bool(children)):
            return None
        handed = [*self._handed(compiled, scope, own, len(children))]
        below = []
        for at, tail in enumerate(tails, part.start if part else 0):
            # Under a `say` line, what follows a rule lies below it, and needs what it was handed.
            kept = set(carried) if part else set()
            if not part or at < part.stop:
                kept = {each for each in kept if each[0] != children[at]}
                kept.update((children[at], position) for call, position in handed if call == at)
            below.append((tail, frozenset(kept)))
        return below

    def _says(
        self, compiled: CompiledRule, scope: RecordScope | None, own: list[int], has_items: bool
    ) -> bool:
        if compiled.repeat and compiled.repeat.source:
            source = compiled.repeat.source
            return has_items and self._holds(source, compiled, scope, own, as_list=True)
        if compiled.index == FORM or compiled.rule.right_text == '""':
            return False
        printed = (v for i in compiled.right if isinstance(i, Terminal) for v in i.variables())
        return (
            any(self._holds(variable, compiled, scope, own) for variable in printed)
            or any(isinstance(compiled.rule.left.arguments[at], Value) for at in own)
            or self._is_field(self._claimed(compiled), scope)
        )

    def _handed(
        self, compiled: CompiledRule, scope: RecordScope | None, own: list[int], children: int
    ) -> Iterator[tuple[int, int]]:
        """The children that get the field, each with the argument's position."""
        if compiled.index == FORM:
            yield from self._given
        elif compiled.repeat and compiled.repeat.source:
            yield from ((item, at) for item in range(children) for at in own)
        else:
            calls = (item for item in compiled.right if isinstance(item, Nonterminal))
            for number, call in enumerate(calls):
                for at, argument in enumerate(call.arguments):
                    is_printed = " " in call.relation or self._use.is_printed(call.relation, at)
                    if is_printed and self._holds(argument, compiled, scope, own):
                        yield number, at

    def _holds(
        self,
        value: Value | Variable,
        compiled: CompiledRule,
        scope: RecordScope | None,
        own: list[int],
        *,
        as_list: bool = False,
    ) -> bool:
        """Whether to print a value would be to say the field."""
        said, names = self._subjects(value, as_list)
        carriers = (str(compiled.rule.left.arguments[at]) for at in own)
        return not names.isdisjoint(carriers) or self._is_field(said, scope)

    def _is_field(self, said: Collection[Said], scope: RecordScope | None) -> bool:
        if not (said and scope and scope.top == self._top):
            return False
        return any(self._use.fields([each], scope) for each in said)

    def _passes_over(self, space: Space, label: int, carried: _Carried) -> bool:
        node, compiled, _ = space.steps[space.whole(label)]
        if compiled.hidden or compiled.index == FORM:
            return False
        if own := [at for holder, at in carried if holder == node]:
            return not any(self._handed(compiled, None, own, 0))
        calls = (relation for relation, _ in compiled.children)
        return self._may_say(compiled.rule.left.relation) and not any(map(self._may_say, calls))

    def _subjects_of(self, value: Value | Variable, as_list: bool) -> tuple[list[Said], set[str]]:
        """The field, if a value says it, and the variables that it says."""
        if not isinstance(value, Computed):
            return [], {value.name} if isinstance(value, Variable) else set()
        found = subjects(value.expression, self._grammar.lets, as_list=as_list)
        said = self._use.said_by(value.expression, as_list=as_list)
        return said, {each for each in found if isinstance(each, str)}

    def _claimed_by(self, compiled: CompiledRule) -> list[Said]:
        return self._use.claimed(compiled.rule)


def _smallest(forest: Forest) -> Tree:
    return forest.tree(cheapest(forest, lambda _: 1.0)[1].__getitem__)
