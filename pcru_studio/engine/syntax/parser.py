"""One line of a grammar to its syntax tree. Lines stand alone, so each is cached by its text."""

from functools import lru_cache

import regex

from . import braces, rule_parser
from . import lexemes as lex
from .cursor import Cursor
from .directive_parser import DIRECTIVES
from .expression_parser import parse_expression, parse_fields, parse_guard
from .names import CAPITAL
from .nodes import TOO_NESTED, Mistake, MistakeError, Node, new_node

_PARSERS = {
    "rule": rule_parser.rule,
    "more_rule": rule_parser.more_rule,
    "form": rule_parser.form,
    **DIRECTIVES,
}
_LET = regex.compile(rf"let\s+((?!{CAPITAL}|\d+\b)\w+)\s*=(?!=)")


@lru_cache(maxsize=1 << 16)
def parse_line(line: str, kind: str) -> Node | Mistake:
    """Parse a line as `kind`: a keyword, "rule", "form", or "more_" and the kind above it."""
    try:
        if kind in ("let", "say"):
            return _let(line) if kind == "let" else _say(line)
        if kind == "rule" and (span := braces.guard_span(line)):
            return _guarded(line, *span)
        return _parse(line, line, kind)
    except MistakeError as error:
        return error.mistake
    except RecursionError:
        return Mistake(0, len(line), TOO_NESTED)


def _parse(line: str, shown: str, kind: str) -> Node:
    cursor = Cursor(line, shown, kind)
    start = cursor.at = cursor.next_start()
    if kind in lex.KEYWORDS:
        cursor.take_mark(kind)
    children = _PARSERS[kind](cursor)
    cursor.finish()
    return cursor.phrase(kind, start, children)


def _guarded(line: str, start: int, end: int) -> Node:
    guard = parse_guard(line, start, end)
    rule = _parse(line, line[:start] + " " * (end - start) + line[end:], "rule")
    end = max(end, rule.end)
    return new_node(("rule", line[rule.start : end], rule.start, end, rule.children, guard))


def _let(line: str) -> Node:
    start, end = line.index("let"), braces.code_end(line, 0)
    if not (found := _LET.match(line, start)):
        message = "Write it like this, with a name in lower case: let margin = home - away"
        raise MistakeError(start, end, message)
    name = Node("FIELD", found[1], *found.span(1))
    return Node(
        "let", line[start:end], start, end, (name, parse_expression(line, found.end(), end))
    )


def _say(line: str) -> Node:
    start, end = line.index("say"), braces.code_end(line, 0)
    return Node("say", line[start:end], start, end, parse_fields(line, start + len("say"), end))
