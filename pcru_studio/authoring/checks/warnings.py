"""Running the checks that warn, on as much of a grammar as its errors leave."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import nonterminals
from pcru_studio.engine.loading import load_file, load_text
from pcru_studio.engine.syntax.statements import Document
from .conditions.examples import ExampleSearch
from .context import CheckContext
from .dead_ends import DeadEnds
from .duplicates import find_duplicates
from .empty_items import find_empty_items
from .field_uses import FieldUses
from .gaps import find_gaps
from .growth import find_endless_growth
from .idle_conditions import IdleConditions
from .inputs_without_text import find_inputs_without_text
from .mixed_kinds import find_mixed_kinds
from .open_types import find_open_types
from .partly_said import find_partly_said
from .review_notes import find_review_notes
from .say_rules import SayRules
from .stubs import find_stubs
from .unquoted import find_unquoted
from .unreachable import find_unreachable
from .unsayable import find_unsayable
from .unused import find_unused


def find_warnings(
    grammar: Grammar, document: Document, known: Sequence[Diagnostic]
) -> list[Diagnostic]:
    """The warnings, except any on a line with a `known` problem, or that follow from one."""
    taken = {(d.span.file, line) for d in known for line in (d.span.line, d.span.end_line)}
    wrong = {(d.span.file, d.span.line) for d in known if d.severity == "error"}
    broken = [
        statement
        for statement in (document.statements if known else ())
        if statement.broken or any((line.file, line.number) in wrong for line in statement.lines)
    ]
    doubted = (
        origin.statement.declares
        for origin in (document.origins if known else ())
        if (origin.line.file, origin.line.number) in taken
    )
    # A relation is not unreachable just because the rule that uses it has an error.
    used = {
        call.relation
        for rule, origin in zip(grammar.rules, document.origins, strict=True)
        if (origin.line.file, origin.line.number) in wrong
        for call in nonterminals(rule.right)
    }
    document = replace(document, mentioned=document.mentioned | used)
    context = CheckContext(grammar, document, [*doubted, *(each.declares for each in broken)])
    found = list(find_duplicates(context))
    # A mistake in a type or a directive leaves the meaning of every rule in doubt.
    if all(statement.kind in ("rule", "relation", "output") for statement in broken):
        dead_ends = DeadEnds(context)
        found += dead_ends.diagnostics
        found += find_endless_growth(context)
        found += find_inputs_without_text(context, dead_ends)
        # An expression with an error is replaced by a stand-in, which would mislead these.
        if not wrong and not broken:
            found += find_unused(context)
            found += find_empty_items(context)
            found += _of_expressions(context, dead_ends, found) if grammar.has_expressions else ()
        if context.has_start or grammar.input or not _loses_first_rule(document):
            found += find_unreachable(context)
            found += find_open_types(context)
    found += find_stubs(context)
    found += find_review_notes(document)
    return [d for d in found if (d.span.file, d.span.line) not in taken]


def _of_expressions(
    context: CheckContext, dead_ends: DeadEnds, known: Sequence[Diagnostic]
) -> list[Diagnostic]:
    grammar = context.grammar
    search = ExampleSearch(grammar, FieldUses(grammar))
    idle = IdleConditions(context, search)
    found = [*find_unquoted(context, search), *idle.diagnostics()]
    # One mistake gives one message, so a relation that has a warning is not searched for gaps.
    lines = {(each.span.file, each.span.line) for each in found}
    heads = {each.span for each in known}
    warned = [
        index
        for index, span in enumerate(grammar.spans)
        if (span.file, span.line) in lines or context.head(index) in heads
    ]
    unsure = {*dead_ends.blamed, *(grammar.rules[index].left.relation for index in warned)}
    unsure_fields = {said.key for i in warned for said in search.use.claimed(grammar.rules[i])}
    found += find_mixed_kinds(context, search)
    found += find_gaps(context, search, unsure)
    say_rules = SayRules(context, search)
    found += say_rules.diagnostics
    found += find_partly_said(context, search)
    return [*found, *find_unsayable(context, search, say_rules.printed_twice | unsure_fields)]


def _loses_first_rule(document: Document) -> bool:
    first = next(document.of_kind("rule", "relation"), None)
    return not document.origins or document.origins[0].statement is not first


# Loading with the warnings as well as the errors.
check_file = partial(load_file, warnings=find_warnings)
check_text = partial(load_text, warnings=find_warnings)
