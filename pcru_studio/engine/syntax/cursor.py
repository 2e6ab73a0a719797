"""A place in a line that is being parsed. What a lexeme is depends on what may stand there."""

import regex

from . import braces
from . import lexemes as lex
from .expression_parser import parse_expression
from .mistakes import explain
from .nodes import Mistake, MistakeError, Node, new_node

SPACE = r"\s*+(?:#.*+\s*+)*+"  # with any comments

_SPACE = regex.compile(SPACE)
_ARROW = regex.compile(SPACE + lex.ARROW)
_WITH_PLACEHOLDERS = ("WORD", "STRING", "COMPUTED")


class LexemeChoice:
    """Lexemes by their kinds. The first that fits is taken."""

    def __init__(self, **patterns: str) -> None:
        self.kinds = ("", *patterns)
        groups = "|".join(f"({pattern})" for pattern in patterns.values())
        self.match = regex.compile(f"{SPACE}(?:{groups})").match


class Cursor:
    """Reads `shown`, which is the line with spaces for the parts that are parsed apart."""

    __slots__ = ("_deferred", "_kind", "_shown", "at", "has_braces", "line", "masked")

    def __init__(self, line: str, shown: str, kind: str) -> None:
        self.line, self._shown, self._kind = line, shown, kind
        self.has_braces = "{" in shown and kind.removeprefix("more_") in lex.HAVE_BRACES
        self.masked = braces.masked(shown, kind.removeprefix("more_")) if self.has_braces else shown
        self.at = 0  # the end of the last lexeme
        self._deferred: Mistake | None = None

    def accept(self, choice: LexemeChoice) -> Node | None:
        if not (found := choice.match(self.masked, self.at)):
            return None
        group = found.lastindex or 0
        start, self.at = found.span(group)
        return self.lexeme(choice.kinds[group], start, self.at)

    def take(self, choice: LexemeChoice) -> Node:
        if node := self.accept(choice):
            return node
        raise self.unexpected()

    def accept_mark(self, mark: str) -> bool:
        start = self.next_start()
        if found := self.masked.startswith(mark, start):
            self.at = start + len(mark)
        return found

    def take_mark(self, mark: str) -> None:
        if not self.accept_mark(mark):
            raise self.unexpected()

    def accept_arrow(self) -> bool:
        if found := _ARROW.match(self.masked, self.at):
            self.at = found.end()
        return found is not None

    def next_start(self) -> int:
        """Where the next lexeme starts, or else the line ends."""
        if self.at == len(self.masked) or self.masked[self.at].isalpha():
            return self.at
        found = _SPACE.match(self.masked, self.at)
        return found.end() if found else self.at

    def lexeme(self, kind: str, start: int, end: int) -> Node:
        """A lexeme, with the syntax trees of its braces as its children."""
        text = self.line[start:end]
        if self.has_braces and "{" in text and kind in _WITH_PLACEHOLDERS:
            return new_node((kind, text, start, end, self._placeholders(start, end), ()))
        return new_node((kind, text, start, end, (), ()))

    def phrase(self, kind: str, start: int, children: list[Node]) -> Node:
        """A phrase that ends with the last lexeme."""
        return new_node((kind, self.line[start : self.at], start, self.at, tuple(children), ()))

    def defer(self, error: MistakeError) -> None:
        """Keep a mistake inside braces until the rest of the line is known to have none."""
        self._deferred = self._deferred or error.mistake

    def finish(self) -> None:
        if self.next_start() < len(self.masked):
            raise self.unexpected()
        if self._deferred:
            raise MistakeError(*self._deferred)

    def unexpected(self) -> MistakeError:
        """The mistake of the next lexeme, or of there being none."""
        start = self.next_start()
        position = start if start < len(self.masked) else None
        return MistakeError(*explain(self._shown, self._kind, position))

    def _placeholders(self, first: int, last: int) -> tuple[Node, ...]:
        line, found = self.line, []
        try:
            for start, end, kind in braces.specials_of(line[first:last]):
                if kind == "placeholder":
                    start, end = start + first, end + first
                    inner = parse_expression(line, start + 1, end - 1)
                    found.append(new_node((kind, line[start:end], start, end, (inner,), ())))
        except MistakeError as error:
            self.defer(error)
        return tuple(found)
