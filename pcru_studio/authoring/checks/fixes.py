"""The edits that the checks offer."""

from collections.abc import Iterable

from pcru_studio.engine.errors import Edit, Fix, Span
from pcru_studio.engine.grammar.expression import Expression
from pcru_studio.engine.grammar.terms import write_term
from pcru_studio.engine.syntax.repairs import STUB
from pcru_studio.engine.syntax.statements import Line, Origin, Statement


def remove_rule(origin: Origin) -> Fix:
    """Take one alternative out of its statement, with the bar beside it."""
    statement, line, node = origin
    parts = list(statement.parts())
    at = next(at for at, part in enumerate(parts) if part[0] is line and part[1] is node)
    own = line.span(node)
    if len(parts) == 1:
        return remove_statements("Remove the rule", [statement])
    if at and parts[at - 1][0] is line:
        gone = Span(own.file, own.line, parts[at - 1][1].end + 1, own.line, own.end_column)
    elif at + 1 < len(parts) and (parts[at + 1][0] is line or not at):
        following = parts[at + 1][0].span(parts[at + 1][1])
        gone = Span(own.file, own.line, own.column, following.line, following.column)
    else:
        gone = _whole(line)
    return Fix("Remove the rule", (Edit(gone, ""),))


def remove_statements(title: str, statements: Iterable[Statement]) -> Fix:
    lines = {_whole(line): None for statement in statements for line in statement.lines}
    return Fix(title, tuple(Edit(span, "") for span in lines))


def add_rule(after: Statement, left: str, source: str) -> Fix:
    """A rule whose words are still to be written, under a statement in a file's text."""
    line = after.lines[-1]
    end = len(source.split("\n", line.number)[line.number - 1])
    name = write_term(after.declares, ())
    return Fix(f"Add a rule for {name}", (insert(line, end, f"\n{left} -> {STUB}"),))


def add_says(statement: Statement, field: Expression) -> tuple[Fix, ...]:
    head = statement.lines[0]
    if len(list(statement.parts())) > 1:
        return ()  # it would hold for the other alternatives too
    says = next((clause for clause in head.node.guard if clause.kind == "says"), None)
    end, text = (says.end, f", {field}") if says else (head.node.children[0].end, f" says {field}")
    return (Fix(f"Write says {field}", (insert(head, end, text),)),)


def set_weight(origin: Origin, weight: float) -> Fix:
    _, line, node = origin
    if (last := node.children[-1]).kind != "marks":
        edit = insert(line, node.end, f" [{weight:g}]")
    elif (first := last.children[0]).kind == "WEIGHT":
        edit = Edit(line.span(first), f"{weight:g}")
    else:
        edit = insert(line, first.start, f"{weight:g}, ")
    return Fix(f"Give the rule the weight {weight:g}", (edit,))


def insert(line: Line, offset: int, text: str) -> Edit:
    return Edit(Span(line.file, line.number, offset + 1, line.number, offset + 1), text)


def _whole(line: Line) -> Span:
    return Span(line.file, line.number, 1, line.number + 1, 1)
