"""Recovering a statement's vector: its words give the values, and the data file gives the times.

The method is that of Belz 2008, footnote 5.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import fmean

from .data_files import Reading
from .vectors import POINTS, parse_vector

_POINT = rf"(?:{'|'.join(sorted(POINTS, key=len, reverse=True))})(?:'?LY)?\b"
_PHRASE = re.compile(
    r"(?P<time>\b(?:BY|AROUND|FROM|AFTER|AT) (?P<clock>\d\d)(?:00|Z)\b)"
    r"|\bGUST\w*\D{0,20}(?P<gust>\d+)(?: ?- ?(?P<gust_high>\d+))?"
    r"|\b(?:LESS THAN|BELOW|UNDER) (?P<ceiling>\d+)"
    r"|(?P<low>\d+)(?: ?(?:-|TO) ?(?P<high>\d+))?"
    rf"|\b(?P<prefix>MAINLY |VARIABLE (?:OR|/) ?)?(?<!')(?P<points>{_POINT}(?: ?[-/] ?{_POINT})?)"
    r"|\b(?P<variable>CYCLONIC(?: VARIABLE)?|VARIABLE|VAR)\b"
    r"|\b(?P<part>(?:EARLY|MID|LATE)[ -]?)?"
    r"(?P<period>MORNING|AFTERNOON|EVENING|MIDDAY|MIDNIGHT|NOON)"
)
_HOURS = {"MORNING": 9, "MIDDAY": 12, "NOON": 12, "AFTERNOON": 15, "EVENING": 21, "MIDNIGHT": 24}
_CLOSE = 1.0  # of `_distance`: a point of the compass, or four knots


@dataclass
class StatedSegment:
    direction: str = ""
    speeds: tuple[str, str] = ("", "")
    gusts: tuple[str, str] = ("", "")
    hour: int | None = None  # that its time phrase means


def read_statement(text: str) -> list[StatedSegment]:
    """A statement's segments. One ends where another direction or speed begins."""
    segments = [StatedSegment()]
    plain = unicodedata.normalize("NFC", text).upper().replace("–", "-").replace("’", "'")
    for found in _PHRASE.finditer(" ".join(plain.split())):
        last = segments[-1]
        if found["clock"] or found["period"]:
            shift = {"EAR": -3, "LAT": 3}.get((found["part"] or "")[:3], 0)
            last.hour = int(found["clock"]) if found["clock"] else _HOURS[found["period"]] + shift
        elif found["gust"]:
            last.gusts = found["gust"], found["gust_high"] or ""
        elif found["low"] or found["ceiling"]:
            if any(last.speeds):
                segments.append(StatedSegment())
            segments[-1].speeds = found["low"] or "", found["high"] or found["ceiling"] or ""
        else:
            if last.direction or any(last.speeds):
                segments.append(StatedSegment())
            segments[-1].direction = _direction(found)
    return segments


def recover_vector(text: str, readings: Sequence[Reading]) -> str:
    """A statement's vector, given its period's readings. Raises `InputError` if it has none."""
    parts = []
    for number, stated in enumerate(read_statement(text), 1):
        reading = _match(stated, readings, first=number == 1)
        stamp = reading.stamp if reading else f"{stated.hour:02}00" if stated.hour else "NOTIME"
        readings = [each for each in readings if not reading or each.time > reading.time]
        values = (stated.direction, *stated.speeds, *stated.gusts)
        parts += [str(number), *(value or "-" for value in values), stamp]
    parse_vector(vector := " ".join(parts))
    return vector


def _direction(found: re.Match[str]) -> str:
    if found["variable"]:
        return "CVAR" if found["variable"].startswith("C") else "VAR"
    prefix = {"M": "M-", "V": "ORVAR-"}.get((found["prefix"] or "")[:1], "")
    return prefix + "-".join(re.findall("[NESW]+", found["points"]))


def _match(stated: StatedSegment, readings: Sequence[Reading], first: bool) -> Reading | None:
    """The closest reading. Among equals, the time phrase decides, or else there is no telling."""
    distances = [_distance(stated, each) for each in readings]
    least = min(distances, default=inf)
    best = [each for each, far in zip(readings, distances, strict=True) if far == least <= _CLOSE]
    if first and distances and distances[0] <= _CLOSE:
        return readings[0]
    if len(best) > 1 and (hour := stated.hour):
        return min(best, key=lambda each: abs(int(each.stamp[:2]) - hour))
    return best[0] if len(best) == 1 else None


def _distance(stated: StatedSegment, reading: Reading) -> float:
    far = 0.0
    if stated.direction:
        points = stated.direction.replace("CVAR", "VAR").split("-")[-2:]
        far += min(points_apart(point, reading.direction) for point in points)
    if speeds := [int(speed) for speed in stated.speeds if speed]:
        above = reading.speed - fmean(speeds)
        far += (abs(above) if speeds[1:] else max(above, 0)) / 4  # a lone speed is a ceiling
    return far


def points_apart(one: str, other: str) -> float:
    """How many points apart two directions are. A variable wind is far from any other."""
    if one not in POINTS or other not in POINTS:
        return 0 if one[-3:] == other[-3:] else len(POINTS) / 2
    steps = (POINTS.index(one) - POINTS.index(other)) % len(POINTS)
    return min(steps, len(POINTS) - steps)
