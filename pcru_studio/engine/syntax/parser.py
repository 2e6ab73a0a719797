"""One line of a grammar to its syntax tree. Lines stand alone, so each is cached by its text."""

from functools import cache, lru_cache

import regex
from lark import Lark, Token, Tree, UnexpectedInput

from pcru_studio.engine.grammar.terms import MARKS
from . import braces
from . import lexemes as lex
from .expression_parser import parse_expression, parse_fields, parse_guard, parse_heading
from .mistakes import explain
from .names import CAPITAL, CAPITALISED, CONSTANT, FIELD, RELATION
from .nodes import Mistake, MistakeError, Node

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
language: "language" LOCALE
table: "table" NAME "=" STRING
form: _item+

alternative: _item+ marks?
marks: "[" (WEIGHT | MARK) ("," MARK)* "]"
_item: nonterminal | terminal_relation | WORD | STRING | REPEAT
nonterminal: RELATION ("(" _arguments? ")")?
terminal_relation: OPENING _arguments? ")"
_arguments: _argument ("," _argument)*
_argument: VARIABLE | CONSTANT | NUMBER | STRING | COMPUTED

members: _member ("|" _member)*
exceptions: _EXCEPT _member (("|" | ",") _member)*
_member: TYPE | CONSTANT | NUMBER | STRING | RANGE

_part: template | each | WORD | STRING
each: _EACH FIELD separator? "(" _part+ ")"
separator: "split" STRING
template: RELATION ("(" (_source ("," _source)*)? ")")?
_source: FIELD | NUMBER | STRING | COMPUTED | difference
difference: FIELD "-" FIELD

_ARROW: /{lex.ARROW}/
_EXCEPT.2: /except(?![\w-])/
_EACH.2: /{lex.EACH}/
REPEAT: /{lex.REPEAT}/
COMPUTED: /{lex.PLACEHOLDER}/
LOCALE: /[\w-]+/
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
MARK: /{"|".join(MARKS)}/
NAME: /\w+/
FIELD: /{FIELD}/
%ignore /\s+/
%ignore /#.*/
"""
_CONTINUATIONS = ("more_rule", "more_type", "more_relation", "more_input")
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
        return Mistake(0, len(line), "This line is nested too deeply.")


@cache
def _parser() -> Lark:
    keywords = (keyword for keyword in lex.KEYWORDS if keyword not in ("let", "say"))
    starts = ["rule", "form", *keywords, *_CONTINUATIONS]
    return Lark(_GRAMMAR, parser="lalr", start=starts, regex=True, propagate_positions=True)


def _parse(line: str, shown: str, kind: str) -> Node:
    """Parse `shown`, which is the line with spaces for the parts that are parsed apart."""
    own = kind.removeprefix("more_")
    has_braces = "{" in shown and own in lex.HAVE_BRACES
    try:
        tree = _parser().parse(braces.masked(shown, own) if has_braces else shown, start=kind)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        at_end = token is not None and token.type == "$END"
        raise MistakeError(*explain(shown, kind, None if at_end else error.pos_in_stream)) from None
    return _node(tree, line, has_braces)


def _node(tree: Tree[Token] | Token, line: str, has_braces: bool) -> Node:
    if isinstance(tree, Token):
        start, end = tree.start_pos or 0, tree.end_pos or 0
        node = Node(tree.type, line[start:end], start, end)
        return _with_braces(node, line) if has_braces and "{" in node.text else node
    start, end = tree.meta.start_pos, tree.meta.end_pos
    children = tuple(_node(child, line, has_braces) for child in tree.children)
    return Node(str(tree.data), line[start:end], start, end, children)


def _with_braces(node: Node, line: str) -> Node:
    """A lexeme with the syntax trees of its braces as its children."""
    if node.kind == "REPEAT":
        return _repeat(node, line)
    if node.kind not in ("WORD", "STRING", "COMPUTED"):
        return node
    children = (
        Node(
            "placeholder",
            line[start:end],
            start,
            end,
            (parse_expression(line, start + 1, end - 1),),
        )
        for start, end, kind in braces.specials(line, node.start, node.end)
        if kind == "placeholder"
    )
    return node._replace(children=tuple(children))


def _repeat(node: Node, line: str) -> Node:
    body = braces.heading_end(line, node.start)
    heading = parse_heading(line, node.start + 1, body - 1)
    if not line[body : node.end - 1].strip():
        message = "Say what is repeated after the colon, as in {each notes: {item} .}"
        raise MistakeError(node.start, node.end, message)
    right = _parse(line, " " * body + line[body : node.end - 1], "form")
    return node._replace(kind="repeat", children=(*heading, right))


def _guarded(line: str, start: int, end: int) -> Node:
    guard = parse_guard(line, start, end)
    rule = _parse(line, line[:start] + " " * (end - start) + line[end:], "rule")
    end = max(end, rule.end)
    return rule._replace(text=line[rule.start : end], end=end, guard=guard)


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
