"""Reading values and text from lexemes, with their escapes and placeholders."""

from collections.abc import Iterator

import regex

from pcru_studio.engine.grammar import values
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.terms import NO_SPACE
from pcru_studio.engine.grammar.values import Value
from . import braces
from .nodes import Node

_ESCAPES = {r"\"": '"', "\\\\": "\\", r"\n": "\n", r"\b": NO_SPACE, "{{": "{"}
_JOIN_IN_VALUE = r"\b joins words, and cannot stand in a value. For a \, write \\."
_ESCAPE = regex.compile(r"\\u[0-9a-fA-F]{4}|\\.|\{\{")


class LiteralError(Exception):
    """Part of a line parses but is invalid. `better` holds possible replacements."""

    def __init__(self, node: Node, message: str, *better: str) -> None:
        self.node, self.message, self.better = node, message, better


def pieces(node: Node) -> Iterator[str | Placeholder[Node]]:
    """The fixed text of a word or a string, and the syntax tree of each of its placeholders."""
    quoted = node.kind == "STRING"
    position, end = (1, len(node.text) - 1) if quoted else (0, len(node.text))
    fixed, placeholders = "", iter(node.children)
    for start, stop, kind in braces.specials_of(node.text[:end]):
        fixed += node.text[position:start]
        position = stop
        if kind == "placeholder":
            yield from [fixed] if fixed else []
            parsed = next(placeholders, None)
            yield Placeholder(parsed.children[0] if parsed else _part(node, start, stop))
            fixed = ""
        elif kind == "stray_brace":
            message = braces.STRAY_BRACE + " For a brace, write {{."
            raise LiteralError(_part(node, start, stop), message, "{{")
        else:
            fixed += _unescaped(_part(node, start, stop))
    if fixed := fixed + node.text[position:end]:
        yield fixed


def _part(node: Node, start: int, stop: int) -> Node:
    return Node("", node.text[start:stop], node.start + start, node.start + stop)


def inner_string(node: Node) -> Value:
    """A string inside an expression, where a brace is only a brace."""
    text = node.text[2:-2] if node.text.startswith("\\") else node.text[1:-1]
    if "\\" in text or "{" in text:
        text = _ESCAPE.sub(lambda found: _unescaped(node._replace(text=found[0])), text)
    if NO_SPACE in text:
        raise LiteralError(node, _JOIN_IN_VALUE)
    return values.string(text)


def _unescaped(escape: Node) -> str:
    if escape.text in _ESCAPES:
        return _ESCAPES[escape.text]
    # Half of a surrogate pair is no character, and a file could not hold it.
    if len(escape.text) > 2 and (code := int(escape.text[2:], 16)) and not 0xD800 <= code <= 0xDFFF:
        return chr(code)
    escapes = r"\", \\, \n, \b, {{ and a character's code, such as \u202f"
    raise LiteralError(escape, f"{escape.text} is no escape. The escapes are {escapes}.")


def value(node: Node) -> Value:
    """The value of a constant, a number or a string."""
    if node.kind == "CONSTANT":
        return values.constant(node.text)
    if node.kind == "NUMBER":
        if number := values.number(node.text):
            return number
        raise LiteralError(node, "This number is over the limit of 100 digits.")
    text = ""
    for piece in pieces(node):
        if isinstance(piece, Placeholder):
            raise LiteralError(
                piece.content, "A placeholder cannot stand in this string. For a brace, write {{."
            )
        if r"\b" in node.text.replace("\\\\", ""):
            raise LiteralError(node, _JOIN_IN_VALUE)
        text += piece
    return values.string(text)
