"""The lexemes of the rule language, and a forgiving scan of one line for an editor's colours."""

from collections.abc import Iterator

import regex

from . import braces
from .expression_lexemes import GUARDS, REPEATS, Lexeme, LexemeKind, scan_expression
from .names import ANGLED, CAPITAL, CAPITALISED, CONSTANT, FIELD, RELATION

KEYWORDS = (
    "type", "relation", "start", "input", "include", "output", "version",
    "let", "say", "language", "table",
)  # fmt: skip
HAVE_BRACES = ("rule", "form", "start", "input")  # the kinds of statement

NUMBER = r"[-+]?\d+(?:\.\d+)?(?!\w)"
STRING = r'"(?:[^"\\]++|\\.)*+"'
ARROW = r"(?:->|→)"
TERMINAL_RELATION = rf"(?!{CAPITAL})\w++\("
EACH = r"each(?![^\s(])"
# A capital ends a bare word, unless it stands inside one, as in "pH" or "{Dir}'LY".
_LETTER = rf"(?!->|{ANGLED})(?:[^\s\"|#()\[\]{{}}→\p{{Lu}}\p{{Lt}}]|(?<=[\w'’]){CAPITAL})"
# These two match a line that `braces.masked` has been over.
PLACEHOLDER = r'\{[^{}":]+\}'
REPEAT = r"\{:x*\}"
WORD = rf"(?:[a-z]++|{PLACEHOLDER}|{_LETTER})+"  # `_LETTER` has a-z too, but is slow


def _table(*entries: tuple[LexemeKind, str]) -> tuple[regex.Pattern[str], list[LexemeKind]]:
    shared: list[tuple[LexemeKind, str]] = [("comment", "#.*"), ("string", rf'{STRING}|".*')]
    table = [*shared, *entries, ("mark", rf"{ARROW}|\.\.|\S")]
    pattern = "|".join(f"({part})" for _, part in table)
    return regex.compile(pattern), [kind for kind, _ in table]


_OPEN: tuple[LexemeKind, str] = "brace", r"\{.*"
_COMPUTED: tuple[LexemeKind, str] = "brace", rf"{PLACEHOLDER}|\{{.*"
_TABLES = {
    "form": _table(
        ("weight", r"\[[^\]]*\]"),
        ("nonterminal", RELATION),
        ("terminal_relation", TERMINAL_RELATION.removesuffix(r"\(") + r"(?=\()"),
        ("word", WORD),
        ("brace", rf"{REPEAT}|\{{.*"),
    ),
    "input": _table(("keyword", EACH), ("nonterminal", RELATION), ("word", WORD), _OPEN),
    "each": _table(("keyword", r'split(?=\s*")'), ("field", FIELD)),
    "arguments": _table(
        _COMPUTED, ("number", NUMBER), ("variable", CAPITALISED), ("constant", CONSTANT)
    ),
    "fields": _table(_COMPUTED, ("number", NUMBER), ("field", r"(?:[\w.]|`[^`]+`)+")),
    "type": _table(
        ("keyword", r"except\b"), ("number", NUMBER), ("type", CAPITALISED), ("constant", CONSTANT)
    ),
    "relation": _table(("nonterminal", RELATION)),
    "options": _table(("number", NUMBER), ("constant", r"\w+")),
    "language": _table(("constant", r"[\w-]+")),
    "table": _table(("field", r"\w+")),
}
_KEYWORD = regex.compile(rf"\s*({'|'.join(KEYWORDS)})(?!\w)")
_UNFINISHED_HEADING = regex.compile(r"\{\s*(?:each|list)\s")
_BEGUN = regex.compile(r"\{\s*[\w`(\[-]")
_BEFORE_ARGUMENT = regex.compile(r'[(\[,=]\s*"$')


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
    """The lexemes of a line, right or wrong, with offsets in code points.

    The marks of an expression are operators, so a "mark" is always the rule's own.
    """
    kind, position = statement_kind(line, above), 0
    if keyword := _KEYWORD.match(line):
        yield Lexeme(*keyword.span(1), "keyword")
        position = keyword.end()
    if kind in ("let", "say"):
        yield from scan_expression(line, position, end := braces.code_end(line, position))
        position = end
    elif kind == "rule" and (guard := braces.guard_span(line)):
        yield from _scan(line[: guard[0]], 0, kind, 0)
        yield from scan_expression(line, *guard, GUARDS)
        position = guard[1]
    yield from _scan(line, position, kind, 0)


