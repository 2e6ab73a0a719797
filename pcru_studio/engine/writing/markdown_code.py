"""Values in Markdown's code spans and fenced blocks."""

from collections.abc import Iterator

import regex

from .escaping import CODE, CODE_SPAN, FENCE, OWN, OWN_CODE, MarkedCharacters

PARAGRAPH = regex.compile(r"(?:[^\n]|\n(?![ \t]*\n))+")
_UNDER_TABLE_HEAD = regex.compile(r"(?m)^(?=[^\n]*\|)(?=[^\n]*-)[-|: >]+$")
_CODE_SPAN = regex.compile(rf"({CODE_SPAN[0]}++)([{CODE}{OWN_CODE}{OWN}]*+)({CODE_SPAN[1]}+)")
_FENCED = regex.compile(rf"({FENCE[0]}++)([{CODE}{OWN_CODE}{OWN}]*+)({FENCE[1]}*)")


def escape_code(marked: MarkedCharacters) -> None:
    """Code takes no escapes, so it gets more backticks around it than any value in it has."""
    spans = _CODE_SPAN.finditer(marked.roles)
    places = (at for span in spans for at in range(*span.span(2)) if marked.roles[at] == CODE)
    marked.replace({at: " " for at in places if marked.text[at] in "\r\n"})
    changes: dict[int, str] = {}
    for paragraph in PARAGRAPH.finditer(marked.text):
        is_table = bool(_UNDER_TABLE_HEAD.search(paragraph[0]))
        for span in _CODE_SPAN.finditer(marked.roles, *paragraph.span()):
            changes.update(_code_span(marked, span, is_table) if CODE in span[2] else ())
    for block in _FENCED.finditer(marked.roles):
        changes.update(_fenced(marked, block) if CODE in block[2] else ())
    marked.replace(changes)


def _code_span(
    marked: MarkedCharacters, span: regex.Match[str], is_table: bool
) -> Iterator[tuple[int, str]]:
    for at in range(*span.span(2)) if is_table else ():
        if marked.roles[at] == CODE and marked.text[at] == "|":
            yield at, r"\|"
    opening, inside = (marked.text[slice(*span.span(group))] for group in (1, 2))
    fence, taken = opening.strip(), set(regex.findall("`+", inside))
    while fence in taken:
        fence += "`"
    is_spaced = inside[0] == inside[-1] == " " and bool(inside.strip(" "))
    padding = " " if opening[-1] == " " or "`" in (inside[0], inside[-1]) or is_spaced else ""
    for group, written in (1, fence + padding), (3, padding + fence):
        start, end = span.span(group)
        yield from ((at, written if at == start else "") for at in range(start, end))


def _fenced(marked: MarkedCharacters, block: regex.Match[str]) -> Iterator[tuple[int, str]]:
    text, start = marked.text, block.start()
    opening, inside = (text[slice(*block.span(group))] for group in (1, 2))
    mark = opening[0]
    size = len(opening) - len(opening.lstrip(mark))
    longest = max(map(len, regex.findall(f"{mark}+", inside)), default=0)
    for at in (start, block.start(3)) if block[3] else (start,):
        yield at, mark * (1 + max(0, longest + 1 - size))
    # A value's lines stay in the list item or quotation that holds the block.
    indent = regex.sub(r"[^>\t]", " ", text[text.rfind("\n", 0, start) + 1 : start])
    for at in range(*block.span(2)):
        if text[at] in "\r\n" and marked.roles[at] == CODE:
            yield at, "" if text.startswith("\r\n", at) else "\n" + indent
