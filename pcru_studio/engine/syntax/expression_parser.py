"""Expressions to syntax trees. Its keywords may be fields too, which lark's lexer cannot tell."""

from collections.abc import Callable, Sequence

import regex

from .braces import INNER_STRING, MAX_NESTING
from .expression_lexemes import GUARDS, LIST_CLAUSES, REPEATS, scan_expression
from .nodes import MistakeError, Node

SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "−": "-", "×": "*", "÷": "/"}
TOO_DEEP = f"This is over the limit of {MAX_NESTING} levels of nesting."

_RELATING = ("=", "!=", "<", "<=", ">", ">=", "in", "not")
_MEANT = {"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not ", "AND": "and", "OR": "or"}
_STRING = regex.compile(INNER_STRING)


def parse_expression(line: str, start: int, end: int) -> Node:
    parser = _Parser(line, start, end)
    return parser.finished(parser.expression())


def parse_fields(line: str, start: int, end: int) -> tuple[Node, ...]:
    """What a `say` line lists."""
    parser = _Parser(line, start, end)
    fields = parser.listed(parser.operand)
    parser.finished(fields[-1])
    return tuple(fields)


def parse_heading(line: str, start: int, end: int) -> tuple[Node, ...]:
    """The keyword of a repeat, its list and its conjunction, as far as it has those."""
    parser = _Parser(line, start, end, REPEATS)
    parts = [keyword := parser.take()]
    if keyword.text != "rest":
        parts.append(parser.expression())
    if keyword.text == "list" and parser.accept(","):
        parts.append(parser.operand())
    parser.finished(parts[-1])
    return tuple(parts)


def parse_guard(line: str, start: int, end: int) -> tuple[Node, ...]:
    parser, clauses = _Parser(line, start, end, GUARDS), list[Node]()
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
    def __init__(self, line: str, start: int, end: int, keywords: tuple[str, ...] = ()) -> None:
        self._line, self._end = line, end
        self._tokens = [
            Node(kind.upper(), line[first:last], first, last)
            for first, last, kind in scan_expression(line, start, end, keywords)
        ]
        self._at = self._depth = 0

    def finished(self, node: Node) -> Node:
        if self._at < len(self._tokens):
            raise self._unexpected("An operator is missing before it, or it is one too many.")
        return node

    def take(self) -> Node:
        self._at += 1
        return self._tokens[self._at - 1]

    def accept(self, *marks: str) -> Node | None:
        token = self._peek()
        is_mark = token.kind in ("OPERATOR", "KEYWORD")
        return self.take() if is_mark and SPELLINGS.get(token.text, token.text) in marks else None

    def node(self, kind: str, children: Sequence[Node], start: int | None = None) -> Node:
        start, end = children[0].start if start is None else start, self._tokens[self._at - 1].end
        return Node(kind, self._line[start:end], start, end, tuple(children))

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
        return self._chain("logic", lambda: self._chain("logic", self._negated, "and"), "or")

    def _negated(self) -> Node:
        return self._prefixed("not", "not", self._negated) or self.relating()

    def _sum(self) -> Node:
        return self._chain("sum", lambda: self._chain("sum", self._signed, "*", "/"), "+", "-")

    def _signed(self) -> Node:
        return self._prefixed("negative", "-", self._signed) or self.operand()

    def _chain(self, kind: str, part: Callable[[], Node], *marks: str) -> Node:
        parts = [part()]
        while mark := self.accept(*marks):
            parts += mark, part()
        return self.node(kind, parts) if parts[1:] else parts[0]

    def _prefixed(self, kind: str, prefix: str, part: Callable[[], Node]) -> Node | None:
        if not (mark := self.accept(prefix)):
            return None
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
