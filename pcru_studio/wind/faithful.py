"""Whether a text is faithful to its wind vector.

A faithful text gives the vector's speeds and directions in order, has no verb against the direction
of change, and keeps its time phrases within three hours of the stamp. The check uses no grammar and
none of the reader's derived fields, so that it can catch a mistake in either.
"""

import cmath
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from .vectors import POINTS, Segment, parse_vector

_SLACK_HOURS = 3

# Phrases such as "soon", "later" and "end of period" name no hour, so they fit any stamp.
_HOURS = {
    "morning": (6, 12),
    "early morning": (5, 8),
    "mid morning": (9, 10),
    "late morning": (10, 12),
    "midday": (12, 12),
    "noon": (12, 12),
    "afternoon": (12, 18),
    "early afternoon": (12, 14),
    "mid afternoon": (15, 15),
    "late afternoon": (16, 18),
    "afternoon and evening": (12, 24),
    "evening": (18, 24),
    "early evening": (18, 19),
    "mid evening": (20, 21),
    "late evening": (22, 24),
    "midnight": (24, 24),
    "tonight": (21, 30),
    "night": (22, 30),
    "overnight": (22, 30),
    "early hours": (1, 4),
}
_SPEED_VERBS = {
    **dict.fromkeys(("increasing", "rising", "freshening", "strengthening", "picking"), 1),
    **dict.fromkeys(("decreasing", "easing", "falling", "dropping", "moderating"), -1),
}
_TURN_VERBS = {"veering": 1, "backing": -1}
_VERBS = {*_SPEED_VERBS, *_TURN_VERBS, "becoming", "setting", "settling"}
_OPENERS = {*_VERBS, "then", "from"}
_VALUES = {
    **{point.lower(): point for point in POINTS},
    **dict.fromkeys(("variable", "var"), "VAR"),
    **dict.fromkeys(("cyclonic", "cyclonic variable"), "CVAR"),
}
_OR_VARIABLE = ("or variable", "variable or")
_PHRASES = sorted([*_HOURS, *_VALUES, *_OR_VARIABLE], key=len, reverse=True)
_WORD = re.compile(rf"(?:{'|'.join(_PHRASES)})\b|[a-z]+|[0-9]+")


@dataclass(frozen=True)
class Fault:
    kind: Literal["value", "verb", "time"]
    message: str


def faults(vector: str, text: str) -> list[Fault]:
    """What is unfaithful in a text. Verbs and times are judged only once the values agree."""
    segments = parse_vector(vector)
    words = _words(text)
    expected = [(i, value) for i, segment in enumerate(segments) for value in _values(segment)]
    found = [value for value in map(_value, words) if value]
    for wanted, given in zip_longest((value for _, value in expected), found, fillvalue="nothing"):
        if wanted != given:
            return [Fault("value", f"the text has {given} where the vector has {wanted}")]
    or_variable = [s for s in segments if s.direction and "or_variable" in s.direction.qualifier]
    if len(or_variable) != sum(word in _OR_VARIABLE for word in words):
        return [Fault("value", 'the text and the vector differ over "or variable"')]
    return [
        fault
        for place, word in _attach(words, [place for place, _ in expected])
        if (fault := _word_fault(word, segments[place], segments[:place]))
    ]


def _words(text: str) -> list[str]:
    plain = " ".join(re.findall("[a-z]+|[0-9]+", text.lower()))
    return _WORD.findall(re.sub(r"\b(early|mid|late) (in the|this) ", r"\1 ", plain))


def _values(segment: Segment) -> list[str]:
    points = segment.direction.points if segment.direction else ()
    return [*points, *map(str, segment.speeds + segment.gusts)]


def _value(word: str) -> str | None:
    if word.isdigit() and not _hours(word):
        return word.lstrip("0") or "0"
    return _VALUES.get(word)


def _hours(word: str) -> tuple[float, float] | None:
    if word.isdigit() and len(word) == 4:
        hour = int(word[:2]) + int(word[2:]) / 60
        return hour, hour
    return _HOURS.get(word)


def _attach(words: Sequence[str], places: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Each word that is no value, with its segment. A verb or "then" starts the next one."""
    given = 0
    opened = True
    for word in words:
        if _value(word):
            given += 1
            opened = False
            continue
        opened = opened or word in _OPENERS
        if given < len(places):
            yield places[given if opened else given - 1], word
        elif word not in _VERBS:
            yield places[-1], word


def _word_fault(word: str, segment: Segment, earlier: Sequence[Segment]) -> Fault | None:
    if word in _SPEED_VERBS and _SPEED_VERBS[word] not in _speed_signs(segment, earlier):
        return Fault("verb", f'"{word}" is against the change of speed')
    if word in _TURN_VERBS and _TURN_VERBS[word] not in _turn_signs(segment, earlier):
        return Fault("verb", f'"{word}" is against the change of direction')
    hours = _hours(word)
    if hours and segment.hour is not None:
        start, end = hours[0] - _SLACK_HOURS, hours[1] + _SLACK_HOURS
        if (segment.hour - start) % 24 > end - start:
            return Fault("time", f'"{word}" is more than three hours from {segment.time}')
    return None


def _speed_signs(segment: Segment, earlier: Sequence[Segment]) -> set[int]:
    """The signs of change that the speeds bear out: both, where they say nothing."""
    stated = [s.speeds for s in earlier if s.speeds]
    if not stated or not segment.speeds:
        return {1, -1}
    # "8 or less" may be taken as 8, or as the middle of 0 to 8.
    return {
        _sign(sum(segment.speeds) / new - sum(stated[-1]) / old)
        for old, new in ((len(stated[-1]), len(segment.speeds)), (2, 2))
    }


def _turn_signs(segment: Segment, earlier: Sequence[Segment]) -> set[int]:
    """The signs of turn that the directions bear out. A half turn may go either way."""
    stated = [s.direction.points for s in earlier if s.direction]
    if not stated or not segment.direction:
        return {1, -1}
    old, new = _unit_sum(stated[-1]), _unit_sum(segment.direction.points)
    turn = new * old.conjugate()
    if _sign(turn.imag):
        return {_sign(turn.imag)}
    return {0} if _sign(turn.real) > 0 else {1, -1}


def _unit_sum(points: Sequence[str]) -> complex:
    """The sum of the points as unit vectors, which is zero for a variable wind."""
    return sum((cmath.rect(1, POINTS.index(p) * math.pi / 8) for p in points if p in POINTS), 0j)


def _sign(number: float) -> int:
    return (number > 1e-9) - (number < -1e-9)
