"""Escaping values so that Markdown shows them as they are, with no more escapes than that takes."""

from collections.abc import Iterator
from itertools import islice

import regex

from pcru_studio.engine.corpus.markdown_spans import ASCII_PUNCTUATION, PUNCTUATION
from .escaping import (
    BLOCK_TAG,
    EMPHASIS,
    MARKER,
    MARKUP,
    OWN,
    VALUE,
    MarkedCharacters,
    starts_false_markup,
)
from .markdown_code import PARAGRAPH, escape_code
from .markup_values import entity

_TAG_ALONE = regex.compile(r"(?m)^[ \t>*+-]*+(?:</?[A-Za-z][^<>\n]*>[ \t]*$|</?(?i:pre|textarea))")
_EMPHASIS = regex.compile(rf"{EMPHASIS[0]}+|{EMPHASIS[1]}+")
_LINE = regex.compile(r"[^\n]+")
# The bullets, numbers and indents after which a line can still become a heading or a list.
_INDENT = regex.compile(r"(?P<mark>[ \t>])|(?P<mark>[-+*])[ \t]|[0-9]{1,9}(?P<mark>[.)])[ \t]")
_STARTS_BLOCK = regex.compile(
    r"(?P<mark>[>\s]|#(?=#{0,5}(?!\S))|[-+*](?!\S)|~(?=~~))|[0-9]{1,9}(?P<mark>[.)])(?!\S)"
)
_ONLY_MARKS = regex.compile(r"[-|: \t]*-[-|: \t]*|=+[ \t]*|[*_ \t]+")
_HEADING_END = regex.compile(r"(?r)(?<=[ \t])#+[ \t]*\Z")
_INLINE = regex.compile(
    rf"""(?x) [`\[\]|<] | & (?=\#?[A-Za-z0-9]{{1,40}};) | ! (?=\[) | (?<=\]) [(:]
    | \\ (?={ASCII_PUNCTUATION} | \n | \Z)
    | (?P<harmless> (?<=[ ]) (?:\*++|_++) (?=[ ]) | (?<=[\p{{L}}\p{{N}}]) _++ (?=[\p{{L}}\p{{N}}]) )
    | \*+ | _+
    | ~{{2,}} | (?<=\S) ~
    """
)
_IN_HTML = regex.compile(r'[&>"]')


def escape_markdown(marked: MarkedCharacters) -> None:
    marked.replace(dict(_line_breaks(marked)), MARKUP)
    escape_code(marked)
    # Whether emphasis takes hold depends on the characters beside it, so they are settled first.
    for places in _spaces_in_emphasis, _letters_beside_emphasis:
        marked.replace({at: entity(marked.text[at]) for at in places(marked)}, MARKUP)
    changes: dict[int, str] = {}
    for paragraph in PARAGRAPH.finditer(marked.text):
        changes.update(_escapes(marked, *paragraph.span()))
    marked.replace(changes)


def _escapes(marked: MarkedCharacters, start: int, end: int) -> Iterator[tuple[int, str]]:
    text, roles = marked.text, marked.roles
    places = {at for line in _LINE.finditer(text, start, end) for at in _line_marks(marked, line)}
    for found in _INLINE.finditer(text, start, end):
        if not found["harmless"] or roles[found.start() : found.end()].strip(VALUE):
            places.update(at for at in range(*found.span()) if _is_unsafe(marked, at))
    # Inside a block of HTML a backslash would show, but an entity works in both.
    in_html = BLOCK_TAG in roles[start:end] or any(
        VALUE not in roles[slice(*tag.span())] for tag in _TAG_ALONE.finditer(text, start, end)
    )
    if in_html:
        found_in_html = (found.start() for found in _IN_HTML.finditer(text, start, end))
        places.update(
            at for at in found_in_html if roles[at] == VALUE or starts_false_markup(marked, at)
        )
    for at in places:
        # A table would read `\\|` as an escaped bar.
        no_backslash = text[at] in "<&" or text[at].isspace() or text.startswith("\\|", at)
        yield at, entity(text[at]) if in_html or no_backslash else "\\" + text[at]


