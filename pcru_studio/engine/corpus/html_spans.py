"""Finding HTML's tags, comments and entities."""

import html
from html.entities import html5

import regex

from .markup_spans import EDGE, VALUE, MarkupKind, MarkupSpan

_BLOCKS = """
    address article aside blockquote body caption center col colgroup dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li
    main menu nav ol optgroup option p pre section summary table tbody td tfoot th thead title tr ul
"""
_INLINE = """
    a abbr area audio b base bdi bdo big button canvas cite code data datalist del dfn em font i
    iframe ins kbd label link map mark meta meter noscript object output picture progress q rp rt
    ruby s samp script select slot small source span strike strong style sub sup svg template
    textarea time track tt u var video wbr
"""
_KINDS: dict[str, MarkupKind] = {
    **dict.fromkeys(_BLOCKS.split(), "block"),
    **dict.fromkeys(_INLINE.split(), "tag"),
    **dict.fromkeys(("embed", "img", "input"), "image"),
    "br": "break",
}
_VOID = ("area", "base", "col", "hr", "link", "meta", "source", "track", "wbr")

_NAME = rf"[A-Za-z](?:[-:.]?[A-Za-z0-9{VALUE}])*+"
_ATTRIBUTES = rf"""(?:=\s*"[^"{EDGE}]*"|=\s*'[^'{EDGE}]*'|=(?!\s*["'])|[^<>={EDGE}])*+"""
HTML = rf"""
    (?P<hidden>
        <!-- (?: (?!<!--) [^{EDGE}] )*? -->
      | <[!?] [A-Za-z] [^<>{EDGE}]* >
      | (?i: <(?P<raw>script|style) (?=[\s>]) {_ATTRIBUTES} >
             (?: (?!<(?P=raw)\b) [^{EDGE}] )*? </(?P=raw)\s*> )
    )
    | <(?P<closing>/)? (?P<name>{_NAME}) (?=[\s/>]) {_ATTRIBUTES} >
    | (?P<entity> & (?: [A-Za-z][A-Za-z0-9]{{1,31}} | \#[0-9]{{1,7}} | \#[xX][0-9A-Fa-f]{{1,6}} ) ;)
"""
_HTML = regex.compile(HTML, regex.VERBOSE)
_UNCLOSED = regex.compile(rf"<!--|</?{_NAME}(?![^\s/])")
_CLOSING_TAG = regex.compile(rf"</({_NAME})")
_BARE_TAG = regex.compile(rf"<({_NAME})[^=/>]*>")


def html_spans(text: str, masked: str) -> list[MarkupSpan]:
    """The markup of a text, in order. `masked` is the same text with its values hidden."""
    return [span for found in _HTML.finditer(masked) if (span := html_span(found, text))]


def html_span(found: regex.Match[str], text: str) -> MarkupSpan | None:
    """What a match of `HTML` is. An entity with an unknown name is no markup."""
    start, end = found.span()
    if found["hidden"]:
        return MarkupSpan(start, end, "hidden")
    if entity := found["entity"]:
        shown = _numbered(entity) if entity[1] == "#" else html5.get(entity[1:])
        return MarkupSpan(start, end, "character", 0, shown) if shown else None
    name = text[found.start("name") : found.end("name")].lower()
    kind = _KINDS.get(name, "tag")
    is_alone = kind in ("break", "image") or name in _VOID or found[0].endswith("/>")
    side = 0 if is_alone else -1 if found["closing"] else 1
    return MarkupSpan(start, end, kind, side, "" if kind == "tag" else " ")


def _numbered(entity: str) -> str:
    # `unescape` drops control characters, which a browser keeps.
    digits = entity[2:-1]
    return html.unescape(entity) or chr(int(digits[1:], 16) if digits[0] in "xX" else int(digits))


def without_false_tags(spans: list[MarkupSpan], text: str) -> list[MarkupSpan]:
    """Leave out the likes of `<none>` in a plain text: no element of HTML, and never closed."""
    closed = {name.lower() for name in _CLOSING_TAG.findall(text)}

    def is_false(span: MarkupSpan) -> bool:
        bare = span.kind == "tag" and _BARE_TAG.fullmatch(text, span.start, span.end)
        return bool(bare and bare[1].lower() not in _KINDS and bare[1].lower() not in closed)

    return [span for span in spans if not is_false(span)]


def has_unclosed_tag(text: str) -> bool:
    if any((found["name"] or "").lower() in ("script", "style") for found in _HTML.finditer(text)):
        return True
    return bool(_UNCLOSED.search(_HTML.sub(">", text)))
