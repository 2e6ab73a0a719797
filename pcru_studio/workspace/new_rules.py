"""Placing a new rule in the editor's text."""

from pcru_studio.engine.errors import Edit, Fix, InputError, Span
from pcru_studio.engine.syntax.statements import parse_file
from .session import Session


def left_sides(session: Session) -> list[str]:
    rules = session.grammar.rules if session.grammar else ()
    return list(dict.fromkeys(rule.left for rule in rules))


def add_rule_fix(session: Session, left: str, right: str) -> Fix:
    """The edit that adds a rule after its relation's last, or at the end. Raises `InputError`."""
    rule = f"{left.strip()} -> {right.strip()}"
    parsed = parse_file("", rule)
    if parsed.diagnostics:
        raise InputError(parsed.diagnostics[0].message)
    name, rules = parsed.statements[0].declares, session.grammar.rules if session.grammar else ()
    own = [each.text for each in rules if each.name == name]
    last = session.place_of(own[-1]) if own else None
    file = last.file if last else session.files.document.name
    lines = session.files.texts[file].rstrip("\n").split("\n")
    line = last.end_line if last else len(lines)
    column = len(lines[line - 1]) + 1
    return Fix(f"Add {rule}", (Edit(Span(file, line, column, line, column), f"\n{rule}"),))
