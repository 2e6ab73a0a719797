"""A text as HTML."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from .markup import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LINE_END = re.compile(r"\r\n?|\n")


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
