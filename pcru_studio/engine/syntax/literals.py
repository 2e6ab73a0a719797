"""Lexemes to values and text."""

from collections.abc import Iterator

import regex

from pcru_studio.engine.grammar import values
from pcru_studio.engine.grammar.terms import NO_SPACE
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.syntax import lexemes as lex
from pcru_studio.engine.syntax.parser import Node

_ESCAPES = {r"\"": '"', "\\\\": "\\", r"\n": "\n", r"\b": NO_SPACE, "{{": "{"}
_SPECIAL = {
    gap: regex.compile(rf"\\.|\{{\{{|\{{({name})\}}|\{{")
    for gap, name in (("VARIABLE", lex.CAPITALISED), ("FIELD", lex.FIELD))
}
_GAP = regex.compile(rf"\{{({lex.FIELD})\}}")


class LiteralError(Exception):
    """Part of a line that parses but means nothing."""

    def __init__(self, node: Node, message: str, *better: str) -> None:
        self.node, self.message, self.better = node, message, better


def pieces(node: Node, gap: str = "VARIABLE") -> Iterator[str | Node]:
    """The fixed text and the gaps of a word or a string. In the `input` line, a gap is a FIELD."""
    quoted = node.kind == "STRING"
    position, end = (1, len(node.text) - 1) if quoted else (0, len(node.text))
    fixed = ""
    for found in (_SPECIAL[gap] if quoted else _GAP).finditer(node.text, position, end):
        fixed += node.text[position : found.start()]
        position = found.end()
        here = Node(gap, found[1], node.start + found.start(), node.start + found.end())
        if found[1]:
            yield from [fixed] if fixed else []
            yield here._replace(start=here.start + 1, end=here.end - 1)
            fixed = ""
        elif found[0] in _ESCAPES:
            fixed += _ESCAPES[found[0]]
        elif found[0] == "{":
            raise LiteralError(
                here, "Braces hold a variable, as in {Text}. For a brace, write {{.", "{{"
            )
        else:
            escapes = r"\", \\, \n, \b and {{"
            raise LiteralError(here, f"{found[0]} is no escape. The escapes are {escapes}.")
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
        if isinstance(piece, Node):
            raise LiteralError(
                piece, "A variable cannot stand in this string. For a brace, write {{."
            )
        if r"\b" in node.text.replace("\\\\", ""):
            raise LiteralError(
                node, r"\b joins words, and cannot stand in a value. For a \, write \\."
            )
        text += piece
    return values.string(text)
