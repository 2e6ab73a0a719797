"""The lexemes of an expression. `first` and the like are keywords only where no field can be."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import regex

from .braces import INNER_STRING
from .names import CAPITAL

LexemeKind = Literal[
    "comment", "keyword", "nonterminal", "type", "variable", "constant", "number", "string",
    "word", "terminal_relation", "field", "weight", "mark", "brace", "function", "operator",
]  # fmt: skip

REPEATS = ("each", "list", "rest")
GUARDS = ("when", "says", "otherwise")
LIST_CLAUSES = ("where", "by", "first")
INFIXES = ("and", "or", "not", "in", *LIST_CLAUSES)

_TOKEN = regex.compile(
    rf"""(?x) (?<string> {INNER_STRING} | \\?".* )
    | (?<number> \d+ (?:\.\d+)? (?:[eE][-+]?\d{{1,3}})? (?!\w) %? )
    | (?<field> `[^`]+` | \w+ )
    | (?<operator> [<>=!]= | <> | && | \|\| | \S )"""
)
_CAPITAL = regex.compile(CAPITAL)
_NOT_IN = "not", "in"
_CALL = regex.compile(r"\s*\(")


class Lexeme(NamedTuple):
    start: int
    end: int
    kind: LexemeKind


def scan_expression(
    line: str, start: int, end: int, keywords: tuple[str, ...] = ()
) -> Iterator[Lexeme]:
    """The lexemes of a stretch. `keywords` may open it, or follow an operand."""
    previous, after_operand = "", False
    for found in _TOKEN.finditer(line, start, end):
        text = found[0]
        kind: LexemeKind = "operator"
        if found["string"] or found["number"]:
            kind = "string" if found["string"] else "number"
        elif found["field"] and previous == ".":
            kind = "field"
        elif found["field"]:
            between = after_operand or previous in ("", "otherwise")
            infix = (
                text in INFIXES if after_operand else text == "not" or (previous, text) == _NOT_IN
            )
            if infix or (between and text in keywords):
                kind = "keyword"
            elif _CALL.match(line, found.end(), end):
                kind = "function"
            elif text in ("true", "false"):
                kind = "number"
            else:
                kind = "variable" if _CAPITAL.match(text) else "field"
        yield Lexeme(*found.span(), kind)
        previous = text if kind in ("keyword", "operator") else "an operand"
        after_operand = previous in ("an operand", ")", "]")
