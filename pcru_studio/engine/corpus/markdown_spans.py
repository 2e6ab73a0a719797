"""Finding Markdown's marks: CommonMark's, with GitHub's tables and `~~`.

A mark that is a word of its own has no neighbours yet to show whether it opens or closes, so such
marks pair up in order.
"""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

import regex

from pcru_studio.engine.grammar.terms import NO_SPACE
from .html_spans import HTML, html_span
from .markup_spans import EDGE, VALUE, MarkupKind, MarkupSpan

PUNCTUATION = regex.compile(rf"(?!{VALUE})[\p{{P}}\p{{S}}]")
ASCII_PUNCTUATION = r"[!-/:-@\[-`{-~]"

_GAP = rf"[ \t{EDGE}]"
_IN_ADDRESS = rf"\\[^\s{EDGE}]|[^\s()\\{EDGE}]"
TARGET = rf"""
    \]\( [ ]*+
    (?P<address> <[^<>\n{EDGE}]*> | (?: {_IN_ADDRESS} | \( (?:{_IN_ADDRESS})*+ \) )*+ )
    (?: [ ]+ (?P<title> "(?:\\.|[^"\\\n{EDGE}])*+" | '(?:\\.|[^'\\\n{EDGE}])*+' ) )? [ ]* \)
"""
_MARK = regex.compile(
    rf"""(?P<escape> \\{ASCII_PUNCTUATION} ) | {HTML} | (?P<target> {TARGET} )
    | (?P<autolink> <[^\s<>{EDGE}]+> ) | `+ | \*+ | _+ | ~+ | !?\[ | [\]|\n]""",
    regex.VERBOSE,
)
_AUTOLINK = regex.compile(
    r"(?ai)<(?:(?!javascript:|vbscript:|data:|file:)[a-z][a-z\d+.-]{1,31}:[!#-;=?-_a-{}~]*"
    r"|[\w.+-]+@[a-z\d]+(?:[.-][a-z\d]+)*)>"
)
_MARKER = regex.compile(rf"{_GAP}*+(>[ ]?|(?:[-+*]|#{{1,6}})(?:[ \t]+|(?=[{EDGE}\n]|\Z)))")
_LINE = regex.compile(
    rf"{_GAP}*+(?=[^\n]*(?:---|- - -|:-+:|\|[ :]*-|===|\* ?\* ?\*|___))"
    rf"([-|: ]++|=++|\*[* ]++|_[_ ]++){_GAP}*+(?=\n|\Z)"
)
_FENCE = regex.compile(rf"{_GAP}*+(`{{3,}}+(?![^\n]*`)|~{{3,}}+)[^\n{EDGE}]*")
_TABLE_ROW = regex.compile(rf"{_GAP}*+\|")
_LONE_STAR = regex.compile(rf"{EDGE}\*(?={EDGE})")
_PARAGRAPH_END = regex.compile(rf"\n{_GAP}*+(?:\n|[-+*#]++[ {EDGE}]|```)")
_DEEPEST = 16  # marks looked back over for a partner, so that strays cost no time


class _Opener(NamedTuple):
    start: int
    end: int
    may_close: bool


def markdown_spans(text: str, masked: str) -> list[MarkupSpan]:
    """The markup of a text, in order. `masked` is the same text with its values hidden."""
    return _Scanner(text, masked).spans()


