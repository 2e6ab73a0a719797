"""A text as HTML that is safe to show: it runs nothing, fetches nothing and leads nowhere.

The HTML is written anew from an allow-list, so nothing of the source's own tags is passed on.
"""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from pcru_studio.engine.corpus.markup import Markup
from pcru_studio.engine.corpus.text_html import as_html
from .source_places import UNSHOWN, SourcePlaces

if TYPE_CHECKING:
    from bs4 import Tag

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_TABLE = {"table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"}
_BLOCKS = {*_HEADINGS, *_TABLE, "p", "ul", "ol", "li", "dl", "dt", "dd", "pre", "blockquote", "hr"}
_INLINE = {"a", "b", "strong", "i", "em", "u", "s", "code", "sub", "sup", "small", "br"}
_SAME_AS = {"del": "s", "strike": "s", "ins": "u", "cite": "i", "kbd": "code", "tt": "code"}
# These only set their content apart. Written out, one could close an element of the page around it.
_GROUPS = {
    *("div", "section", "article", "header", "footer", "main", "aside", "nav", "address"),
    *("figure", "figcaption", "details", "summary", "center", "form", "fieldset"),
}
_NUMBERS = {"ol": ["start"], "td": ["colspan", "rowspan"], "th": ["colspan", "rowspan"]}
_DEEPEST = 40

_ALIGNED = re.compile(r"text-align: ?(left|center|right)")
_SPACES = re.compile(r"[ \t\r\n\f]+")
# Safe HTML has < and > only in its tags.
_TAG = re.compile(r"(</?(\w+)[^>]*>)")
_PARTS = re.compile(r"(<[^>]*>)")


class PhraseSource(NamedTuple):
    words: str = ""  # the data behind a phrase
    cells: Sequence[int] = ()  # by their numbers


@dataclass(frozen=True)
class Rendering:
    html: str
    source: str  # the text that offsets count in
    markup: Markup  # the source's

    @property
    def plain(self) -> str:
        """The words without markup, with a line for each paragraph, item or row."""

        def gap(tag: re.Match[str]) -> str:
            name = tag[2]
            return " " if name in ("td", "th") else "\n" if name in _BLOCKS else ""

        lines = html.unescape(_TAG.sub(gap, self.html.replace("<br>", "\n"))).split("\n")
        return "\n".join(filter(None, (_SPACES.sub(" ", line).strip() for line in lines)))

    @property
    def tags(self) -> set[str]:
        return {name for _, name in _TAG.findall(self.html)}

    def places(self, shown: str) -> SourcePlaces:
        """Where the source has each character of `shown`, which is these words in any spacing."""
        return SourcePlaces(self.source, self.markup, shown)

    def with_texts(self, change: Callable[[str], str]) -> str:
        """The HTML, with each run of text between tags as the HTML that `change` makes of it."""
        parts = _PARTS.split(self.html)
        parts[::2] = [change(html.unescape(part)) for part in parts[::2]]
        return "".join(parts)

    def with_sources(self, sources: Iterable[tuple[tuple[int, int], PhraseSource]]) -> str:
        """The HTML, with the words of some stretches of the source marked for `sources.js`."""
        shown = "".join(map(html.unescape, _PARTS.split(self.html)[::2]))
        places, each = self.places(shown), [PhraseSource()] * len(shown)
        for stretch, source in sources:
            start, end = places.shown(stretch)
            each[start:end] = [source] * (end - start)
        rest = iter(each)

        def marked(text: str) -> str:
            made = []
            for source, run in groupby(zip(text, rest, strict=False), lambda pair: pair[1]):
                words = escaped("".join(letter for letter, _ in run))
                span = (
                    f'<span role="button" tabindex="0" title="{html.escape(source.words)}"'
                    f' data-cells="{" ".join(map(str, source.cells))}">{words}</span>'
                )
                made.append(span if source.words and words.strip() else words)
            return "".join(made)

        return self.with_texts(marked)


def render(text: str, markup: Markup) -> Rendering:
    """Any text as safe HTML. With no markup, `<b>` is shown as it is written."""
    if not markup:
        return Rendering(as_html(text, markup), text, markup)
    from bs4 import BeautifulSoup  # slow to import

    import_module("lxml")  # if it is missing, bs4's own error would pass for a fault of ours

    source = as_html(text.encode("utf-8", "replace").decode(), markup)
    parts = _content(BeautifulSoup(f"<body>{source}", "lxml"), 0, keep_spaces=False)
    return Rendering(_paragraphs(parts), text, markup)


def render_corpus_text(text: str, markup: Markup) -> Rendering | None:
    """A corpus's text is plain, unless it is laid out in the grammar's markup, with blocks."""
    if not markup:
        return None
    made = render(text, markup)
    laid_out = made.tags & _BLOCKS - {"p"} or (markup == "html" and re.match(r"\s*<p[ >]", text))
    return made if laid_out else None


def escaped(text: str) -> str:
    return html.escape(text, quote=False)


_Part = tuple[str, bool]  # some safe HTML, and whether it is a block


def _content(parent: "Tag", depth: int, *, keep_spaces: bool) -> Iterator[_Part]:
    from bs4.element import NavigableString, PreformattedString, Tag

    for node in parent.children:
        if isinstance(node, Tag):
            yield from _element(node, depth + 1, keep_spaces=keep_spaces or node.name == "pre")
        elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            yield escaped(node if keep_spaces else _SPACES.sub(" ", node)), False


def _element(node: "Tag", depth: int, *, keep_spaces: bool) -> Iterator[_Part]:
    name = _SAME_AS.get(node.name, node.name)
    if name in UNSHOWN:
        return
    if name == "img" or depth > _DEEPEST:
        yield escaped(str(node.get("alt", "")) if name == "img" else node.get_text()), False
        return
    if name in ("br", "hr"):
        yield f"<{name}>", name == "hr"
        return
    parts = list(_content(node, depth, keep_spaces=keep_spaces))
    has_blocks = any(is_block for _, is_block in parts)
    if name in _GROUPS:
        yield _paragraphs(parts), True
    elif name in _BLOCKS or name in _INLINE:
        inner = _paragraphs(parts) if name == "blockquote" else "".join(part for part, _ in parts)
        if name == "pre":
            inner = re.sub(r"^\n|\n(?=(</code>)?\Z)", "", inner)
        elif name in _BLOCKS:
            inner = inner.strip(" ")
        yield f"<{name}{_attributes(node)}>{inner}</{name}>", name in _BLOCKS or has_blocks
    else:
        yield from parts


def _paragraphs(parts: Iterable[_Part]) -> str:
    """Blocks, with a paragraph around whatever stands between them."""
    made = []
    for is_block, run in groupby(parts, lambda part: part[1]):
        if inner := "".join(part for part, _ in run).strip(" "):
            made.append(inner if is_block else f'<p dir="auto">{inner}</p>')
    return "".join(made)


def _attributes(node: "Tag") -> str:
    names: Sequence[str] = _NUMBERS.get(node.name, ())
    given = ((name, str(node.get(name))) for name in names)
    longest = 9 if node.name == "ol" else 2
    kept = [f' {n}="{value}"' for n, value in given if re.fullmatch(f"[0-9]{{1,{longest}}}", value)]
    if node.name in ("td", "th"):
        side = _ALIGNED.search(f"{node.get('style')} text-align:{node.get('align')}")
        kept += [f' align="{side[1]}"'] if side else []
    elif node.name in (*_HEADINGS, "p", "ul", "ol", "dl", "table", "blockquote"):
        kept.append(' dir="auto"')
    return "".join(kept)
