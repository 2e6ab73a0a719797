"""Statements to a grammar, with a diagnostic for everything that is wrong in them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from pcru_studio.errors import Span
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.grammar.terms import Rule, untyped
from pcru_studio.syntax.directives import Readers, read_input, read_output, read_start
from pcru_studio.syntax.items import Scope
from pcru_studio.syntax.statements import Document, Statement, relation_name
from pcru_studio.syntax.types import resolve_types


def build_grammar(document: Document, readers: Readers) -> Grammar:
    """What can be made of a document. It is sound only if `document.diagnostics` stays empty."""
    scope = Scope(resolve_types(document), _arities(document), document.error)
    placed = [
        found
        for statement in document.of_kind("rule", "relation")
        if statement.lines
        for found in (_rules if statement.kind == "rule" else _members)(statement, scope)
    ]
    rules = tuple(rule for rule, _ in placed)
    if not rules and not document.diagnostics:
        span = Span(next(iter(document.sources)), 1, 1, 1, 2)
        document.error(span, "The grammar has no rules. Start with one such as: Greeting -> hello")
    first = tuple(untyped(rule.left.relation, len(rule.left.arguments)) for rule in rules[:1])
    return Grammar(
        rules=rules,
        spans=tuple(span for _, span in placed),
        types=scope.types,
        start=read_start(document, scope) or first,
        input=read_input(document, scope, readers),
        output=read_output(document),
        sources=document.sources,
    )


def _arities(document: Document) -> dict[str, int | None]:
    """A relation has as many arguments as most of its rules give it, or as its members have."""
    votes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for statement in document.of_kind("rule"):
        for line in statement.lines[:1]:
            votes[statement.declares][len(line.node.children[0].children) - 1] += 1
    arities: dict[str, int | None] = {
        s.declares: None for s in document.of_kind("rule", "relation")
    }
    arities |= {relation: vote.most_common(1)[0][0] for relation, vote in votes.items()}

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
    return arities


def _rules(statement: Statement, scope: Scope) -> Iterator[tuple[Rule, Span]]:
    head = statement.lines[0]
    left = scope.nonterminal(head, head.node.children[0])
    for index, (line, node) in enumerate(statement.parts()):
        nodes, weight = node.children, None
        if nodes[-1].kind == "WEIGHT":
            nodes, weight = nodes[:-1], float(nodes[-1].text)
            if not math.isfinite(weight * 1e9):
                scope.error(line.span(node.children[-1]), "This weight is too large.")
        span = line.span(node)
        span = span if index else replace(span, line=head.number, column=head.node.start + 1)
        yield Rule(left, scope.items(line, nodes), weight), span


def _members(statement: Statement, scope: Scope) -> Iterator[tuple[Rule, Span]]:
    arity = scope.arities[statement.declares]
    left = untyped(statement.declares, arity or 0)
    members = list(statement.parts())
    if not members and not statement.broken:
        line = statement.lines[0]
        scope.error(line.span(line.node), f"The relation {statement.declares} has no members.")
    for line, node in members:
        member = scope.relation(line, node, arity)
        yield Rule(left, (replace(left, relation=member),), is_member=True), line.span(node)
