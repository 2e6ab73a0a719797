"""CLDR's patterns for dates and times, such as EEEE d MMMM, and the usual mistakes in them."""

import re
from functools import lru_cache

from pcru_studio.engine.errors import InputError

LENGTHS = ("short", "medium", "long", "full")
MONTH_FIELDS, DAY_FIELDS, TIME_FIELDS, ZONE_FIELDS = "GyuQqML", "YwWdDFEec", "abBhHKkmsS", "zZOvVxX"

_PART = re.compile(r"(?P<field>([a-zA-Z])\2*)|''|'(?P<quoted>(?:[^']|'')+)'|[^a-zA-Z']+")
_LONGEST = {"WF": 1, "dwhHKkms": 2, "D": 3, "yYuzOvV": 4, "GQqMLabBZxX": 5, "Eec": 6, "S": 9}
_QUOTE_WORDS = "Put words in single quotes, as in \"d 'de' MMMM\"."


def parts_of(pattern: str) -> list[tuple[str, str]]:
    """Each part of a pattern as a text and a field, of which one is empty."""
    return [
        ("", found[0]) if found["field"] else ((found["quoted"] or found[0]).replace("''", "'"), "")
        for found in _PART.finditer(pattern)
    ]


@lru_cache(maxsize=1024)
def check_pattern(pattern: str) -> None:
    if pattern not in LENGTHS and (mistake := _mistake(pattern)):
        raise InputError(f'"{pattern}" is not a pattern for a date or a time. {mistake}')


def _mistake(pattern: str) -> str:
    if pattern.count("'") % 2:
        return "A single quote is not closed. For an apostrophe, write two."
    if re.search(r"%[-_#]?[a-zA-Z]", re.sub("'[^']*'", "", pattern)):
        return 'Write CLDR\'s letters, with no %: "d MMMM y" for %d %B %Y, or "HH:mm" for %H:%M.'
    fields = [field for _, field in parts_of(pattern) if field]
    letters = "".join(field[0] for field in fields)
    if not fields or pattern.strip().lower() in LENGTHS:
        return f'Write {", ".join(LENGTHS)}, or letters such as "d MMMM y".'
    for field in fields:
        longest = next((n for known, n in _LONGEST.items() if field[0] in known), 0)
        if field[0] == "d" and len(field) > longest:
            return "For the name of the weekday, write EEE or EEEE."
        if field == "A":
            return "For AM or PM, write a."
        if len(field) > longest:
            return f"{field} stands for nothing. {_QUOTE_WORDS}"
    # These would print the number of the weekday, or the seconds, in the middle of a word.
    if word := re.search(r"\b(?:de|das?|em|les?|as|um|am)\b", re.sub("'[^']*'", " ", pattern)):
        return f"The letters of {word[0]} stand for parts of the date. {_QUOTE_WORDS}"
    has = {*letters}.intersection
    if has("Y") and not has("w"):
        return "Y is the year that a week belongs to, which differs around New Year. Write y."
    if has("D") and has("ML"):
        return "D is the day of the year. For the day of the month, write d."
    if re.search("[hHkK]M|Ms", letters) and not has("m"):
        return "M is the month. For minutes, write mm."
    if has("dDyY") and re.search("(?<![hHkK])m(?!s)", letters):
        return "m is the minute. For the month, write M."
    return ""
