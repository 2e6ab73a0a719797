"""The lexemes of the rule language, and a forgiving scan of one line for an editor's colours."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import regex

from . import placeholders
from .names import ANGLED, CAPITAL, CAPITALISED, CONSTANT, FIELD, RELATION

KEYWORDS = ("type", "relation", "start", "input", "include", "output", "version")

NUMBER = r"[-+]?\d+(?:\.\d+)?(?!\w)"
STRING = r'"(?:[^"\\]|\\.)*"'
ARROW = r"(?:->|→)"
TERMINAL_RELATION = rf"(?!{CAPITAL})\w+\("
EACH = r"each(?![^\s(])"
# A capital ends a bare word, unless it stands inside one, as in "pH" or "{Dir}'LY".
_LETTER = rf"(?!->|{ANGLED})(?:[^\s\"|#()\[\]{{}}→\p{{Lu}}\p{{Lt}}]|(?<=[\w'’]){CAPITAL})"
WORD = rf"(?:{placeholders.pattern('variable')}|{_LETTER})+"
INPUT_WORD = rf"(?:{placeholders.pattern('field')}|{_LETTER})+"

LexemeKind = Literal[
    "comment", "keyword", "nonterminal", "type", "variable", "constant", "number", "string",
    "word", "terminal_relation", "field", "weight", "mark",
]  # fmt: skip


class Lexeme(NamedTuple):
    start: int
    end: int
    kind: LexemeKind


def _table(*entries: tuple[LexemeKind, str]) -> tuple[regex.Pattern[str], list[LexemeKind]]:
    shared: list[tuple[LexemeKind, str]] = [("comment", "#.*"), ("string", rf'{STRING}|".*')]
    table = [*shared, *entries, ("mark", rf"{ARROW}|\.\.|\S")]
    pattern = "|".join(f"({part})" for _, part in table)
    return regex.compile(pattern), [kind for kind, _ in table]


_TABLES = {
    "form": _table(
        ("weight", r"\[[^\]]*\]"),
        ("nonterminal", RELATION),
        ("terminal_relation", TERMINAL_RELATION.removesuffix(r"\(") + r"(?=\()"),
        ("word", WORD),
    ),
    "input": _table(("keyword", EACH), ("nonterminal", RELATION), ("word", INPUT_WORD)),
    "each": _table(("keyword", r'split(?=\s*")'), ("field", FIELD)),
    "arguments": _table(("number", NUMBER), ("variable", CAPITALISED), ("constant", CONSTANT)),
    "fields": _table(("number", NUMBER), ("field", r"(?:[\w.]|`[^`]+`)+")),
    "type": _table(
        ("keyword", r"except\b"), ("number", NUMBER), ("type", CAPITALISED), ("constant", CONSTANT)
    ),
    "relation": _table(("nonterminal", RELATION)),
    "options": _table(("number", NUMBER), ("constant", r"\w+")),
}
_KEYWORD = regex.compile(rf"\s*({'|'.join(KEYWORDS)})(?!\w)")


def continues(line: str) -> bool:
    """Whether a line goes on from the one above."""
    return line.lstrip().startswith(("|", "->", "→"))


def is_blank(line: str) -> bool:
    """Whether a line holds nothing, or only a comment."""
    return line.lstrip()[:1] in ("", "#")


def statement_kind(line: str, above: str = "") -> str:
    """A line's keyword, or "rule". A blank line or a continuation is of the kind `above`."""
    if found := _KEYWORD.match(line):
        return found[1]
    return above if continues(line) or is_blank(line) else "rule"


def scan(line: str, above: str = "") -> Iterator[Lexeme]:
    """The lexemes of a line, right or wrong, with offsets in code points."""
    kind = statement_kind(line, above)
    outer = {"output": "options", "version": "options"}
    table = home = outer.get(kind, kind if kind in ("type", "relation", "input") else "form")
    position = 0
    if keyword := _KEYWORD.match(line):
        yield Lexeme(*keyword.span(1), "keyword")
        position = keyword.end()
    while found := _TABLES[table][0].search(line, position):
        lexeme = Lexeme(*found.span(), _TABLES[table][1][(found.lastindex or 1) - 1])
        if lexeme.kind in ("word", "string") and table in ("form", "input"):
            yield from _split(line, lexeme, "field" if table == "input" else "variable")
        else:
            yield lexeme
        position = found.end()
        if table == "input" and lexeme.kind == "keyword":
            table = "each"
        elif found[0] == ")" or (table == "each" and found[0] == "("):
            table = home
        elif found[0] == "(":
            table = "fields" if kind == "input" else "arguments"


def _split(line: str, lexeme: Lexeme, content: placeholders.Content) -> Iterator[Lexeme]:
    """A word or a string, with each of its placeholders as a lexeme of its own."""
    start, end, kind = lexeme
    for special in placeholders.specials(line, start, end, content):
        if special.kind == "placeholder":
            if start < special.start:
                yield Lexeme(start, special.start, kind)
            yield Lexeme(special.start, special.end, content)
            start = special.end
    if start < end:
        yield Lexeme(start, end, kind)
