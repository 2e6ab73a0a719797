"""Finding the characters of a rendered text in its source, where phrases and words are counted.

Neither parser says where a text came from. But rendering keeps the order of what it shows, so the
shown characters are looked for in turn, once the markup that could be taken for them is set aside.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from pcru_studio.engine.corpus.markup import Markup, markup_spans
from pcru_studio.engine.corpus.markup_spans import MarkupSpan

UNSHOWN = (
    *("script", "style", "title", "template", "noscript", "noembed", "noframes"),
    *("iframe", "svg", "select", "textarea"),
)
"""The elements whose content is not shown."""

_ALT = re.compile(r"""(?is)\balt\s*=\s*(["']?)(?P<alt>(?<=["']).*?|[^\s>]*)\1""")
_TAG_NAME = re.compile(r"</?(\w+)")
# Parsing takes these for words, but a page draws a list's numbers itself, and hides references.
_DRAWN = re.compile(r"(?m)^[ >]*\d{1,9}[.)] +|\]\[[^\]\n]*\]|^ *\[[^\]\n]+\]:[^\n]*")

_Character = tuple[str, int, int]  # with its start and end in the source


class SourcePlaces:
    def __init__(self, source: str, markup: Markup, shown: str) -> None:
        wanted = [(at, letter) for at, letter in enumerate(shown) if not letter.isspace()]
        found: list[tuple[int, int, int]] = []
        spans = markup_spans(source, source, markup)
        # If something that is shown was taken for markup, try again with less set aside.
        for aside in _unshown(source, spans, markup), spans, _entities(spans), []:
            rest = _characters(source, aside)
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


def _entities(spans: Sequence[MarkupSpan]) -> list[MarkupSpan]:
    return [span for span in spans if span.kind == "character"]


def _unshown(source: str, spans: Sequence[MarkupSpan], markup: Markup) -> list[MarkupSpan]:
    """The markup, with the content of the elements that a page leaves out."""
    drawn = _DRAWN.finditer(source) if markup == "markdown" else ()
    found = [*spans, *(MarkupSpan(*each.span(), "marker") for each in drawn)]
    opened: dict[str, int] = {}
    for span in spans:
        if (tag := _TAG_NAME.match(source, span.start)) and (name := tag[1].lower()) in UNSHOWN:
            if span.side > 0:
                opened.setdefault(name, span.start)
            elif span.side and name in opened:
                found.append(MarkupSpan(opened.pop(name), span.end, "hidden"))
    return sorted(found, key=lambda span: (span.start, -span.end))


def _characters(source: str, aside: Sequence[MarkupSpan]) -> Iterator[_Character]:
    """The characters that may be shown."""
    at = 0
    for start, end, kind, _, shown in aside:
        yield from ((source[each], each, each + 1) for each in range(at, start))
        if start >= at and kind == "character":
            yield from ((letter, start, end) for letter in shown)
        elif start >= at and kind == "image" and (alt := _ALT.search(source, start, end)):
            entities = _entities(markup_spans(alt["alt"], alt["alt"], "html"))
            for letter, first, last in _characters(alt["alt"], entities):
                yield letter, alt.start("alt") + first, alt.start("alt") + last
        at = max(at, end)
    yield from ((source[each], each, each + 1) for each in range(at, len(source)))
