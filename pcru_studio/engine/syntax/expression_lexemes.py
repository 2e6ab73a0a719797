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
    rf"""(?x) (?=\S) (?: (?<string> {INNER_STRING} | \\?".* )
    | (?<number> \d+ (?:\.\d+)? (?:[eE][-+]?\d{{1,3}})? (?!\w) %? )
    | (?<function> (?: `[^`]++` | \w++ ) (?=\s*+\() )
    | (?<variable> (?={CAPITAL}) \w++ )
    | (?<field> `[^`]++` | \w++ )
    | (?<operator> [<>=!]= | <> | && | \|\| | \S ) )"""
)
_KINDS: tuple[LexemeKind, ...] = "string", "number", "function", "variable", "field", "operator"
_NAMES = "function", "variable", "field"
_NOT_IN = "not", "in"


class Lexeme(NamedTuple):
    start: int
    end: int
    kind: LexemeKind


def scan_expression(
    line: str, start: int, end: int, keywords: tuple[str, ...] = ()
) -> Iterator[Lexeme]:
    """The lexemes of a stretch. `keywords` may open it, or follow an operand."""
    return map(Lexeme._make, lexemes_of(line, start, end, keywords))


def lexemes_of(
    line: str, start: int, end: int, keywords: tuple[str, ...]
) -> Iterator[tuple[int, int, LexemeKind]]:
    """As `scan_expression`, in plain tuples."""
    previous, after_operand = "", False
    for found in _TOKEN.finditer(line, start, end):
        first, last = found.span()
        text, kind = line[first:last], _KINDS[(found.lastindex or 0) - 1]
        if kind in _NAMES and previous == ".":
            kind = "field"
        elif kind in _NAMES:
            infix = (
                text in INFIXES if after_operand else text == "not" or (previous, text) == _NOT_IN
            )
            if infix or (text in keywords and (after_operand or previous in ("", "otherwise"))):
                kind = "keyword"
            elif kind == "field" and text in ("true", "false"):
                kind = "number"
        yield first, last, kind
        previous = text if kind in ("keyword", "operator") else "an operand"
        after_operand = previous in ("an operand", ")", "]")
