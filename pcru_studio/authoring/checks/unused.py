"""The check for a `let` or a table that nothing uses."""

from collections.abc import Iterable, Iterator

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.input_line import fields_in
from pcru_studio.engine.graph import reachable
from pcru_studio.engine.records.fields import field_key, key_of
from .context import CheckContext
from .fixes import remove_statements

_Name = tuple[str, str]  # "let" or "table", and the key


def find_unused(context: CheckContext) -> Iterator[Diagnostic]:
    grammar, line = context.grammar, context.grammar.input
    if not (grammar.lets or grammar.tables):
        return
    below = {("let", key): list(_names([let.expression])) for key, let in grammar.lets.items()}
    computed = [each for rule in grammar.rules for each in rule.computed]
    computed += (each for each, _ in (line.computed if line else ()))
    tops = [*_names([*grammar.say.values(), *(each.expression for each in computed)])]
    tops += (("let", key_of(field)) for field in fields_in(line.items if line else ()))
    used = set(reachable(tops, lambda name: below.get(name, ())))
    by_lets = {name for names in below.values() for name in names}
    for statement in context.document.of_kind("let", "table"):
        first, kind = statement.lines[0], statement.kind
        node = first.node.children[0]
        if (name := (kind, field_key(node.text) if kind == "let" else node.text)) in used:
            continue
        if name in by_lets:  # so removing it alone would change their meaning
            message = f"The {kind} {node.text} is used only by a let that nothing uses."
            yield Diagnostic("warning", first.span(node), message)
        else:
            fix = remove_statements(f"Remove the {kind} {node.text}", [statement])
            message = f"Nothing uses the {kind} {node.text}."
            yield Diagnostic("warning", first.span(node), message, (fix,))


def _names(expressions: Iterable[ex.Expression]) -> Iterator[_Name]:
    for part in (part for expression in expressions for part in expression.walk()):
        if isinstance(part, ex.Lookup):
            yield "table", part.table
        elif isinstance(part, ex.FieldName) and not part.stored:
            yield "let", key_of(part)
        elif isinstance(part, ex.Member) and not (part.field.stored or type(part.of) is ex.Lookup):
            yield "let", key_of(part.field)
