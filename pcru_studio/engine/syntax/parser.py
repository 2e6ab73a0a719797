"""One line of a grammar to its syntax tree. Lines stand alone, so each is cached by its text."""

from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from . import lexemes as lex
from .mistakes import Mistake, explain
from .names import CAPITALISED, CONSTANT, FIELD, RELATION

_GRAMMAR = rf"""
rule: nonterminal (_ARROW alternative ("|" alternative)*)?
more_rule: (_ARROW | "|") alternative ("|" alternative)*
type: "type" TYPE "=" members? exceptions?
more_type: "|" members exceptions?
relation: "relation" RELATION "=" (RELATION ("|" RELATION)*)?
more_relation: ("|" RELATION)+
start: "start" _item+
input: "input" NAME (_ARROW _part+)?
more_input: _ARROW _part+
include: "include" STRING
output: "output" NAME (","? NAME)*
version: "version" NUMBER
form: _item+

alternative: _item+ ("[" WEIGHT "]")?
_item: nonterminal | terminal_relation | WORD | STRING
nonterminal: RELATION ("(" _arguments? ")")?
terminal_relation: OPENING _arguments? ")"
_arguments: _argument ("," _argument)*
_argument: VARIABLE | CONSTANT | NUMBER | STRING

members: _member ("|" _member)*
exceptions: _EXCEPT _member (("|" | ",") _member)*
_member: TYPE | CONSTANT | NUMBER | STRING | RANGE

_part: template | each | INPUT_WORD | STRING
each: _EACH FIELD separator? "(" _part+ ")"
separator: "split" STRING
template: RELATION ("(" (_source ("," _source)*)? ")")?
_source: FIELD | NUMBER | STRING | difference
difference: FIELD "-" FIELD

_ARROW: /{lex.ARROW}/
_EXCEPT.2: /except(?![\w-])/
_EACH.2: /{lex.EACH}/
INPUT_WORD: /{lex.INPUT_WORD}/
RELATION.2: /{RELATION}/
OPENING.1: /{lex.TERMINAL_RELATION}/
WORD: /{lex.WORD}/
STRING: /{lex.STRING}/
TYPE: /{CAPITALISED}/
VARIABLE: /(?:{CAPITALISED})/
RANGE.2: /{lex.NUMBER}\s*\.\.\s*(?:{lex.NUMBER})?|\.\.\s*{lex.NUMBER}/
NUMBER.1: /{lex.NUMBER}/
CONSTANT: /{CONSTANT}/
WEIGHT: /(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/
NAME: /\w+/
FIELD: /{FIELD}/
%ignore /\s+/
%ignore /#.*/
"""
_CONTINUATIONS = ("more_rule", "more_type", "more_relation", "more_input")


class Node(NamedTuple):
    """A lexeme (its kind in capitals) or a phrase, with its offsets in the line."""

    kind: str
    text: str
    start: int
    end: int
    children: tuple["Node", ...] = ()


@lru_cache(maxsize=1 << 16)
def parse_line(line: str, kind: str) -> Node | Mistake:
    """Parse a line as `kind`: a keyword, "rule", "form", or "more_" and the kind above it."""
    try:
        return _node(_parser().parse(line, start=kind), line)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        at_end = token is not None and token.type == "$END"
        return explain(line, kind, None if at_end else error.pos_in_stream)
    except RecursionError:
        return Mistake(0, len(line), "This line is nested too deeply.")


@cache
def _parser() -> Lark:
    starts = ["rule", "form", *lex.KEYWORDS, *_CONTINUATIONS]
    return Lark(_GRAMMAR, parser="lalr", start=starts, regex=True, propagate_positions=True)


def _node(tree: Tree[Token] | Token, line: str) -> Node:
    if isinstance(tree, Token):
        return Node(tree.type, str(tree), tree.start_pos or 0, tree.end_pos or 0)
    start, end = tree.meta.start_pos, tree.meta.end_pos
    children = tuple(_node(child, line) for child in tree.children)
    return Node(str(tree.data), line[start:end], start, end, children)
