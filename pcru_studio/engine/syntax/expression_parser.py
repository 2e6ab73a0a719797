"""Expressions to syntax trees. Each is cached by its text, as rules repeat the same few."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import regex

from .braces import INNER_STRING, MAX_NESTING
from .expression_lexemes import GUARDS, LIST_CLAUSES, REPEATS, lexemes_of
from .nodes import MistakeError, Node, new_node

SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "−": "-", "×": "*", "÷": "/"}
TOO_DEEP = f"This is over the limit of {MAX_NESTING} levels of nesting."

_RELATING = ("=", "!=", "<", "<=", ">", ">=", "in", "not")
_IN_SUM = frozenset("+-*/.[")
_MEANT = {"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not ", "AND": "and", "OR": "or"}
_STRING = regex.compile(INNER_STRING)


def parse_expression(line: str, start: int, end: int) -> Node:
    return _parse(_expression, line, start, end)[0]


def parse_fields(line: str, start: int, end: int) -> tuple[Node, ...]:
    """What a `say` line lists."""
    return _parse(_fields, line, start, end)


def parse_heading(line: str, start: int, end: int) -> tuple[Node, ...]:
    """The keyword of a repeat, its list and its conjunction, as far as it has those."""
    return _parse(_heading, line, start, end)


def parse_guard(line: str, start: int, end: int) -> tuple[Node, ...]:
    return _parse(_guard, line, start, end)


def _parse(
    read: Callable[[str], tuple[Node, ...]], line: str, start: int, end: int
) -> tuple[Node, ...]:
    try:
        return _moved(read(line[start:end]), start)
    except MistakeError as error:
        first, last, message, better = error.mistake
        raise MistakeError(first + start, last + start, message, better) from None


def _moved(nodes: tuple[Node, ...], by: int) -> tuple[Node, ...]:
    """Trees at a later offset. `MAX_NESTING` bounds their depth."""
    moved = []
    for kind, text, start, end, children, _ in nodes:
        children = children and _moved(children, by)
        moved.append(new_node((kind, text, start + by, end + by, children, ())))
    return tuple(moved)


@lru_cache(maxsize=1 << 12)
def _expression(text: str) -> tuple[Node, ...]:
    parser = _Parser(text)
    return (parser.finished(parser.expression()),)


def _fields(text: str) -> tuple[Node, ...]:
    parser = _Parser(text)
    fields = parser.listed(parser.operand)
    parser.finished(fields[-1])
    return tuple(fields)


def _heading(text: str) -> tuple[Node, ...]:
    parser = _Parser(text, REPEATS)
    parts = [keyword := parser.take()]
    if keyword.text != "rest":
        parts.append(parser.expression())
    if keyword.text == "list" and parser.accept(","):
        parts.append(parser.operand())
    parser.finished(parts[-1])
    return tuple(parts)


@lru_cache(maxsize=1 << 12)
def _guard(text: str) -> tuple[Node, ...]:
    parser, clauses = _Parser(text, GUARDS), list[Node]()
    while keyword := parser.accept(*GUARDS):
        if any(clause.kind == keyword.text for clause in clauses):
            raise MistakeError(keyword.start, keyword.end, f"A rule has only one {keyword.text}.")
        parts = []
        if keyword.text == "when":
            parts = [parser.expression()]
        elif keyword.text == "says":
            parts = parser.listed(parser.relating, "and")
        clauses.append(parser.node(keyword.text, parts, keyword.start))
    parser.finished(clauses[-1])
    return tuple(clauses)


class _Parser:
    def __init__(self, text: str, keywords: tuple[str, ...] = ()) -> None:
        self._line, self._end = text, len(text)
        self._tokens: list[Node] = []
        self._marks: list[str] = []  # each token in its usual spelling, or "" if it is no mark
        for first, last, kind in lexemes_of(text, 0, len(text), keywords):
            written = text[first:last]
            self._tokens.append(new_node((kind.upper(), written, first, last, (), ())))
            is_mark = kind in ("operator", "keyword")
            self._marks.append(SPELLINGS.get(written, written) if is_mark else "")
        self._marks.append("")
        self._at = self._depth = 0

    def finished(self, node: Node) -> Node:
        if self._at < len(self._tokens):
            raise self._unexpected("An operator is missing before it, or it is one too many.")
        return node

    def take(self) -> Node:
        self._at += 1
        return self._tokens[self._at - 1]

    def accept(self, *marks: str) -> Node | None:
        return self.take() if self._marks[self._at] in marks else None

    def node(self, kind: str, children: Sequence[Node], start: int | None = None) -> Node:
        start, end = children[0].start if start is None else start, self._tokens[self._at - 1].end
        return new_node((kind, self._line[start:end], start, end, tuple(children), ()))

    def listed(self, part: Callable[[], Node], *separators: str) -> list[Node]:
        parts = [part()]
        while self.accept(",", *separators):
            parts.append(part())
        return parts

    def expression(self) -> Node:
        depth = self._deeper()
        found = self._either()
        while keyword := self.accept(*LIST_CLAUSES):
            self._deeper()
            parts = [self._either() if keyword.text == "where" else self._sum()]
            # A constant is no key to sort by, so the "or" of `list(a by b, "or")` is an argument.
            while keyword.text == "by" and self._peek(1).kind not in ("STRING", "NUMBER"):
                if not self.accept(","):
                    break
                parts.append(self._sum())
            found = self.node("clause", [found, keyword, *parts])
        self._depth = depth
        return found

    def relating(self) -> Node:
        first = self._sum()
        if not (mark := self.accept(*_RELATING)):
            return first
        if mark.text == "not":
            self._require("in", "Write not in, or put not before the whole condition.")
            mark = mark._replace(text="not in", end=self._tokens[self._at - 1].end)
        found = self.node("relating", [first, mark, self._sum()])
        if again := self.accept(*_RELATING):
            message = "Join two comparisons with and, as in 1 < x and x < 5."
            raise MistakeError(again.start, again.end, message)
        return found

    def operand(self) -> Node:
        depth, found = self._depth, self._atom()
        while mark := self.accept(".", "["):
            self._deeper()
            if mark.text == "[":
                inner = self.expression()
                self._close(mark, "]")
                found = self.node("index", [found, inner])
            elif self._peek().kind == "FIELD":
                found = self.node("member", [found, self.take()])
            else:
                raise self._unexpected("The name of a field follows a dot. For an item, write [1].")
        self._depth = depth
        return found

    def _either(self) -> Node:
        return self._chain("logic", self._both(), self._both, "or")

    def _both(self) -> Node:
        return self._chain("logic", self._negated(), self._negated, "and")

    def _negated(self) -> Node:
        is_prefixed = self._marks[self._at] == "not"
        return self._prefixed("not", self._negated) if is_prefixed else self.relating()

    def _sum(self) -> Node:
        at = self._at
        # Most sums are one field or number, and need not go down through every level.
        is_simple = at < len(self._tokens) and self._tokens[at].kind in ("FIELD", "NUMBER")
        if is_simple and self._marks[at + 1] not in _IN_SUM:
            return self.take()
        return self._chain("sum", self._product(), self._product, "+", "-")

    def _product(self) -> Node:
        return self._chain("sum", self._signed(), self._signed, "*", "/")

    def _signed(self) -> Node:
        is_prefixed = self._marks[self._at] == "-"
        return self._prefixed("negative", self._signed) if is_prefixed else self.operand()

    def _chain(self, kind: str, first: Node, part: Callable[[], Node], *marks: str) -> Node:
        if self._marks[self._at] not in marks:
            return first
        parts = [first]
        while mark := self.accept(*marks):
            parts += mark, part()
        return self.node(kind, parts)

    def _prefixed(self, kind: str, part: Callable[[], Node]) -> Node:
        mark = self.take()
        depth = self._deeper()
        found = self.node(kind, [part()], mark.start)
        self._depth = depth
        return found

    def _atom(self) -> Node:
        token = self._peek()
        if token.kind == "STRING" and not _STRING.fullmatch(token.text):
            raise MistakeError(token.start, token.end, "This string has no closing quotation mark.")
        if token.kind in ("NUMBER", "STRING", "FIELD", "VARIABLE"):
            return self.take()
        if token.kind == "FUNCTION":
            name = self.take()
            return self.node("call", [name, *self._bracketed(self.take(), ")")])
        if mark := self.accept("(", "["):
            parts = self._bracketed(mark, ")" if mark.text == "(" else "]")
            kind = "bracketed" if len(parts) == 1 and mark.text == "(" else "items"
            return self.node(kind, parts, mark.start)
        raise self._unexpected("A field, a number, a string or a function is needed.")

    def _bracketed(self, opening: Node, closing: str) -> list[Node]:
        if self.accept(closing):
            return []
        parts = self.listed(self.expression)
        self._close(opening, closing)
        return parts

    def _close(self, opening: Node, closing: str) -> None:
        if self._at == len(self._tokens):
            written = self._line[opening.start : self._tokens[-1].end]
            message = f"This {opening.text} is never closed."
            raise MistakeError(opening.start, self._tokens[-1].end, message, written + closing)
        self._require(closing, f"An operator, a comma or {closing} is needed.")

    def _require(self, mark: str, advice: str) -> None:
        if not self.accept(mark):
            raise self._unexpected(advice)

    def _deeper(self) -> int:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise MistakeError(self._peek().start, self._end, TOO_DEEP)
        return self._depth - 1

    def _peek(self, ahead: int = 0) -> Node:
        at = self._at + ahead
        return self._tokens[at] if at < len(self._tokens) else Node("", "", self._end, self._end)

    def _unexpected(self, advice: str) -> MistakeError:
        token = self._peek()
        if not token.kind:
            start = self._tokens[-1].start if self._tokens else self._end - 1
            return MistakeError(start, self._end, f"This ends too soon. {advice}")
        better, start = _MEANT.get(token.text, ""), token.start
        last = self._tokens[self._at - 1] if self._at else token
        if better:
            advice = f"Write {better.strip()}."
        elif token.text in "'‘“":
            advice = 'A string stands in straight double quotation marks, as in "yes".'
        elif token.text == ":" or (last is self._tokens[0] and last.text in REPEATS):
            advice = "A repeat stands outside any string, like this: {each notes: {item} .}"
        elif token.text == "not":
            advice = "After says, compare the field, as in: says mac = false"
        elif token.text == "%":
            advice = "For what a division leaves over, write remainder(x, divisor)."
        elif last is not token and {last.kind, token.kind} <= {"FIELD", "VARIABLE"}:
            start, better = last.start, f"{last.text}_{token.text}".lower()
            advice = f"For a column with a space in its name, write {better}."
        return MistakeError(start, token.end, f"Unexpected {token.text} here. {advice}", better)
