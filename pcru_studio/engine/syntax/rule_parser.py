"""Rules and sentential forms to syntax trees.

rule:              nonterminal (ARROW alternative ("|" alternative)*)?
more_rule:         (ARROW | "|") alternative ("|" alternative)*
form:              item+
alternative:       item+ marks?
marks:             "[" (WEIGHT | MARK) ("," MARK)* "]"
item:              nonterminal | terminal_relation | WORD | STRING | repeat
nonterminal:       RELATION ("(" arguments? ")")?
terminal_relation: OPENING arguments? ")"
arguments:         argument ("," argument)*
argument:          NUMBER | CONSTANT | VARIABLE | STRING | COMPUTED
"""

import regex

from pcru_studio.engine.grammar.terms import MARKS
from . import braces
from . import lexemes as lex
from .cursor import SPACE, Cursor, LexemeChoice
from .expression_parser import parse_heading
from .names import CAPITALISED, CONSTANT, RELATION
from .nodes import MistakeError, Node, new_node

# Nearly all of a large grammar is read by these two, so each takes the mark after its lexeme too.
_ITEM = regex.compile(
    rf"{SPACE}(?:({RELATION})(?:{SPACE}(\())?|({lex.TERMINAL_RELATION})"
    rf"|({lex.WORD})|({lex.STRING})|({lex.REPEAT})|(\|))"
).match
_NAME, _CALL, _OPENING, _WORD, _STRING, _REPEAT, _BAR = range(1, 8)

_ARGUMENTS = {
    "NUMBER": lex.NUMBER,
    "CONSTANT": CONSTANT,
    "VARIABLE": CAPITALISED,
    "STRING": lex.STRING,
    "COMPUTED": lex.PLACEHOLDER,
}
_ARGUMENT_KINDS = ("", *_ARGUMENTS)
_ARGUMENT = regex.compile(
    rf"{SPACE}(?:{'|'.join(f'({each})' for each in _ARGUMENTS.values())})(?:{SPACE}[,)])?"
).match

_LEFT = regex.compile(rf"{SPACE}({RELATION})(?:{SPACE}(\())?").match
_MARK = LexemeChoice(MARK="|".join(MARKS))
_WEIGHT = LexemeChoice(WEIGHT=r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")


def rule(cursor: Cursor) -> list[Node]:
    if not (found := _LEFT(cursor.masked)):
        raise cursor.unexpected()
    start, cursor.at = found.span(1)
    left = [cursor.lexeme("RELATION", start, cursor.at)]
    if found.lastindex == _CALL:
        cursor.at = _read_arguments(cursor, found.end(), left)
    parts = [cursor.phrase("nonterminal", start, left)]
    return parts + _alternatives(cursor) if cursor.accept_arrow() else parts


def more_rule(cursor: Cursor) -> list[Node]:
    if not (cursor.accept_mark("|") or cursor.accept_arrow()):
        raise cursor.unexpected()
    return _alternatives(cursor)


def form(cursor: Cursor) -> list[Node]:
    return _items(cursor)[0]


def _alternatives(cursor: Cursor) -> list[Node]:
    alternatives = []
    while True:
        items, after_bar = _items(cursor)
        if not after_bar and cursor.at < len(cursor.masked):
            start = cursor.next_start()
            if cursor.masked.startswith("[", start):
                items.append(_marks(cursor, start))
        alternatives.append(cursor.phrase("alternative", items[0].start, items))
        if after_bar:
            cursor.at = after_bar
        elif items[-1].kind != "marks" or not cursor.accept_mark("|"):
            return alternatives


def _items(cursor: Cursor) -> tuple[list[Node], int]:
    """One or more items and, if a | follows them, where that ends. It is left unread."""
    line, masked, at = cursor.line, cursor.masked, cursor.at
    items: list[Node] = []
    after_bar, size = 0, len(masked)
    while at < size and (found := _ITEM(masked, at)):
        group = found.lastindex or 0
        if group == _BAR:
            after_bar = found.end()
            break
        start, at = found.span(_NAME if group == _CALL else group)
        if group == _NAME:
            text = line[start:at]
            name = new_node(("RELATION", text, start, at, (), ()))
            items.append(new_node(("nonterminal", text, start, at, (name,), ())))
        elif group in (_WORD, _STRING):
            items.append(cursor.lexeme("WORD" if group == _WORD else "STRING", start, at))
        elif group == _REPEAT:
            items.append(_repeat(cursor, start, at))
        else:
            head = "RELATION" if group == _CALL else "OPENING"
            parts = [new_node((head, line[start:at], start, at, (), ()))]
            at = _read_arguments(cursor, found.end(), parts)
            kind = "nonterminal" if group == _CALL else "terminal_relation"
            items.append(new_node((kind, line[start:at], start, at, tuple(parts), ())))
    cursor.at = at
    if not items:
        raise cursor.unexpected()
    return items, after_bar


def _read_arguments(cursor: Cursor, at: int, parts: list[Node]) -> int:
    """Add the arguments that follow an opening bracket, and say where the closing one ends."""
    masked, lexeme = cursor.masked, cursor.lexeme
    while found := _ARGUMENT(masked, at):
        group = found.lastindex or 0
        start, end = found.span(group)
        parts.append(lexeme(_ARGUMENT_KINDS[group], start, end))
        if (at := found.end()) == end:
            break
        if masked[at - 1] == ")":
            return at
    cursor.at = at
    if len(parts) == 1 and cursor.accept_mark(")"):
        return cursor.at
    raise cursor.unexpected()


def _marks(cursor: Cursor, start: int) -> Node:
    cursor.at = start + 1
    marks = [cursor.accept(_WEIGHT) or cursor.take(_MARK)]
    while not cursor.accept_mark("]"):
        cursor.take_mark(",")
        marks.append(cursor.take(_MARK))
    return cursor.phrase("marks", start, marks)


def _repeat(cursor: Cursor, start: int, end: int) -> Node:
    line, parts = cursor.line, tuple[Node, ...]()
    try:
        body = braces.heading_end(line, start)
        heading = parse_heading(line, start + 1, body - 1)
        if not line[body : end - 1].strip():
            message = "Say what is repeated after the colon, as in {each notes: {item} .}"
            raise MistakeError(start, end, message)
        inner = Cursor(line, " " * body + line[body : end - 1], "form")
        items = form(inner)
        inner.finish()
        parts = (*heading, inner.phrase("form", items[0].start, items))
    except MistakeError as error:
        cursor.defer(error)
    return Node("repeat", line[start:end], start, end, parts)