def _is_unsafe(marked: MarkedCharacters, at: int) -> bool:
    """Whether a mark needs its escape. The rules' own do only where they would spoil a value."""
    text, roles = marked.text, marked.roles
    if roles[at] != OWN:
        return roles[at] == VALUE
    following = text[at + 1 : at + 2]
    if text[at] == "<":
        return starts_false_markup(marked, at) or roles[at + 1 : at + 2] == VALUE
    if text[at] == "\\":
        return following not in ("", "\n")
    return text[at] in "`&!(" and (text[at] != "(" or roles[at - 1] != VALUE)


def _line_marks(marked: MarkedCharacters, line: regex.Match[str]) -> Iterator[int]:
    """The characters of values that would make their line a heading, a list or the like."""
    text, roles, (start, end) = marked.text, marked.roles, line.span()
    if (value := roles.find(VALUE, start, end)) < 0:
        return
    # A value ends the indent, but a number in one may start a list that the rule's "." makes.
    at = start
    while (step := _INDENT.match(text, at, end)) and roles[step.start("mark")] != VALUE:
        at = step.end()
    if _ONLY_MARKS.fullmatch(text, at, end):
        marks = (each for each in range(value, end) if roles[each] == VALUE and text[each] != " ")
        yield from islice(marks, 1)
    if (block := _STARTS_BLOCK.match(text, at, end)) and roles[block.start("mark")] == VALUE:
        yield block.start("mark")
    if _is_heading(marked, start, end) and (closing := _HEADING_END.search(text, start, end)):
        yield from [closing.start()] if roles[closing.start()] == VALUE else []
    if text.endswith("  ", start, end) and roles[end - 1] == VALUE:
        yield end - 1


def _is_heading(marked: MarkedCharacters, start: int, end: int) -> bool:
    last = marked.roles.rfind(MARKER, start, end)
    return last >= 0 and marked.text[start : last + 1].rstrip().endswith("#")


def _line_breaks(marked: MarkedCharacters) -> Iterator[tuple[int, str]]:
    """A value's line break stays one only where it cannot end a paragraph, heading or row."""
    text, roles = marked.text, marked.roles
    start, is_one_line = 0, False
    for found in regex.finditer(r"[\r\n]", text):
        at = found.start()
        if roles[at] != VALUE:
            start, is_one_line = at + 1, False
            continue
        is_one_line = is_one_line or _is_heading(marked, start, at) or "|" in text[start:at]
        start = at + 1
        is_inside = roles[at - 1 : at + 2] == VALUE * 3 and not regex.search(
            r"\s", text[at - 1] + text[at + 1]
        )
        if is_one_line or not is_inside or found[0] == "\r":
            # The break took the place of the space that a list's "1." needs.
            after_number = roles[at - 1 : at] == OWN and text[at - 1] in ".)"
            yield at, " " * after_number + entity(found[0])


def _beside_emphasis(marked: MarkedCharacters) -> Iterator[tuple[int, int, str]]:
    """For each run of marks, the offsets of the characters inside and outside it, and its mark."""
    for run in _EMPHASIS.finditer(marked.roles):
        before, after = run.start() - 1, run.end()
        opens = run[0][0] == EMPHASIS[0]
        inner, outer = (after, before) if opens else (before, after)
        yield inner, outer, marked.text[run.start() if opens else run.end() - 1]


def _spaces_in_emphasis(marked: MarkedCharacters) -> Iterator[int]:
    return (at for at, _, _ in _beside_emphasis(marked) if marked.text[at].isspace())


def _letters_beside_emphasis(marked: MarkedCharacters) -> Iterator[int]:
    """The s of `**Inc.**s`, before which the marks would not close."""
    text = marked.text
    for inner, outer, mark in _beside_emphasis(marked):
        if not 0 <= outer < len(text) or text[outer].isspace() or PUNCTUATION.match(text, outer):
            continue
        is_mixed = len(set(text[min(inner, outer) + 1 : max(inner, outer)])) > 1
        if mark == "_" or is_mixed or PUNCTUATION.match(text, inner):
            yield outer
