"""The `wind` reader: a record for each segment of a vector, with how the wind has changed."""

from collections.abc import Mapping

from pcru_studio.engine.records.readers import Layout, Reader, Record
from .vectors import EXAMPLE, POINTS, Direction, Segment, parse_vector

_AS_STATED = ("low", "high", "gust_low", "gust_high", "time")
FIELDS = (
    *("direction", "qualifier", "point", "end_point"),
    *_AS_STATED,
    *("speed_change", "speed_step", "turn", "turn_step", "pace", "hours"),
)

# How the learned systems see a segment: the augmented 7-tuple of Belz and Kow (2009).
_MEAN_WIND: Layout = (
    ("change", ("turn", "speed_change")),
    ("direction", ("qualifier", "point", "end_point")),
    ("speed", ("low", "high")),
)
LAYOUT: Layout = ("index", ("wind", _MEAN_WIND), ("gusts", ("gust_low", "gust_high")), "time")

_FAST_HOURS = 6


def read(data: str, columns: Mapping[str, str]) -> list[Record]:
    """The records. A change is measured against the last segment that stated such a value."""
    records: list[Record] = []
    direction: Direction | None = None
    speeds: tuple[int, ...] = ()
    hour: float | None = None
    for segment in parse_vector(data):
        records.append(
            dict.fromkeys(FIELDS, "")
            | _stated(segment)
            | _speed_change(speeds, segment.speeds)
            | _turn(direction, segment.direction)
            | _pace(hour, segment.hour)
        )
        direction = segment.direction or direction
        speeds = segment.speeds or speeds
        hour = segment.hour or hour
    return records


def _stated(segment: Segment) -> dict[str, str]:
    fields = {name: getattr(segment, name) for name in _AS_STATED}
    if direction := segment.direction:
        fields |= {"direction": direction.spelling, "qualifier": direction.qualifier}
        fields |= zip(("point", "end_point"), direction.points, strict=False)
    return fields


def _speed_change(old: tuple[int, ...], new: tuple[int, ...]) -> dict[str, str]:
    if not old or not new:
        return {}
    # A lone speed is a ceiling ("8 or less"), so its range starts at calm.
    old_low, new_low = (speeds[0] if len(speeds) == 2 else 0 for speeds in (old, new))
    step = sum(new) / len(new) - sum(old) / len(old)
    return {
        "speed_change": _trend("up", "down", new_low - old_low, new[-1] - old[-1], step),
        "speed_step": _whole(step),
    }


def _turn(old: Direction | None, new: Direction | None) -> dict[str, str]:
    before, after = _sector(old), _sector(new)
    if before is None or after is None:
        return {}
    step = _shorter_way(after[0] - before[0])
    widening = after[1] - before[1]
    turn = _trend("clock", "counterclock", step - widening, step + widening)
    return {"turn": "" if abs(step) == 180 else turn, "turn_step": _whole(step)}


def _sector(direction: Direction | None) -> tuple[float, float] | None:
    """The middle of a direction and half its width, in degrees, if it has a middle."""
    if direction is None or direction.points[0] not in POINTS:
        return None
    start, end = (POINTS.index(direction.points[i]) * 22.5 for i in (0, -1))
    width = _shorter_way(end - start)
    return None if abs(width) == 180 else (start + width / 2, abs(width) / 2)


def _shorter_way(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def _trend(rise: str, fall: str, *moves: float) -> str:
    """Which way the moves go, or "" if they disagree, since any verb might then be wrong."""
    rises, falls = max(moves) > 0, min(moves) < 0
    if rises and falls:
        return ""
    return rise if rises else fall if falls else "same"


def _pace(old: float | None, new: float | None) -> dict[str, str]:
    # Stamps have no date, so two equal ones may be no time or a whole day apart.
    if old is None or new is None or old == new:
        return {}
    hours = _whole((new - old) % 24)
    return {"pace": "fast" if int(hours) <= _FAST_HOURS else "slow", "hours": hours}


def _whole(size: float) -> str:
    return str(int(abs(size) + 0.5))


WIND = Reader("wind", read, EXAMPLE, fields=FIELDS, layout=LAYOUT)
WIND_READERS = {WIND.name: WIND}