def _scan(line: str, position: int, kind: str, depth: int) -> Iterator[Lexeme]:
    table = home = {"output": "options", "version": "options"}.get(
        kind, kind if kind in _TABLES else "form"
    )
    has_braces = "{" in line and (kind in HAVE_BRACES or not kind)
    shown = braces.masked(line, kind, position) if has_braces else line
    while found := _TABLES[table][0].search(shown, position):
        lexeme = Lexeme(*found.span(), _TABLES[table][1][(found.lastindex or 1) - 1])
        if lexeme.kind == "brace":
            yield from _in_braces(line, lexeme.start, lexeme.end, depth)
        elif has_braces and lexeme.kind in ("word", "string") and table in ("form", "input"):
            lexeme = _with_open_call(line, lexeme)
            yield from _split(line, lexeme)
        else:
            yield lexeme
        position = lexeme.end
        if table == "input" and lexeme.kind == "keyword":
            table = "each"
        elif found[0] == ")" or (table == "each" and found[0] == "("):
            table = home
        elif found[0] == "(":
            table = "fields" if kind == "input" else "arguments"


def _with_open_call(line: str, lexeme: Lexeme) -> Lexeme:
    """In `"{money(x, "EUR`, the second quotation mark does not end the string."""
    opened = _open_placeholder(line, lexeme)
    goes_on = opened and _BEFORE_ARGUMENT.search(line, opened, lexeme.end)
    return lexeme._replace(end=len(line)) if goes_on else lexeme


def _open_placeholder(line: str, lexeme: Lexeme) -> int:
    """Where a string has a placeholder that is still being typed, or 0."""
    strays = (s.start for s in braces.specials(line, *lexeme[:2]) if s.kind == "stray_brace")
    return next((at for at in strays if _BEGUN.match(line, at, lexeme.end)), 0)


def _split(line: str, lexeme: Lexeme) -> Iterator[Lexeme]:
    """A word or a string, apart from the lexemes of its placeholders."""
    start, end, kind = lexeme
    opened = _open_placeholder(line, lexeme)
    for special in braces.specials(line, start, opened or end):
        if special.kind == "placeholder":
            if start < special.start:
                yield Lexeme(start, special.start, kind)
            yield from _in_braces(line, special.start, special.end, braces.MAX_NESTING)
            start = special.end
    if opened:
        if start < opened:
            yield Lexeme(start, opened, kind)
        closes = line[end - 1] == '"' and line.count('"', opened, end) == 1
        start = end - (closes and not _BEFORE_ARGUMENT.search(line, opened, end))
        yield from _in_braces(line, opened, start, braces.MAX_NESTING)
    if start < end:
        yield Lexeme(start, end, kind)


def _in_braces(line: str, start: int, end: int, depth: int) -> Iterator[Lexeme]:
    """A placeholder or a repeat. One that is never closed runs to the end of the line."""
    yield Lexeme(start, start + 1, "brace")
    found = braces.braces_at(line, start)
    stop = end - 1 if found and found.end == end else end
    body = braces.heading_end(line, start) if depth < braces.MAX_NESTING else 0
    if body or (stop == end and _UNFINISHED_HEADING.match(line, start)):
        yield from scan_expression(line, start + 1, body or stop, REPEATS)
        yield from _scan(line[:stop], body or stop, "form", depth + 1)
    else:
        yield from scan_expression(line, start + 1, stop)
    if stop < end:
        yield Lexeme(stop, end, "brace")
