"""The lexemes of the rule language, and a forgiving scan of one line for an editor's colours."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import regex

KEYWORDS = ("type", "relation", "start", "input", "include", "output", "version")

_CAPITAL = r"[\p{Lu}\p{Lt}]"
_ANGLED = r"<[^\s<>\"|#]+>"
CAPITALISED = rf"{_CAPITAL}\w*"
RELATION = rf"(?:{CAPITALISED}|{_ANGLED})"
CONSTANT = rf"(?!{_CAPITAL})\w+(?:-\w+)*"
NUMBER = r"[-+]?\d+(?:\.\d+)?(?!\w)"
STRING = r'"(?:[^"\\]|\\.)*"'
ARROW = r"(?:->|→)"
TERMINAL_RELATION = rf"(?!{_CAPITAL})\w+\("
FIELD = r"(?:\w+\.)?(?:\w+|`[^`]+`)"
EACH = r"each(?![^\s(])"
# A capital ends a bare word, unless it stands inside one, as in "pH" or "{Dir}'LY".
_LETTER = rf"(?!->|{_ANGLED})(?:[^\s\"|#()\[\]{{}}→\p{{Lu}}\p{{Lt}}]|(?<=[\w'’]){_CAPITAL})"
WORD = rf"(?:\{{{CAPITALISED}\}}|{_LETTER})+"
INPUT_WORD = rf"(?:\{{{FIELD}\}}|{_LETTER})+"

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
_GAPS: dict[str, tuple[regex.Pattern[str], LexemeKind]] = {
    "form": (regex.compile(rf"\\.|\{{\{{|(\{{{CAPITALISED}\}})"), "variable"),
    "input": (regex.compile(rf"\\.|\{{\{{|(\{{{FIELD}\}})"), "field"),
}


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
        yield from _with_gaps(line, lexeme, *_GAPS[table]) if table in _GAPS else [lexeme]
        position = found.end()
        if table == "input" and lexeme.kind == "keyword":
            table = "each"
        elif table == "each" and found[0] == "(":
            table = home
        elif found[0] == "(":
            table = "fields" if kind == "input" else "arguments"
        elif found[0] == ")":
            table = home


def _with_gaps(
    line: str, lexeme: Lexeme, gaps: regex.Pattern[str], inner: LexemeKind
) -> Iterator[Lexeme]:
    start, end, kind = lexeme
    for gap in gaps.finditer(line, start, end) if kind in ("word", "string") else ():
        if gap[1]:
            if start < gap.start():
                yield Lexeme(start, gap.start(), kind)
            yield Lexeme(*gap.span(), inner)
            start = gap.end()
    if start < end:
        yield Lexeme(start, end, kind)
