"""Wind vectors, in the papers' spelling or that of the released corpus."""

import re
import unicodedata
from dataclasses import dataclass

from pcru_studio.engine.errors import InputError

EXAMPLE = "1 SSW 16 20 - - 0600 2 SSE - - - - NOTIME 3 VAR 04 08 - - 2400"

POINTS = (
    *("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE"),
    *("S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"),
)
VARIABLE = ("VAR", "CVAR")
MAX_KNOTS = 199

# "Mainly" and "or variable" come alone, or together in either order: M-SE, ORVAR-SE, MVAR-SE.
_DIRECTION = re.compile(
    r"(?P<mainly>M-|M(?=(?:OR)?VAR))?(?P<variable>(?:OR)?VAR-)?(?P<also_mainly>M-)?(?P<points>.*)"
)
_SPEEDS = ("lowest speed", "highest speed", "lowest gust", "highest gust")
_LAYOUT = (
    "A segment has seven fields: number, direction, lowest and highest speed, lowest and highest "
    "gust, and time, with - for a missing one, as in 1 SSW 16 20 - - 0600."
)
_MARKS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("_'\"‘’“”", " "))


@dataclass(frozen=True)
class Direction:
    """A compass point, a range of two, `VAR` or `CVAR`, perhaps with a prefix."""

    spelling: str
    qualifier: str  # mainly, or_variable, mainly_or_variable or nothing
    points: tuple[str, ...]


@dataclass(frozen=True)
class Segment:
    """One part of a forecast. Speeds keep their spelling, and a missing value is empty."""

    direction: Direction | None
    low: str
    high: str
    gust_low: str
    gust_high: str
    time: str  # four digits, with midnight as 2400

    @property
    def speeds(self) -> tuple[int, ...]:
        return tuple(int(speed) for speed in (self.low, self.high) if speed)

    @property
    def gusts(self) -> tuple[int, ...]:
        return tuple(int(speed) for speed in (self.gust_low, self.gust_high) if speed)

    @property
    def hour(self) -> float | None:
        return int(self.time[:2]) + int(self.time[2:]) / 60 if self.time else None


def parse_vector(data: str) -> list[Segment]:
    """The segments that state a direction, a speed or a gust. Raises `InputError`."""
    segments = []
    number = -1
    for place, fields in enumerate(_split(data), 1):
        try:
            number = _number(fields, number)
            segments.append(_segment(fields))
        except InputError as error:
            raise InputError(f"Segment {place} of the wind vector: {error}") from None
    stated = [s for s in segments if s.direction or s.speeds or s.gusts]
    if not stated:
        raise InputError(f"The wind vector states no direction, speed or gust. {_LAYOUT}")
    return stated


def _split(data: str) -> list[list[str]]:
    """The fields of each segment. Brackets end a segment; without them, every seventh field."""
    text = unicodedata.normalize("NFKC", data).translate(_MARKS).upper()
    text = " ".join(text.split())
    text = re.sub(r"(?<=[A-Z]) ?- ?(?=[A-Z])", "-", text)  # S - SW
    text = re.sub(r", ?(?=,)", ",-", text)  # nothing between two commas
    segments = []
    for group in re.split(r"[\[\](){};|]", text):
        fields = group.replace(",", " ").split()
        segments += [fields[start : start + 7] for start in range(0, len(fields), 7)]
    return segments


def _number(fields: list[str], before: int) -> int:
    if not re.fullmatch("[0-9]{1,6}", fields[0]):
        raise InputError(f"it starts with {_shown(fields[0])}, not with its number. {_LAYOUT}")
    if int(fields[0]) <= before:
        raise InputError(f"its number is {fields[0]}, but the numbers must rise. {_LAYOUT}")
    return int(fields[0])


def _segment(fields: list[str]) -> Segment:
    if len(fields) < 7:
        raise InputError(f"it has only {len(fields)} of its fields. {_LAYOUT}")
    direction = parse_direction(fields[1])
    low, high, gust_low, gust_high = map(_speed, fields[2:6], _SPEEDS)
    for name, lowest, highest in (("speed", low, high), ("gust", gust_low, gust_high)):
        if lowest and highest and int(lowest) > int(highest):
            raise InputError(f"the lowest {name}, {lowest}, is above the highest, {highest}.")
    return Segment(direction, low, high, gust_low, gust_high, _time(fields[6]))


def parse_direction(field: str) -> Direction | None:
    if field == "-":
        return None
    found = _DIRECTION.fullmatch(field)
    assert found  # its last part takes anything
    mainly = found["mainly"] or found["also_mainly"]
    words = "mainly" if mainly else "", "or_variable" if found["variable"] else ""
    qualifier, points = "_".join(filter(None, words)), tuple(found["points"].split("-"))
    compass = len(points) in (1, 2) and all(point in POINTS for point in points)
    variable = len(points) == 1 and points[0] in VARIABLE and not found["variable"]
    if not (compass or variable):
        raise InputError(
            f"{_shown(field)} is not a direction. Write a compass point (SSW), a range (S-SW), "
            "VAR, CVAR, a form with prefixes (M-SE, ORVAR-SE, MVAR-SE), or - for none."
        )
    return Direction(field, qualifier, points)


def _speed(field: str, name: str) -> str:
    if field == "-":
        return ""
    if not re.fullmatch("[0-9]{1,3}", field) or int(field) > MAX_KNOTS:
        raise InputError(
            f"the {name} is {_shown(field)}, not a whole number of knots from 0 to {MAX_KNOTS}. "
            + _LAYOUT
        )
    return field


def _time(field: str) -> str:
    if field in ("NOTIME", "-1", "-"):
        return ""
    clock = re.fullmatch("([0-9]{1,2}):?([0-5][0-9])", field)
    if not clock or int(clock[1] + clock[2]) > 2400:
        raise InputError(
            f"the time is {_shown(field)}, not one from 0000 to 2400, NOTIME or -1. {_LAYOUT}"
        )
    return f"{int(clock[1] + clock[2]) or 2400:04}"


def _shown(field: str) -> str:
    return f'"{field}"' if len(field) <= 20 else f'"{field[:20]}…"'
