"""Reading values and text from lexemes, with their escapes and placeholders."""

from collections.abc import Iterator

from pcru_studio.engine.grammar import values
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.terms import NO_SPACE
from pcru_studio.engine.grammar.values import Value
from . import placeholders
from .parser import Node
from .placeholders import Content

_ESCAPES = {r"\"": '"', "\\\\": "\\", r"\n": "\n", r"\b": NO_SPACE, "{{": "{"}


class LiteralError(Exception):
    """Part of a line parses but is invalid. `better` holds possible replacements."""

    def __init__(self, node: Node, message: str, *better: str) -> None:
        self.node, self.message, self.better = node, message, better


def pieces(node: Node, content: Content = "variable") -> Iterator[str | Placeholder[Node]]:
    """The fixed text of a word or a string, and its placeholders."""
    quoted = node.kind == "STRING"
    position, end = (1, len(node.text) - 1) if quoted else (0, len(node.text))
    fixed = ""

    def part(first: int, last: int) -> Node:
        return Node(content.upper(), node.text[first:last], node.start + first, node.start + last)

    for start, stop, kind in placeholders.specials(node.text, 0, end, content):
        fixed += node.text[position:start]
        position, here = stop, part(start, stop)
        if kind == "placeholder":
            yield from [fixed] if fixed else []
            found = placeholders.parse(node.text, start, stop)
            yield found.holding(part(*found.content))
            fixed = ""
        elif kind == "stray_brace":
            raise LiteralError(here, placeholders.STRAY_BRACE + " For a brace, write {{.", "{{")
        elif here.text in _ESCAPES:
            fixed += _ESCAPES[here.text]
        else:
            escapes = r"\", \\, \n, \b and {{"
            raise LiteralError(here, f"{here.text} is no escape. The escapes are {escapes}.")
    if fixed := fixed + node.text[position:end]:
        yield fixed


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
                piece.content, "A variable cannot stand in this string. For a brace, write {{."
            )
        if r"\b" in node.text.replace("\\\\", ""):
            raise LiteralError(
                node, r"\b joins words, and cannot stand in a value. For a \, write \\."
            )
        text += piece
    return values.string(text)
