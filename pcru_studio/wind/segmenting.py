"""Choosing the readings that a forecast should report, by bottom-up segmentation."""

from collections.abc import Sequence
from datetime import timedelta
from math import inf

from .data_files import DataFile, Reading
from .statements import points_apart
from .vectors import MAX_KNOTS, POINTS

HOURS = 18  # of a forecast, unless another length is asked for
_KNOTS = 4  # a smaller change of speed is not worth reporting
_STRONG = 15  # knots, from which a turn of one point is reported, and not only of two
_GUSTY = 10  # knots above the mean speed


def first_hours(data: DataFile, hours: int) -> list[Reading]:
    start = data.readings[0].time
    return data.between(start, start + timedelta(hours=hours))


def choose(readings: Sequence[Reading]) -> list[Reading]:
    """Drop each reading that a steady change between its neighbours would have predicted."""
    kept = list(range(len(readings)))
    while len(kept) > 2:
        errors = [_error(readings[a : b + 1]) for a, b in zip(kept, kept[2:], strict=False)]
        if min(errors) >= 1:
            break
        del kept[errors.index(min(errors)) + 1]
    chosen = [readings[0]]
    for reading in (readings[at] for at in kept[1:]):
        if max(_turn(chosen[-1], reading), abs(reading.speed - chosen[-1].speed) / _KNOTS) >= 1:
            chosen.append(reading)
    return chosen


def vector(chosen: Sequence[Reading]) -> str:
    """The readings' vector. Speeds become ranges of four knots; what is unchanged is left out."""
    parts: list[str] = []
    heading, speed = chosen[0], chosen[0].speed
    for number, reading in enumerate(chosen, 1):
        direction, speeds = "-", "- -"
        if number == 1 or _turn(heading, reading) >= 1:
            heading, direction = reading, reading.direction
        if number == 1 or direction == "-" or abs(reading.speed - speed) >= _KNOTS:
            speed, low = reading.speed, max(2 * round(reading.speed / 2) - 2, 0)
            speeds = f"{low:02} {min(low + 4, MAX_KNOTS):02}"
        gust = f"{reading.gust:.0f}" if reading.gust - reading.speed >= _GUSTY else "-"
        parts.append(f"{number} {direction} {speeds} {gust} - {reading.stamp}")
    return " ".join(parts)


def _turn(old: Reading, new: Reading) -> float:
    """The size of a turn, where 1 is just worth reporting."""
    return points_apart(old.direction, new.direction) / _least_turn(new)


def _least_turn(reading: Reading) -> int:
    return 1 if reading.speed >= _STRONG else 2


def _error(run: Sequence[Reading]) -> float:
    """How far a steady change from the first to the last strays from the others."""
    first, *inner, last = run
    compass = [each.direction in POINTS for each in run]
    # The last steady direction before a variable wind is kept, unless it is the first's.
    if compass[0] == compass[-2] != compass[-1] and _turn(first, inner[-1]) >= 1:
        return inf
    worst = 0.0
    for each in inner:
        share = (each.time - first.time) / (last.time - first.time)
        off_speed = abs(first.speed + share * (last.speed - first.speed) - each.speed)
        before, after = (points_apart(end.direction, each.direction) for end in (first, last))
        detour = (before + after - points_apart(first.direction, last.direction)) / 2
        worst = max(worst, off_speed / _KNOTS, detour / _least_turn(each))
    return worst
