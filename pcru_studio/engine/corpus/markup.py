"""What a reader sees of a text in HTML or Markdown."""

from collections.abc import Collection, Sequence
from typing import Literal

import regex

from .html_spans import has_unclosed_tag, html_spans, without_false_tags
from .markdown_spans import TARGET, markdown_spans
from .markup_spans import MarkupSpan

Markup = Literal["", "html", "markdown"]

_WHOLE_TARGET = regex.compile(TARGET, regex.VERBOSE)
_LOOSE_SPACE = regex.compile(r"[ \t\r\n]+")


def markup_of(options: Collection[str]) -> Markup:
    """The markup that a grammar's output options name: "html", "markdown" or ""."""
    return "html" if "html" in options else "markdown" if "markdown" in options else ""


def markup_spans(text: str, masked: str, markup: str) -> list[MarkupSpan]:
    """The markup of a text, in order. `masked` is the same text with its values hidden."""
    if not markup:
        return []
    return (html_spans if markup == "html" else markdown_spans)(text, masked)


def visible(text: str, markup: str) -> tuple[str, Sequence[int]]:
    """A text without its markup, and the offset that each character had, and then the end's."""
    spans = markup_spans(text, text, markup)
    if not spans:
        return text, range(len(text) + 1)
    pieces: list[str] = []
    offsets: list[int] = []
    at = 0
    for span in without_false_tags(spans, text):
        pieces += text[at : span.start], span.shown
        offsets += [*range(at, span.start), *[span.start] * len(span.shown)]
        at = span.end
    return "".join(pieces) + text[at:], [*offsets, *range(at, len(text) + 1)]


def plain_text(text: str, markup: str) -> str:
    """A text as it is scored and measured: without its markup, and singly spaced."""
    return _LOOSE_SPACE.sub(" ", visible(text, markup)[0]).strip(" ") if markup else text


def unclosed_tag(own_text: str, markup: str = "html") -> bool:
    """Whether one of a rule's strings starts a tag, comment, script or style, and does not end it.

    In Markdown, a link's `](target)` must be whole too, and a tag in a code span is no tag.
    """
    if markup != "markdown":
        return has_unclosed_tag(own_text)
    for span in reversed(markdown_spans(own_text, own_text)):
        if span.kind == "character":
            own_text = own_text[: span.start] + "?" + own_text[span.end :]
    text = regex.sub(r"(?s)(`++|~{3,}+).*?(?:\1|\Z)", "?", own_text)
    return has_unclosed_tag(text) or "](" in _WHOLE_TARGET.sub("", text)
