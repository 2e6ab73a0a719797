"""Finding the characters of a rendered text in its source, where phrases and words are counted.

Neither parser says where a text came from. But rendering keeps the order of what it shows, so the
shown characters are looked for in turn, once the markup that could be taken for them is set aside.
"""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from pcru_studio.engine.corpus.text_html import Markup

UNSHOWN = (
    *("script", "style", "title", "template", "noscript", "noembed", "noframes"),
    *("iframe", "svg", "select", "textarea"),
)
"""The elements whose content is not shown."""

_ENTITY = r"(?P<entity>&\#?\w{1,32};?)"
_HTML = rf"""
    <!--.*?--> | <![^>]*> | <(?P<unshown>{"|".join(UNSHOWN)})\b.*?</(?P=unshown)\s*>
    | <img\b[^<>]*?\balt\s*=\s*(?P<quote>["']?)(?P<alt>(?<=["']).*?|[^\s>]*)(?P=quote)[^<>]*>
    | </?[a-z][a-z0-9-]*(?:[\s/](?:"[^"]*"|'[^']*'|[^<>"'])*)?> | {_ENTITY}
"""
_MARKDOWN = rf"""
    ^[ ]*(?P<fence>```+|~~~+)[^`\n]*\n(?P<block>.*?)(?:^[ ]*(?P=fence)|\Z)
    | (?P<ticks>`+)(?P<code>[^`].*?)(?P=ticks) | \\(?P<mark>[^\w\s]|_)
    | \]\((?:[^()\n]|\([^()\n]*\))*\) | \]\[[^\]\n]*\] | ^[ ]*\[[^\]\n]+\]:[^\n]*
    | ^[ >]*(?:(?:\d{{1,9}}[.)]|[-+*]|\#{{1,6}})[ ]+)+ | ^[-|: ]+$ | {_HTML}
"""
_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE
_SYNTAX = {"html": re.compile(_HTML, _FLAGS), "markdown": re.compile(_MARKDOWN, _FLAGS)}
_ENTITIES = re.compile(_ENTITY)

_Character = tuple[str, int, int]  # with its start and end in the source


class SourcePlaces:
    def __init__(self, source: str, markup: Markup, shown: str) -> None:
        wanted = [(at, letter) for at, letter in enumerate(shown) if not letter.isspace()]
        found: list[tuple[int, int, int]] = []
        # If something that is shown was taken for markup, try again with less set aside.
        for syntax in (_SYNTAX[markup], _ENTITIES, None) if markup else (None,):
            rest = _characters(source, syntax, 0, len(source))
            tried = []
            for at, letter in wanted:
                if not (place := next((each for each in rest if _same(each[0], letter)), None)):
                    break
                tried.append((at, place[1], place[2]))
            if len(found := max(found, tried, key=len)) == len(wanted):
                break
        self._shown, self._starts, self._ends = ([each[n] for each in found] for n in range(3))

    def shown(self, stretch: tuple[int, int]) -> tuple[int, int]:
        """What a stretch of the source is shown as. It is empty if that is all markup."""
        first, last = bisect_right(self._ends, stretch[0]), bisect_left(self._starts, stretch[1])
        start = self._shown[min(first, len(self._shown) - 1)] if self._shown else 0
        is_empty = first >= last or stretch[0] == stretch[1]
        return start, start if is_empty else self._shown[last - 1] + 1

    def source(self, stretch: tuple[int, int]) -> tuple[int, int]:
        """Where a stretch of the shown text is in the source."""
        first, last = (bisect_left(self._shown, at) for at in stretch)
        return (self._starts[first], self._ends[last - 1]) if first < last else (0, 0)


def _same(written: str, shown: str) -> bool:
    return written == shown or (written, shown) == ("\0", "\ufffd")


def _characters(
    source: str, syntax: re.Pattern[str] | None, start: int, end: int
) -> Iterator[_Character]:
    """The characters that may be shown."""
    for found in syntax.finditer(source, start, end) if syntax else ():
        yield from _characters(source, None, start, found.start())
        start, parts = found.end(), found.groupdict()
        if parts["entity"]:
            yield from ((letter, *found.span()) for letter in html.unescape(found[0]))
        elif parts.get("mark"):
            yield parts["mark"], *found.span()
        for name in "alt", "block", "code":
            if parts.get(name):
                inner = _ENTITIES if name == "alt" else None
                yield from _characters(source, inner, *found.span(name))
    yield from ((source[at], at, at + 1) for at in range(start, end))
