"""The rules' own marks as a language prints them: its quotation marks and no-break spaces."""

from collections.abc import Iterator

import regex

from .languages import NARROW, Conventions, mark_spaces, percent_space
from .spacing import JoinedWords

_HELD_ON_LEFT = regex.compile(r"(?<=[^\s\p{lb=OP}])")
_HELD_ON_RIGHT = regex.compile(r"(?=\.\.|[^\s\p{Terminal_Punctuation}\p{Pe}])")
# A mark that runs on into more text is part of 12:30, a link or the like. -: aligns a column.
_ENDS_PHRASE = r"""(?=[;:!?]*+(?:[\s.,…"'’”»›\p{Pe}]|\Z))"""
_SPACED_MARK = regex.compile(rf"(?:[;!?]|(?<!-):){_ENDS_PHRASE}|[«»‹›]")
_PERCENT = regex.compile(r"(?<=[\w\ufffc] ?)[%‰](?![\w\ufffc])")
_TAKES_NO_SPACE = regex.compile(r"[\s\p{lb=OP}]")


def fit_marks(letters: list[str], joined: JoinedWords, usage: Conventions) -> None:
    text, own, _, _ = joined
    if usage.quotes and '"' in own:
        marks = list(own)
        for start, end, depth in _quotations(text, own):
            pair = usage.quotes[2:] if depth % 2 else usage.quotes[:2]
            letters[start], letters[end] = marks[start], marks[end] = pair[0], pair[1]
        joined = joined._replace(own=(own := "".join(marks)))
    if spaces := mark_spaces(usage.locale):
        for found in _SPACED_MARK.finditer(own):
            at, mark = found.start(), found[0]
            continues_run = mark in "!?" and text[at - 1 : at] in ("!", "?")
            if mark in spaces and not continues_run:
                _add_space(letters, joined, at, 1 if mark in "«‹" else -1, spaces[mark])
    for found in _PERCENT.finditer(own):
        if space := percent_space(usage.locale):
            _add_space(letters, joined, found.start(), -1, space)


def _add_space(letters: list[str], joined: JoinedWords, at: int, side: int, space: str) -> None:
    """Put a no-break space before a mark or after it, unless the rule has settled that side."""
    beside = at + side
    if not 0 <= beside < len(letters) or max(at, beside) in joined.joins:
        return
    if joined.own[beside] == " ":
        letters[beside] = letters[beside] and (space or NARROW)
    elif side > 0 and not joined.text[beside].isspace():
        letters[at] += space
    elif side < 0 and not _TAKES_NO_SPACE.match(joined.text, beside):
        letters[at] = space + letters[at]


def _quotations(text: str, own: str) -> Iterator[tuple[int, int, int]]:
    """The offsets of each pair of straight quotes, and its depth. Inches have no partner."""
    pairs: list[tuple[int, int]] = []
    unclosed: list[int] = []
    opened = -1
    for found in regex.finditer('"', own):
        at = found.start()
        left = bool(_HELD_ON_LEFT.match(own, at))
        right = bool(_HELD_ON_RIGHT.match(own, at + 1))
        after_digit = text[at - 1 : at].isdigit()
        is_nested = opened == at - 1 and right
        if unclosed and (left or not right) and not is_nested:
            pairs.append((unclosed.pop(), at))
        elif not after_digit and (right or (not left and own[at + 1 : at + 2].isspace())):
            unclosed.append(opened := at)
        elif pairs and not after_digit and text[pairs[-1][1] - 1].isdigit():
            pairs[-1] = pairs[-1][0], at  # what seemed to close "a 15" screen" was inches
    ends: list[int] = []
    for start, end in sorted(pairs):
        while ends and ends[-1] < start:
            ends.pop()
        yield start, end, len(ends)
        ends.append(end)
