"""A forecast bulletin: for each period, the statement about the wind at 10 m."""

import re
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pcru_studio.engine.errors import FileError
from pcru_studio.engine.storage import read_text
from .data_files import MAX_WEATHER_FILE, find_date

_PERIOD = re.compile(r"FORECAST\s*(\d\d)(?:00)?\s*(?:[-–]|TO)\s*(\d\d)(?:00)?(?!\d)(.*)", re.I)
_WIND = re.compile(r"\s*10\s*M\s*:(.*)", re.I)
_NEW_ITEM = re.compile(r"\s*(?:$|\.\.\.|==|\d+\s*\.|[\w ()/]+:(?!\d))")


class WindStatement(NamedTuple):
    start: datetime
    end: datetime
    text: str


def read_bulletin(path: Path) -> list[WindStatement]:
    found: list[WindStatement] = []
    period, continues = None, False
    for number, line in enumerate(read_text(path, MAX_WEATHER_FILE).splitlines(), 1):
        if heading := _PERIOD.search(line):
            period, continues = _period(f"{path}: line {number}", heading), False
        elif period and (wind := _WIND.match(line)):
            found.append(WindStatement(*period, wind[1]))
            period, continues = None, True
        elif continues := continues and not _NEW_ITEM.match(line):
            found[-1] = found[-1]._replace(text=f"{found[-1].text} {line}")
    if not found:
        raise FileError(
            f"{path}: it has no wind statement. A bulletin has a heading such as "
            "“FORECAST 06-24 GMT, THURSDAY, 05-Oct 2000”, and then a line that starts with 10M:"
        )
    return [each._replace(text=" ".join(each.text.split())) for each in found]


def _period(place: str, heading: re.Match[str]) -> tuple[datetime, datetime]:
    try:
        day = find_date(heading[3])
    except ValueError as error:
        raise FileError(f"{place}: {error}.") from None
    if day is None:
        raise FileError(f"{place}: the heading has no date, such as 05-Oct 2000.")
    first, last = int(heading[1]), int(heading[2])
    start = datetime(day.year, day.month, day.day) + timedelta(hours=first)
    return start, start + timedelta(hours=(last - first) % 24 or 24)
