"""The lines that start with a keyword, but for `let` and `say`, to syntax trees.

type:          "type" TYPE "=" members? exceptions?
more_type:     "|" members exceptions?
members:       member ("|" member)*
exceptions:    "except" member (("|" | ",") member)*
relation:      "relation" RELATION "=" (RELATION ("|" RELATION)*)?
more_relation: ("|" RELATION)+
input:         "input" NAME (ARROW part+)?
more_input:    ARROW part+
part:          template | each | WORD | STRING
each:          "each" FIELD separator? "(" part+ ")"
separator:     "split" STRING
template:      RELATION ("(" (source ("," source)*)? ")")?
source:        NUMBER | FIELD | STRING | COMPUTED | difference
difference:    FIELD "-" FIELD
"""

from collections.abc import Callable, Mapping

from . import lexemes as lex
from .cursor import Cursor, LexemeChoice
from .names import CAPITALISED, CONSTANT, FIELD, RELATION
from .nodes import TOO_NESTED, MistakeError, Node
from .rule_parser import form

_MAX_EACH = 480  # inside one another; the tree must stay shallow enough for Python to handle

_TYPE, _RELATION, _FIELD = (
    LexemeChoice(TYPE=CAPITALISED),
    LexemeChoice(RELATION=RELATION),
    LexemeChoice(FIELD=FIELD),
)
_NAME, _LOCALE = LexemeChoice(NAME=r"\w+"), LexemeChoice(LOCALE=r"[\w-]+")
_STRING, _NUMBER = LexemeChoice(STRING=lex.STRING), LexemeChoice(NUMBER=lex.NUMBER)
_EXCEPT = LexemeChoice(EXCEPT=r"except(?![\w-])")
_MEMBER = LexemeChoice(
    RANGE=rf"{lex.NUMBER}\s*\.\.\s*(?:{lex.NUMBER})?|\.\.\s*{lex.NUMBER}",
    NUMBER=lex.NUMBER,
    CONSTANT=CONSTANT,
    STRING=lex.STRING,
    TYPE=CAPITALISED,
)
_PART = LexemeChoice(RELATION=RELATION, EACH=lex.EACH, WORD=lex.WORD, STRING=lex.STRING)
_SOURCE = LexemeChoice(NUMBER=lex.NUMBER, FIELD=FIELD, STRING=lex.STRING, COMPUTED=lex.PLACEHOLDER)


def _type(cursor: Cursor) -> list[Node]:
    name = cursor.take(_TYPE)
    cursor.take_mark("=")
    if exceptions := _exceptions(cursor):
        return [name, *exceptions]
    first = cursor.accept(_MEMBER)
    return [name, *_members(cursor, first)] if first else [name]


def _more_type(cursor: Cursor) -> list[Node]:
    cursor.take_mark("|")
    return _members(cursor, cursor.take(_MEMBER))


def _members(cursor: Cursor, first: Node) -> list[Node]:
    members = cursor.phrase("members", first.start, [first, *_after(cursor, _MEMBER, "|")])
    return [members, *_exceptions(cursor)]


def _exceptions(cursor: Cursor) -> list[Node]:
    if not (keyword := cursor.accept(_EXCEPT)):
        return []
    members = [cursor.take(_MEMBER), *_after(cursor, _MEMBER, "|", ",")]
    return [cursor.phrase("exceptions", keyword.start, members)]


def _after(cursor: Cursor, choice: LexemeChoice, *marks: str) -> list[Node]:
    """Any number of lexemes, each after one of some marks."""
    found = []
    while any(map(cursor.accept_mark, marks)):
        found.append(cursor.take(choice))
    return found


def _relation(cursor: Cursor) -> list[Node]:
    name = cursor.take(_RELATION)
    cursor.take_mark("=")
    first = cursor.accept(_RELATION)
    return [name, first, *_after(cursor, _RELATION, "|")] if first else [name]


def _more_relation(cursor: Cursor) -> list[Node]:
    cursor.take_mark("|")
    return [cursor.take(_RELATION), *_after(cursor, _RELATION, "|")]


def _output(cursor: Cursor) -> list[Node]:
    options = [cursor.take(_NAME)]
    while option := cursor.take(_NAME) if cursor.accept_mark(",") else cursor.accept(_NAME):
        options.append(option)
    return options


def _table(cursor: Cursor) -> list[Node]:
    name = cursor.take(_NAME)
    cursor.take_mark("=")
    return [name, cursor.take(_STRING)]


def _input(cursor: Cursor) -> list[Node]:
    reader = cursor.take(_NAME)
    return [reader, *_parts(cursor)] if cursor.accept_arrow() else [reader]


def _more_input(cursor: Cursor) -> list[Node]:
    if not cursor.accept_arrow():
        raise cursor.unexpected()
    return _parts(cursor)


def _parts(cursor: Cursor) -> list[Node]:
    parts: list[Node] = []
    unclosed: list[tuple[int, list[Node], list[Node]]] = []  # start, heading, the parts before
    deepest = 0
    while True:
        if part := cursor.accept(_PART):
            if part.kind == "EACH":
                unclosed.append((part.start, _each_heading(cursor), parts))
                parts, deepest = [], max(deepest, len(unclosed))
            else:
                parts.append(_template(cursor, part) if part.kind == "RELATION" else part)
        elif not parts:
            raise cursor.unexpected()
        elif unclosed:
            cursor.take_mark(")")
            start, heading, before = unclosed.pop()
            before.append(cursor.phrase("each", start, heading + parts))
            parts = before
        else:
            if deepest > _MAX_EACH:
                cursor.defer(MistakeError(0, len(cursor.line), TOO_NESTED))
            return parts


def _each_heading(cursor: Cursor) -> list[Node]:
    heading, start = [cursor.take(_FIELD)], cursor.next_start()
    if cursor.accept_mark("split"):
        heading.append(cursor.phrase("separator", start, [cursor.take(_STRING)]))
    cursor.take_mark("(")
    return heading


def _template(cursor: Cursor, name: Node) -> Node:
    parts = [name]
    if cursor.accept_mark("(") and not cursor.accept_mark(")"):
        parts.append(_source(cursor))
        while not cursor.accept_mark(")"):
            cursor.take_mark(",")
            parts.append(_source(cursor))
    return cursor.phrase("template", name.start, parts)


def _source(cursor: Cursor) -> Node:
    source = cursor.take(_SOURCE)
    if source.kind == "FIELD" and cursor.accept_mark("-"):
        return cursor.phrase("difference", source.start, [source, cursor.take(_FIELD)])
    return source


DIRECTIVES: Mapping[str, Callable[[Cursor], list[Node]]] = {
    "type": _type,
    "more_type": _more_type,
    "relation": _relation,
    "more_relation": _more_relation,
    "input": _input,
    "more_input": _more_input,
    "start": form,
    "output": _output,
    "table": _table,
    "include": lambda cursor: [cursor.take(_STRING)],
    "version": lambda cursor: [cursor.take(_NUMBER)],
    "language": lambda cursor: [cursor.take(_LOCALE)],
}
"""For each kind of line, what reads all that follows its keyword."""