class _Scanner:
    def __init__(self, text: str, masked: str) -> None:
        self._text, self._masked = text, masked
        self._found: list[MarkupSpan] = []
        self._openers: list[_Opener] = []
        self._brackets: list[int] = []
        self._in_table = False
        self._ends = [*(end.start() for end in _PARAGRAPH_END.finditer(masked)), len(masked)]
        self._backticks = defaultdict[int, list[int]](list)  # where runs of each length start
        for run in regex.finditer("`+", masked):
            self._backticks[len(run[0])].append(run.start())

    def spans(self) -> list[MarkupSpan]:
        at = self._line_start(0)
        while found := _MARK.search(self._masked, at):
            at = self._mark(found)
        return sorted(self._found)

    def _add(self, start: int, end: int, kind: MarkupKind, side: int = 0, shown: str = "") -> int:
        self._found.append(MarkupSpan(start, end, kind, side, shown))
        return end

    def _line_start(self, at: int) -> int:
        masked, start, end = self._masked, at, self._line_end(at)
        if (line := _LINE.match(masked, at, end)) and not self._opens_emphasis(*line.span(1)):
            at = self._add(*line.span(1), "line", 0, " ")
        while (marker := _MARKER.match(masked, at, end)) and not self._opens_emphasis(
            *marker.span(1)
        ):
            at = self._add(*marker.span(1), "marker", 1)
            if marker[1][0] == "#":
                break
        if fence := _FENCE.match(masked, at, end):
            at = self._fenced(fence)
        was_table, self._in_table = self._in_table, bool(_TABLE_ROW.match(masked, at, end))
        if at > start or was_table or not masked[at : at + 3].strip(EDGE).partition("\n")[0]:
            self._openers.clear()
            self._brackets.clear()
        return at

    def _opens_emphasis(self, start: int, end: int) -> bool:
        """Whether a line's first word is a `*` with a partner later in the line."""
        if self._masked[start:end] != "*":
            return False
        return len(_LONE_STAR.findall(self._masked, end, self._line_end(end))) % 2 == 1

    def _line_end(self, at: int) -> int:
        """Unless a pattern is held to its line, `regex` searches the whole text for its marks."""
        return end if (end := self._masked.find("\n", at)) >= 0 else len(self._masked)

    def _fenced(self, fence: regex.Match[str]) -> int:
        self._add(fence.start(1), fence.end(), "fence", 1)
        pattern = rf"\n[ \t>{EDGE}]*+({fence[1]}{fence[1][0]}*+){_GAP}*+(?=\n|\Z)"
        closing = regex.compile(pattern).search(self._masked, fence.end())
        return self._add(*closing.span(1), "fence", -1) if closing else len(self._masked)

    def _mark(self, found: regex.Match[str]) -> int:
        """Note what a mark is, and say where to go on from."""
        (start, end), mark = found.span(), found[0]
        if mark == "\n":
            return self._line_start(end)
        if mark[0] == "`":
            return self._code(start, end)
        if found["escape"]:
            self._add(start, end, "character", 0, mark[1])
        elif found["autolink"]:
            if not _AUTOLINK.fullmatch(self._text[start:end].replace(NO_SPACE, "")):
                return start + 1
            self._add(start, start + 1, "autolink", 1)
            self._add(end - 1, end, "autolink", -1)
        elif mark[0] in "<&":
            self._found += filter(None, [html_span(found, self._text)])
        elif mark[0] in "*_~":
            self._emphasis(start, end)
        elif mark[-1] == "[":
            self._brackets.append(start)
            if mark == "![":
                self._add(start, end, "link", 1)
        elif mark[0] == "]":
            opener = self._brackets.pop() if self._brackets else None
            if found["target"]:
                self._add(start, end, "link", -1)
                if opener is not None and self._masked[opener] == "[":
                    self._add(opener, opener + 1, "link", 1)
        elif self._in_table:
            self._add(start, end, "bar", 0, " ")
            self._openers.clear()
        return end

    def _code(self, start: int, end: int) -> int:
        runs, size = self._backticks[end - start], end - start
        later = bisect_left(runs, end)
        if later == len(runs) or runs[later] > self._ends[bisect_left(self._ends, end)]:
            return end
        inside = self._masked[end : runs[later]]
        padding = inside[0] == inside[-1] == " " and bool(inside.strip(f" {EDGE}"))
        self._add(start, end + padding, "code", 1)
        return self._add(runs[later] - padding, runs[later] + size, "code", -1)

    def _emphasis(self, start: int, end: int) -> None:
        mark = self._masked[start]
        before, after = self._masked[start - 1 : start] or " ", self._masked[end : end + 1] or " "
        if end - start > 3 or (mark == "~" and end - start != 2):
            return
        opens, closes = _holds_to(after, before, mark), _holds_to(before, after, mark)
        while closes and start < end:
            at = self._partner(start, end, opens)
            if at is None:
                break
            opener = self._openers[at]
            size = min(end - start, opener.end - opener.start)
            self._add(opener.end - size, opener.end, "emphasis", 1)
            start = self._add(start, start + size, "emphasis", -1)
            rest = opener._replace(end=opener.end - size)
            self._openers[at:] = [rest] if rest.start < rest.end else []
        if opens and start < end:
            self._openers.append(_Opener(start, end, closes))

    def _partner(self, start: int, end: int, may_open: bool) -> int | None:
        for at in reversed(range(len(self._openers))[-_DEEPEST:]):
            opener = self._openers[at]
            # CommonMark's rule of three: the * of `**a*b*c**` does not close the **.
            differs = (
                may_open or opener.may_close
            ) and end - start + opener.end - opener.start == 3
            if self._masked[opener.start] == self._masked[start] and not differs:
                return at
        return None


def _holds_to(inner: str, outer: str, mark: str) -> bool:
    """Whether a mark between two characters can emphasise the side of the `inner` one."""
    is_apart = outer.isspace() or outer in (EDGE, NO_SPACE) or bool(PUNCTUATION.match(outer))
    needs_gap = mark == "_" or inner in (EDGE, NO_SPACE) or bool(PUNCTUATION.match(inner))
    return not inner.isspace() and (is_apart or not needs_gap)
