"""Escaping the values inside the rules' markup: in a tag, a script or a link's target."""

import html
from collections.abc import Callable, Sequence
from urllib.parse import quote

import regex

from pcru_studio.engine.corpus.markdown_spans import TARGET
from pcru_studio.engine.corpus.markup_spans import VALUE, MarkupKind

_Parts = Sequence[tuple[str, bool]]  # texts, each with whether it is a value
_Escape = Callable[[str], str]

_ATTRIBUTE = regex.compile(
    r"""(?P<name>[^\s/=<>]+)\s*=\s*(?:"(?P<text>[^"]*)"|'(?P<text>[^']*)'|(?P<text>[^\s>]*))|>"""
)
_ADDRESSES = ("action", "background", "cite", "data", "formaction", "href", "poster", "src")
_TARGET = regex.compile(TARGET, regex.VERBOSE)
_RUNS_CODE = regex.compile(r"(?i)(?:javascript|vbscript|data):")
_IGNORED_IN_ADDRESS = regex.compile(r"\A[\0- ]+|[\t\n\r]")
_RAW_TEXT = regex.compile(r"(?i)<(script|style)[\s>]")


def filled(parts: _Parts, kind: MarkupKind, markup: str) -> str:
    """A tag or other mark as it is written."""
    if not any(is_value for _, is_value in parts):
        return "".join(text for text, _ in parts)
    slots = _Slots(parts)
    if kind == "fence":
        return slots.write(0, None, lambda value: regex.sub(r"[^\w+#.-]", "", value))
    return _target(slots) if kind == "link" else _tag(slots, markup)


def entity(character: str) -> str:
    named = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
    return named.get(character) or f"&#{ord(character)};"


class _Slots:
    """Markup with one `VALUE` in the place of each value."""

    def __init__(self, parts: _Parts) -> None:
        self.own = ""
        self._values: dict[int, str] = {}
        for text, is_value in parts:
            if is_value:
                self._values[len(self.own)] = text
            self.own += VALUE if is_value else text

    def write(self, start: int, end: int | None, escape: _Escape) -> str:
        places = enumerate(self.own[start:end], start)
        return "".join(escape(self._values[at]) if at in self._values else c for at, c in places)

    def address(self, start: int, end: int, escape: _Escape) -> str:
        """An address, or "#" if a value makes it one that runs code."""
        if scheme := _scheme(self.own[start:end]):  # the rule's own doing
            is_script = scheme != "data:"
            return self.write(start, end, lambda v: escape(_for_script(v) if is_script else v))
        return (
            "#" if _scheme(self.write(start, end, html.escape)) else self.write(start, end, escape)
        )


def _scheme(address: str) -> str:
    found = _RUNS_CODE.match(_IGNORED_IN_ADDRESS.sub("", html.unescape(address)))
    return found[0].lower() if found else ""


def _tag(slots: _Slots, markup: str) -> str:
    if slots.own.startswith(("<!", "<?")):
        return slots.write(0, None, _escaping(r"""[&<>"'\n]|-(?=-|\Z)"""))
    written, at = "", 0
    for found in _ATTRIBUTE.finditer(slots.own):
        start, end = found.span("text") if found["name"] else (found.end(), found.end())
        written += slots.write(at, start, _for_name)
        at = end
        if not found["name"]:
            break
        name = slots.write(*found.span("name"), str).lower()
        written += _attribute(slots, name, start, end, markup)
    raw = _RAW_TEXT.match(slots.own)
    is_style = raw and raw[1].lower() == "style"
    return written + slots.write(at, None, _for_style if is_style else _for_script)


def _attribute(slots: _Slots, name: str, start: int, end: int, markup: str) -> str:
    is_quoted = slots.own[start - 1] in "\"'"
    unsafe = r"""&<>"'""" + ("" if is_quoted else r"\s=`") + (r"|\r\n" if markup != "html" else "")
    escape = _escaping(f"[{unsafe}]")
    if name.rpartition(":")[2] in _ADDRESSES:
        text = slots.address(start, end, escape)
    elif name.startswith("on"):
        text = slots.write(start, end, lambda value: escape(_for_script(value)))
    elif name == "srcdoc":
        text = slots.write(start, end, lambda value: escape(html.escape(value)))
    else:
        text = slots.write(start, end, escape)
    return text if text or is_quoted or start == end else '""'


def _target(slots: _Slots) -> str:
    found = _TARGET.fullmatch(slots.own)
    start, end = found.span("address") if found else (2, len(slots.own) - 1)
    if slots.own[start] == "<" and slots.own[end - 1] == ">":
        start, end = start + 1, end - 1
    address = slots.address(start, end, _for_address)
    if not address and slots.own[start - 1] != "<" and found and found["title"]:
        address = "<>"  # or the title would be read as the address
    title = slots.write(end, None, _escaping(r"""["'\\|`<\r\n]|&(?=#?\w*(?:;|\Z))"""))
    return slots.own[:start] + address + title


def _escaping(pattern: str) -> _Escape:
    return lambda value: regex.sub(pattern, lambda found: entity(found[0]), value)


def _for_name(value: str) -> str:
    return regex.sub(r"[^\w-]", "", value)


def _for_address(value: str) -> str:
    value = regex.sub(r"""[\0- \s()<>"\\|`\x7f]""", lambda found: quote(found[0]), value)
    return regex.sub(r"&(?=#?\w*(?:;|\Z))", "&amp;", value)


def _for_script(value: str) -> str:
    """As in a string of JavaScript or JSON. Outside one, a number stays a number."""
    unsafe = r"(?![\w .,-])[\0-\xff\u2028\u2029]"
    return regex.sub(unsafe, lambda found: f"\\u{ord(found[0]):04x}", value)


def _for_style(value: str) -> str:
    return regex.sub(r"(?![\w .,#%()-])[\0-\x7f]", lambda found: f"\\{ord(found[0]):x} ", value)
