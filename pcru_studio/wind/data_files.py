"""A `.tab` file: the wind that a weather model predicts for every few hours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pcru_studio.engine.errors import FileError
from pcru_studio.engine.storage import MEGABYTE, read_text
from .vectors import MAX_KNOTS, POINTS, VARIABLE

MAX_WEATHER_FILE = 5 * MEGABYTE
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_DATE = re.compile(
    r"(?<![\d/])(?:(?P<y>\d{4})-(?P<m>\d\d)-(?P<d>\d\d)|"
    rf"(?P<day>\d\d?)[-./ ](?P<month>\d\d?(?=[-./])|{'|'.join(_MONTHS)})[A-Z]*[-./, ]+"
    r"(?P<year>\d{4}|\d\d))(?!\d)"
)
_STAMP = re.compile(r"(\d\d?)/(\d\d?)(?:00)?Z?")


class Reading(NamedTuple):
    time: datetime
    direction: str
    speed: float  # in knots, at 10 m
    gust: float

    @property
    def stamp(self) -> str:
        """The time as a wind vector writes it."""
        return f"{self.time.hour or 24:02}00"


@dataclass(frozen=True)
class DataFile:
    site: str
    readings: tuple[Reading, ...]

    def between(self, start: datetime, end: datetime) -> list[Reading]:
        return [each for each in self.readings if start <= each.time <= end]


def read_data_file(path: Path) -> DataFile:
    """A site, a date, and lines of day/hour, direction, speed and gust. Wave data may follow."""
    site, day, readings = "", None, list[Reading]()
    for number, line in enumerate(read_text(path, MAX_WEATHER_FILE).splitlines(), 1):
        cells = re.split(
            r"[\s;]+|(?<!\d),|,(?!\d+(?:[\s;]|$))", line.replace('"', " ").strip().upper()
        )
        try:
            if stamp := _STAMP.fullmatch(cells[0]):
                if day is None:
                    raise ValueError("no date, such as 05-10-00, stands above it")
                readings.append(_reading(day, stamp, [cell for cell in cells[1:] if cell]))
                day = readings[-1].time.date()
                if readings[1:] and readings[-1].time <= readings[-2].time:
                    raise ValueError("its time is not after that of the line before")
            elif not readings and (found := find_date(line)):
                day = found
            elif day is None and line.strip():
                site = line.strip()
        except ValueError as error:
            raise FileError(f"{path}: line {number}: {error}.") from None
    if not readings:
        raise FileError(f"{path}: it has no line of wind data, such as: 05/06 SSW 18 22 27")
    return DataFile(site, tuple(readings))


def find_date(text: str) -> date | None:
    """The date in a text: day first, unless as 2000-10-05. Raises `ValueError` if impossible."""
    if not (found := _DATE.search(text.upper())):
        return None
    if found["y"]:
        return date(int(found["y"]), int(found["m"]), int(found["d"]))
    month = _MONTHS.index(found["month"]) + 1 if found["month"] in _MONTHS else int(found["month"])
    year = datetime.strptime(found["year"], "%Y" if found["year"][2:] else "%y").year
    return date(year, month, int(found["day"]))


def _reading(since: date, stamp: re.Match[str], cells: Sequence[str]) -> Reading:
    days = (since + timedelta(ahead) for ahead in range(-1, 31))
    day = next((each for each in days if each.day == int(stamp[1])), None)
    if day is None or int(stamp[2]) > 24:
        raise ValueError(f"{stamp[0]} is not a day and an hour")
    if len(cells) < 3:
        raise ValueError("a direction, a speed and a gust must follow the time")
    if cells[0] not in (*POINTS, *VARIABLE):
        raise ValueError(f"{cells[0][:20]} is not a direction")
    time = datetime(day.year, day.month, day.day) + timedelta(hours=int(stamp[2]))
    return Reading(time, cells[0], _knots(cells[1]), _knots(cells[2]))


def _knots(cell: str) -> float:
    if not re.fullmatch(r"\d+([.,]\d+)?", cell) or float(cell.replace(",", ".")) > MAX_KNOTS:
        raise ValueError(f"{cell[:20]} is not a speed from 0 to {MAX_KNOTS} knots")
    return float(cell.replace(",", "."))
