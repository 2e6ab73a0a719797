"""The lexemes of a line, each with what stands around it. A line may be half typed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import regex

from pcru_studio.engine.expressions.registry import FUNCTIONS
from pcru_studio.engine.records.fields import column_key, field_key
from pcru_studio.engine.syntax import lexemes as lex
from pcru_studio.engine.syntax.expression_lexemes import GUARDS, REPEATS, Lexeme, LexemeKind

Chain = tuple[str, ...]
"""The names of `top[1].name` as written, and `[` after one that is indexed: top[, name."""

COMPUTED: Chain = ("?",)  # a value that is no part of the data

_EQUALS = ("=", "==", "!=", "<>", "≠", "in")
_INPUT_FIELD = regex.compile(r"`[^`]+`|\w+|\.")


class LinePart(NamedTuple):
    start: int
    end: int
    kind: LexemeKind
    text: str
    in_expression: bool
    lists: tuple[Chain, ...]  # those whose items it is about, the outermost first
    holder: Chain  # what stands before its dot
    compared: Chain  # what stands before its `=` or `in`
    function: str  # the one whose argument it is in
    position: int  # of that argument
    enclosed: bool  # in round or square brackets, or in a placeholder


@dataclass
class _Open:
    """A bracket that is not closed yet, or the line itself."""

    mark: str = ""
    lists: tuple[Chain, ...] = ()
    in_expression: bool = False
    function: str = ""
    position: int = 0
    compared: Chain = ()
    chain: Chain = ()  # the latest operand
    operands: int = 0  # how many it has had
    first: Chain = ()  # the first operand, which is the list if there is one
    clause: str = ""  # `where` or `by`, which are about the items of `first`
    repeats: bool = False
    indexes: bool = False
    gives: Chain = ()  # its first argument

    @property
    def around(self) -> tuple[Chain, ...]:
        return (*self.lists, self.first) if self.clause else self.lists

    def take(self, chain: Chain, *, goes_on: bool = False) -> None:
        self.chain, self.operands = chain, self.operands + (not goes_on)
        if self.operands == 1:
            self.first = chain
            self.gives = self.gives if self.position else chain


def name_key(written: str) -> str:
    """What a field or a let is matched by."""
    return column_key(written[1:-1]) if written.startswith("`") else field_key(written)


def ends_operand(part: LinePart) -> bool:
    return part.kind in ("field", "variable", "number", "string") or part.text in (")", "]")


@lru_cache(maxsize=1 << 12)
def line_parts(line: str, statement: str) -> list[LinePart]:
    statement = lex.statement_kind(line, statement)
    opened = [_Open(in_expression=statement in ("let", "say"))]
    parts: list[LinePart] = []
    for start, end, kind in _lexemes(line, statement):
        text, here = line[start:end], opened[-1]
        if kind == "mark" and not here.mark:
            opened[0] = here = _Open(repeats=here.repeats and text == "(", first=here.first)
        after_dot = kind == "field" and bool(parts) and parts[-1][2:4] == ("operator", ".")
        call = next((each for each in reversed(opened) if each.function), here)
        enclosed = any(each.mark and not each.repeats for each in opened)
        holder = here.chain if after_dot else ()
        inside = here.in_expression and kind != "comment"
        around = (here.around, holder, here.compared, call.function, call.position, enclosed)
        parts.append(LinePart(start, end, kind, text, inside, *around))
        if kind in ("field", "variable", "number", "string"):
            if here.in_expression or kind == "field":
                chain = (*holder, text) if kind in ("field", "variable") else COMPUTED
                here.take(chain, goes_on=after_dot)
        elif kind == "keyword":
            _keyword(text, here)
        elif kind in ("brace", "operator", "mark"):
            _mark(parts, opened)
    return parts


def _lexemes(line: str, statement: str) -> Iterator[Lexeme]:
    """The input line has no variables, and its `next.low` is three lexemes as it is elsewhere."""
    for lexeme in lex.scan(line, statement):
        if statement == "input" and lexeme.kind in ("field", "variable"):
            for found in _INPUT_FIELD.finditer(line, lexeme.start, lexeme.end):
                yield Lexeme(*found.span(), "operator" if found[0] == "." else "field")
        else:
            yield lexeme


def _keyword(text: str, here: _Open) -> None:
    if text != "not":
        here.compared = here.chain if text == "in" else ()
    if text in GUARDS:
        here.in_expression, here.clause, here.operands = True, "", 0
    elif text in REPEATS:
        here.repeats, here.operands = True, 0
    elif text in ("where", "by", "first"):
        here.clause = "" if text == "first" else text


def _mark(parts: list[LinePart], opened: list[_Open]) -> None:
    part, previous, here = parts[-1], parts[-2:][0], opened[-1]
    if part.text == "{":
        opened.append(_Open("{", here.around, in_expression=True))
    elif part.text == "(" and part.kind == "mark":
        # The bracket of the input line's `each` holds what is repeated.
        repeats = here.repeats and previous.kind in ("field", "string")
        lists = (*here.around, here.first) if repeats and here.mark != "{" else here.around
        opened.append(_Open("(", lists))
        here.repeats &= here.mark == "{"
    elif part.text in ("(", "[") and part.kind == "operator":
        function = previous.text if previous.kind == "function" else ""
        indexes = part.text == "[" and ends_operand(previous)
        compared = () if function or indexes else here.compared
        opened.append(
            _Open(part.text, here.around, True, function, compared=compared, indexes=indexes)
        )
    elif part.text == "}":
        braces = [at for at, each in enumerate(opened) if each.mark == "{"]
        del opened[braces[-1] if braces else len(opened) :]
    elif part.text in (")", "]") and here.mark in ("(", "["):
        _closed(opened.pop(), opened[-1])
    elif part.text == ":" and here.repeats and here.in_expression:
        lists = (*here.lists, here.gives) if here.gives else here.lists
        opened[-1] = _Open("{", lists, repeats=True)
    elif part.text == "," and here.clause != "by":
        here.position, here.operands, here.clause = here.position + 1, 0, ""
        here.compared = here.compared if here.mark == "[" else ()
    elif part.text == "=" and parts[0].text == "let" and len(parts) == 3:
        opened[-1] = _Open(in_expression=True)
    elif part.text not in (".", ","):
        here.compared = here.chain if part.text in _EQUALS else ()


def _closed(inner: _Open, outer: _Open) -> None:
    if not inner.in_expression:
        return
    if inner.indexes:
        outer.take((*outer.chain[:-1], "".join(outer.chain[-1:]) + "["), goes_on=True)
        return
    # Some functions hand on the data that they are given, as `distinct` and `either` do.
    function = FUNCTIONS.get(inner.function)
    hands_on = not function or (
        function.gives in ("list", "any") and function.parameters[0].kind in ("list", "any")
    )
    outer.take(inner.gives if hands_on and inner.gives else COMPUTED)


def value_chain(line: str) -> Chain:
    """The part of the data that a `let` line names or selects from, if any."""
    # What follows a dot is told its holder, so a dot is put after the whole expression.
    code = [part for part in line_parts(line, "let") if part.kind != "comment"]
    if len(code) < 4:
        return COMPUTED
    return line_parts(f"say ({line[code[3].start : code[-1].end]}).x", "say")[-1].holder or COMPUTED
