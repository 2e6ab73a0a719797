"""Dates and times as data spells them in digits: 2026-09-30, 30/9/26, 14:30 and 2:30 pm."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta, timezone
from functools import lru_cache
from typing import Literal, NamedTuple

Order = Literal["day", "month"]
ORDERS: tuple[Order, ...] = ("day", "month")

MAX_LENGTH = 100
YEAR_LAST = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)\.?")

_CENTURY_STARTS = 1950  # for a year of two digits, as in a spreadsheet
_YEAR_FIRST = [
    re.compile(r"(?P<y>\d{4}) ?(?P<gap>[-/.]) ?(?P<m>\d\d?) ?(?P=gap) ?(?P<d>\d\d?)\.?"),
    re.compile(r"(?P<y>(?:1[89]|2[01])\d\d)(?P<m>\d\d)(?P<d>\d\d)"),
    re.compile(r"(?P<y>\d{4}) ?[年년] ?(?P<m>\d\d?) ?[月월](?: ?(?P<d>\d\d?) ?[日일号])?"),
    re.compile(r"(?P<y>[12]\d{3})[-/](?P<m>\d\d?)"),
    re.compile(r"(?P<m>\d\d?)[-/](?P<y>[12]\d{3})"),
]
_HALF = r" ?(?P<half>[ap])\.? ?m\b\.?"
_SECONDS = r"(?P<s>\d\d)(?:[.,](?P<fraction>\d{1,9}))?"
_ZONE_NAME = r"z|utc|gmt|(?:[ecmpbijk]|[cew]e|a[ecw]|nz)[sd]?t"
_ZONE = rf"(?: ?(?P<zone>(?:utc|gmt)?[-+]\d\d?(?::?\d\d)?|{_ZONE_NAME})\b)?"
_RANGE = re.compile(r"(?<![\dt:])\d\d?:\d\d ?-\d\d?(?!\d)")  # 10:00-11:00 has no zone
_CLOCKS = [
    re.compile(rf"(?<![\d:])(?P<h>\d\d?):(?P<m>\d\d)(?::{_SECONDS})?(?![\d:])(?:{_HALF})?{_ZONE}"),
    re.compile(rf"(?<![\d:./-])(?P<h>\d\d?)(?:\.(?P<m>\d\d))?{_HALF}{_ZONE}"),
    re.compile(r"(?<![\d:.,/-])(?P<h>\d\d?) ?h(?: ?(?P<m>\d\d))?\b"),
    re.compile(rf"(?<=\d{{8}}t)(?P<h>\d\d)(?P<m>\d\d)(?:{_SECONDS})?{_ZONE}"),
    re.compile(r"(?<!\d)(?P<h>\d\d?)[時时시](?: ?(?P<m>\d\d?)[分분](?: ?(?P<s>\d\d?)[秒초])?)?"),
]


class Moment(NamedTuple):
    """A day, a month, a time of day, or a day with a time."""

    key: datetime  # the wall clock as written. A month has its first day, and a time the year 1
    has_date: bool = True  # a year and a month, at least
    has_day: bool = True
    has_time: bool = False
    zone: timezone | None = None

    @property
    def iso(self) -> str:
        day = self.key.date().isoformat()[: 10 if self.has_day else 7]
        if not self.has_time:
            return day
        clock = self.key.time().replace(tzinfo=self.zone).isoformat()
        return f"{day}T{clock}" if self.has_date else clock

    def at(self, clock: time | None) -> "Moment | None":
        """This day at a time. A month has no time."""
        if clock is None or not self.has_day:
            return None if clock else self
        assert clock.tzinfo is None or isinstance(clock.tzinfo, timezone)
        return Moment(datetime.combine(self.key, clock, None), True, True, True, clock.tzinfo)


def only_time(clock: time) -> Moment:
    assert clock.tzinfo is None or isinstance(clock.tzinfo, timezone)
    return Moment(datetime.combine(date.min, clock, None), False, False, True, clock.tzinfo)


def readings(text: str) -> dict[Order, Moment]:
    """What a text in digits stands for with the day first, and with the month first."""
    rest, clock = without_time(folded(text))
    if not rest:
        return dict.fromkeys(ORDERS, only_time(clock)) if clock else {}
    return {order: found for order, day in days(rest).items() if (found := day.at(clock))}


def plain_reading(text: str) -> Moment | None:
    """What a text in digits stands for, if that is clear without its file."""
    found = {*usual(readings(text), text).values()}
    return found.pop() if len(found) == 1 else None


def usual(found: dict[Order, Moment], text: str) -> dict[Order, Moment]:
    """The readings of a text that need no other evidence. With dots, the day comes first."""
    parts = YEAR_LAST.search(text)
    is_dotted = parts and parts[2] == "."
    return {order: each for order, each in found.items() if order == "day" or not is_dotted}


def folded(text: str) -> str:
    """A text in lower case, with plain digits and single spaces."""
    if not text.isascii():
        text = re.sub("[\u200e\u200f\u061c]", "", unicodedata.normalize("NFKC", text))
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), re.sub("[‐‑–−]", "-", text))
    return " ".join(text.casefold().split())


def without_time(text: str) -> tuple[str, time | None]:
    """The rest of a folded text, and the time of day that was in it."""
    for pattern in _CLOCKS:
        if (found := pattern.search(text)) and not _RANGE.search(text):
            try:
                clock = _clock(found.groupdict())
            except ValueError:
                break
            before = re.sub(r"(?<=\d)t$", "", text[: found.start()])
            return f"{before} {text[found.end() :]}".strip(" ,"), clock
    return text, None


@lru_cache(maxsize=1 << 13)
def days(text: str) -> dict[Order, Moment]:
    """The day or the month that a folded text with no time stands for, in each order."""
    if parts := YEAR_LAST.fullmatch(text):
        first, _, second, year = parts.groups()
        found = day_of(year, int(second), first), day_of(year, int(first), second)
        return {order: each for order, each in zip(ORDERS, found, strict=True) if each}
    for pattern in _YEAR_FIRST:
        if parts := pattern.fullmatch(text):
            day = day_of(parts["y"], int(parts["m"]), parts.groupdict().get("d"))
            return dict.fromkeys(ORDERS, day) if day else {}
    return {}


def day_of(year: str, month: int, day: str | None) -> Moment | None:
    """A day, or a whole month, if the calendar has it."""
    full = int(year) if len(year) > 2 else _CENTURY_STARTS + (int(year) - _CENTURY_STARTS) % 100
    if day is None and not 1000 <= full < 3000:
        return None
    try:
        return Moment(datetime(full, month, int(day or 1)), has_day=day is not None)
    except ValueError:
        return None


def _clock(parts: dict[str, str | None]) -> time:
    hour, minute, second = (int(parts.get(name) or 0) for name in "hms")
    if half := parts.get("half"):
        if hour > 12:
            raise ValueError
        hour = hour % 12 + 12 * (half == "p")
    microsecond = int((parts.get("fraction") or "").ljust(6, "0")[:6])
    return time(hour, minute, second, microsecond, _zone(parts.get("zone") or ""))


def _zone(text: str) -> timezone | None:
    """A zone's offset. A name such as CST has several, so it gives none."""
    if found := re.search(r"([-+])(\d\d??):?(\d\d)?$", text):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(-offset if found[1] == "-" else offset)
    return timezone(timedelta()) if text in ("z", "utc", "gmt") else None
