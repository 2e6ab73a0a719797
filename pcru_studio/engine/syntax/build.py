"""Building a grammar from statements, with a diagnostic for everything wrong in them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mode

from pcru_studio.engine.errors import Span
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import INSTEAD, Item, Rule, nonterminals, untyped
from .arguments import check_arguments
from .data_fields import DistinctReads, with_outer_fields
from .definitions import lets_of, read_definitions, read_say
from .directives import Readers, read_input, read_output, read_start, start_of, with_rule_fields
from .items import Scope
from .nodes import Node
from .statements import Document, Line, Opener, Origin, Statement, relation_name
from .types import resolve_types

_Placed = tuple[Rule, Span, Origin]

_NO_MARKS = frozenset[str]()
_MAX_BUILT = 1 << 16
_BUILT: dict[tuple[str, str], Rule] = {}
"""Plain rules by the text of their two sides. An edit rebuilds only a few."""


def build_grammar(document: Document, readers: Readers, open_table: Opener) -> Grammar:
    """Build as much of a grammar as possible. It is whole only if no diagnostic is an error."""
    definitions = read_definitions(document, open_table)
    scope = Scope(resolve_types(document), _arities(document), document, definitions)
    built: list[Rule] = []
    spans: list[Span] = []
    document.origins = []
    for statement in document.of_kind("rule", "relation"):
        read = _rules if statement.kind == "rule" else _members
        for rule, span, origin in read(statement, scope) if statement.lines else ():
            built.append(rule)
            spans.append(span)
            document.origins.append(origin)
    rules = tuple(built)
    document.incomplete.update(s.declares for s in document.of_kind("rule", "relation") if s.broken)
    _check_marks(rules, spans, document)
    if not rules and not document.diagnostics:
        span = Span(next(iter(document.sources)), 1, 1, 1, 2)
        document.error(span, "The grammar has no rules. Start with one such as: Greeting -> hello")
    first = tuple(untyped(rule.left.relation, len(rule.left.arguments)) for rule in rules[:1])
    grammar = Grammar(
        rules=rules,
        spans=tuple(spans),
        types=scope.types,
        start=read_start(document, replace(scope, definitions=None)) or first,
        input=read_input(document, scope, readers),
        output=read_output(document),
        sources=document.sources,
        language=definitions.language,
        lets=lets_of(document, definitions),
        tables={name: table for name, table in definitions.tables.items() if table},
        say=read_say(document, definitions),
    )
    if grammar.has_expressions and grammar.input and not any(document.of_kind("start")):
        grammar = replace(grammar, start=start_of(grammar.input) or first)
    used = DistinctReads(grammar)
    if grammar.lets:
        grammar = with_outer_fields(grammar, used)
    grammar = with_rule_fields(grammar, used.through(grammar.lets), document, readers)
    check_arguments(grammar, document)
    return grammar


def _arities(document: Document) -> dict[str, int | None]:
    """Each relation's number of arguments: what most of its rules have, or else its members."""
    votes = defaultdict(list)
    for statement in document.of_kind("rule"):
        for line in statement.lines[:1]:
            votes[statement.declares].append(len(line.node.children[0].children) - 1)
    declared = (statement.declares for statement in document.of_kind("rule", "relation"))
    arities: dict[str, int | None] = dict.fromkeys(declared)
    arities |= {name: mode(vote) if len(set(vote)) > 1 else vote[0] for name, vote in votes.items()}

    parents = defaultdict(list)
    for statement in document.of_kind("relation"):
        for _, node in statement.parts():
            parents[relation_name(node.text)].append(statement.declares)
    known = list(votes)
    for member in known:
        for parent in parents[member]:
            if arities[parent] is None:
                arities[parent] = arities[member]
                known.append(parent)
    # With no errors, an arity is unknown only for relations that are just members of each other.
    if not document.diagnostics and all(name in arities for name in parents):
        return {relation: arity or 0 for relation, arity in arities.items()}
    return arities


def _rules(statement: Statement, scope: Scope) -> Iterator[_Placed]:
    head, errors = statement.lines[0], scope.document.diagnostics
    written = head.node.children[0]
    left, read, sound = None, False, False
    guard = scope.guard(head) if head.node.guard else None
    for argument in written.children:
        if argument.kind == "COMPUTED":
            message = "An expression cannot stand on the left side. Test it after when."
            scope.error(head.span(argument), message)
            scope.document.incomplete.add(statement.declares)
            return
    for index, (line, node) in enumerate(statement.parts()):
        text = written.text, node.text
        rule = None if guard else _BUILT.get(text)
        if rule is None or not scope.means_the_same((rule.left, *rule.right)):
            before = len(errors) + scope.stand_ins
            if not read:
                left, read = scope.nonterminal(head, written), True
                sound = len(errors) + scope.stand_ins == before
            right, weight, marks = _right_side(line, node, scope)
            if left is None:
                scope.document.incomplete.add(statement.declares)
                scope.document.mentioned.update(call.relation for call in nonterminals(right))
                continue
            rule = Rule(left, right, weight, False, guard, marks)
            if sound and len(errors) + scope.stand_ins == before and rule.is_plain:
                if len(_BUILT) >= _MAX_BUILT:
                    _BUILT.clear()
                _BUILT[text] = rule
        first, start = (line, node.start) if index else (head, written.start)
        span = Span(line.file, first.number, start + 1, line.number, node.end + 1)
        yield rule, span, Origin(statement, line, node)


def _right_side(
    line: Line, node: Node, scope: Scope
) -> tuple[tuple[Item, ...], float | None, frozenset[str]]:
    if node.children[-1].kind != "marks":
        return scope.items(line, node.children), None, _NO_MARKS
    *nodes, brackets = node.children
    first = brackets.children[0]
    weight = float(first.text) if first.kind == "WEIGHT" else None
    if weight and not math.isfinite(weight * 1e9):
        scope.error(line.span(first), "This weight is too large.")
        weight = None
    marks = frozenset(each.text for each in brackets.children if each.kind == "MARK")
    return scope.items(line, nodes), weight, marks


def _check_marks(rules: Sequence[Rule], spans: Sequence[Span], document: Document) -> None:
    seen = set(document.incomplete)
    for rule, span in zip(rules, spans, strict=True):
        if INSTEAD in rule.marks and rule.left.relation not in seen:
            message = f"[instead] replaces an earlier rule, but {rule.left.relation} has none."
            document.error(span, message)
        seen.add(rule.left.relation)


def _members(statement: Statement, scope: Scope) -> Iterator[_Placed]:
    arity = scope.arities[statement.declares]
    left = untyped(statement.declares, arity or 0)
    members = list(statement.parts())
    if not members and not statement.broken:
        line = statement.lines[0]
        scope.error(line.span(line.node), f"The relation {statement.declares} has no members.")
    for line, node in members:
        if member := scope.relation(line, node, arity):
            rule = Rule(left, (replace(left, relation=member),), is_member=True)
            yield rule, line.span(node), Origin(statement, line, node)
        else:
            scope.document.incomplete.add(statement.declares)
