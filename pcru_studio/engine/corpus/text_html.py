"""Which markup a grammar's texts are in, and a text as HTML."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING, Literal

from pcru_studio.engine.grammar.base_generator import Grammar

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Markup = Literal["", "html", "markdown"]

_LINE_END = re.compile(r"\r\n?|\n")


def markup_of(grammar: Grammar, *, by_rules: bool = True) -> Markup:
    """The markup of a grammar's texts. A system that uses no rules escapes nothing, so has none."""
    options = grammar.output if by_rules else ()
    return "html" if "html" in options else "markdown" if "markdown" in options else ""


def as_html(text: str, markup: Markup) -> str:
    """A plain text is escaped. Markup is trusted, and may hold anything."""
    if markup == "markdown":
        return str(_markdown().render(text))
    if markup == "html" or not text:
        return text
    lines = _LINE_END.sub("<br>\n", html.escape(text, quote=False))
    return f'<p dir="auto">{lines}</p>'


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])
