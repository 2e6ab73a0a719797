"""Reading dates and times from data, and writing them as a language does."""

from functools import cache, lru_cache

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.records.cells import Cell, without_note
from pcru_studio.engine.records.moments import (
    MAX_LENGTH,
    ORDERS,
    YEAR_LAST,
    Moment,
    day_of,
    days,
    folded,
    only_time,
    usual,
    without_time,
)
from .date_names import named_days
from .date_patterns import (
    DAY_FIELDS,
    LENGTHS,
    MONTH_FIELDS,
    TIME_FIELDS,
    ZONE_FIELDS,
    check_pattern,
    parts_of,
)
from .locales import ROOT, locale_of, no_rules

__all__ = ["Moment", "check_pattern", "read_moment", "write_date", "write_time"]


def read_moment(text: str, language: str, order: str = "") -> Moment | None:
    """The date or time that a text stands for, if any.

    `order`, "day" or "month", decides a date such as 03/04/2026 that its file has left open.
    """
    if order not in ("", *ORDERS):
        raise InputError(f"A date has the day or the month first, not the {order}.")
    text = without_note(text)
    if isinstance(text, Cell) and text.moment:
        text = text.moment
    return _read(str(text), language, order) if len(text) <= MAX_LENGTH else None


def write_date(moment: Moment, pattern: str, language: str) -> str:
    """`pattern` is a length such as "long", which "" stands for, or else a CLDR pattern."""
    check_pattern(pattern := pattern or "long")
    if pattern in LENGTHS:
        pattern = _usual_pattern("date" if moment.has_day else "month", pattern, language)
    return _write(moment, pattern, language)


def write_time(moment: Moment, pattern: str, language: str) -> str:
    """As `write_date`, but "" stands for "short"."""
    check_pattern(pattern := pattern or "short")
    if pattern in LENGTHS:
        pattern = _usual_pattern("time", pattern, language)
    return _write(moment, pattern, language)


@lru_cache(maxsize=4096)
def _read(text: str, language: str, order: str) -> Moment | None:
    rest, clock = without_time(folded(text))
    if not rest or (clock and rest == "uhr"):
        return only_time(clock) if clock else None
    found = days(rest)
    if not found and any(map(str.isalpha, rest)):
        found = named_days(rest, language)
    if chosen := next((day for each, day in found.items() if each == order), None):
        return chosen.at(clock)
    meanings = [*dict.fromkeys(usual(found, rest).values())]
    if not order and (other := _with_year_first(rest, language)) and other not in meanings:
        meanings.append(other)
    if len(meanings) > 1:
        raise InputError(
            f"The date {text} is ambiguous: it may be {' or '.join(m.iso for m in meanings)}. "
            "Write it in one of those ways, or use day_first(x) or month_first(x) in the rule."
        )
    return meanings[0].at(clock) if meanings else None


def _with_year_first(text: str, language: str) -> Moment | None:
    """The day of 26/09/30, in a language that starts its dates with the year."""
    parts = YEAR_LAST.fullmatch(text)
    if parts and len(parts[1]) == len(parts[4]) == 2 and language != "en":
        fields = (
            field for _, field in parts_of(_usual_pattern("date", "short", language)) if field
        )
        if next(fields).startswith("y"):
            return day_of(parts[1], int(parts[3]), parts[4])
    return None


@cache
def _usual_pattern(kind: str, length: str, language: str) -> str:
    locale = locale_of(language)
    if kind != "month":
        return str((locale.date_formats if kind == "date" else locale.time_formats)[length].pattern)
    skeleton = {"short": "yM", "medium": "yMMM"}.get(length, "yMMMM")
    return str(locale.datetime_skeletons[skeleton].pattern)


def _write(moment: Moment, pattern: str, language: str) -> str:
    parts = _parts(pattern, language)
    needs = (
        (MONTH_FIELDS + DAY_FIELDS, moment.has_date, "date"),
        (DAY_FIELDS, moment.has_day, "day"),
        (TIME_FIELDS + ZONE_FIELDS, moment.has_time, "time of day"),
        (ZONE_FIELDS, moment.zone is not None, "offset from UTC"),
    )
    for letters, is_there, name in needs:
        if not is_there and any(field[0] in letters for _, field in parts if field):
            raise InputError(f'{moment.iso} has no {name}, which the pattern "{pattern}" needs.')
    from babel.dates import DateTimeFormat

    # French has an ordinal for a month's first day, which CLDR leaves out.
    is_named = any(field.startswith("MMM") for _, field in parts)
    is_first = is_named and moment.key.day == 1 and language.partition("_")[0] == "fr"
    fields = DateTimeFormat(moment.key.replace(tzinfo=moment.zone), locale_of(language))
    try:
        return "".join(
            text or ("1er" if field == "d" and is_first else fields[field]) for text, field in parts
        )
    except (LookupError, ValueError, OverflowError):
        raise no_rules(language, f'writing {moment.iso} by the pattern "{pattern}"') from None


@lru_cache(maxsize=1024)
def _parts(pattern: str, language: str) -> list[tuple[str, str]]:
    """A pattern's parts, if the language has the names that they need."""
    parts = parts_of(pattern)
    own, root = locale_of(language), locale_of(ROOT)
    for _, field in parts:
        # The root has M09 for a month, and English for a weekday.
        kind = "months" if field[:3] in ("MMM", "LLL") else "days"
        if kind == "months" or field[:1] == "E" or field[:3] in ("eee", "ccc"):
            names = (dict(getattr(each, kind)["format"]["wide"]) for each in (own, root))
            if next(names) == next(names):
                raise no_rules(language, f"the names of {kind}", 'Use a pattern such as "d.M.y".')
    # Only a zone's offset is known, and not its name.
    return [(text, "ZZZZ" if field.startswith((*"zvVO",)) else field) for text, field in parts]
