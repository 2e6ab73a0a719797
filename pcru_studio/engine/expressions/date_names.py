"""Reading a date that has words in it: 30 September 2026, or Wed 30/9/26."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from pcru_studio.engine.records.moments import ORDERS, Moment, Order, day_of, days, folded
from .date_patterns import parts_of
from .locales import locale_of

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_FILLERS = "st nd rd th er o of the at on uhr"
# Letters may touch a name only in scripts that have no spaces.
_LETTER = r"[^\W\d\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Hebrew}]"


class _Names(NamedTuple):
    numbers: dict[str, int]
    pattern: regex.Pattern[str]

    def taken_from(self, text: str) -> Iterator[tuple[int, str, str]]:
        """Each name in a text, as its number, with the text before it and after it."""
        for found in self.pattern.finditer(text):
            yield self.numbers[found[0]], text[: found.start()], text[found.end() :]


def named_days(text: str, language: str) -> dict[Order, Moment]:
    """What a folded text with no time stands for, in the language or else in English."""
    if not re.search(r"\d", text):
        return {}
    for each in dict.fromkeys([language, "en"]):
        if found := _days(text, each):
            return found
        for weekday, before, after in _names("days", each).taken_from(text):
            found = _days(f"{before} {after}", each)
            # A weekday that is not the date's own leaves it unknown which of them is meant.
            if found := {
                o: m for o, m in found.items() if m.has_day and m.key.weekday() == weekday
            }:
                return found
    return {}


def _days(text: str, language: str) -> dict[Order, Moment]:
    fillers = _fillers(language)
    if found := days(text.strip(" ,.()")) or days(fillers.sub(" ", text).strip(" ,.()")):
        return found
    for month, *sides in _names("months", language).taken_from(text):
        before, after = (re.findall(r"[^-\s,./'’()،]+", fillers.sub(" ", s)) for s in sides)
        if not all(number.isdecimal() for number in before + after):
            continue
        match before + after:
            case [year] if len(year) == 4:
                day = day_of(year, month, None)
            case [year, number] if len(year) == 4 and len(number) <= 2:
                day = day_of(year, month, number)
            case [number, year] if len(year) in (2, 4) and len(number) <= 2:
                day = day_of(year, month, number)
            case _:
                continue
        if day:
            return dict.fromkeys(ORDERS, day)
    return {}


@cache
def _names(kind: str, language: str) -> _Names:
    """The names of the months, or of the days. One that two of them share is left out."""
    if language == "en":
        listed, first = (_MONTHS, 1) if kind == "months" else (_WEEKDAYS, 0)
        pairs = {(name, number) for number, name in enumerate(listed.split(), first)}
        pairs |= {("thurs", 3)} if kind == "days" else set()
    else:
        contexts = getattr(locale_of(language), kind)
        pairs = {
            (folded(name).strip("."), number)
            for context in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
            for number, name in contexts[context][width].items()
        }
    short = {(name[:n], number) for name, number in pairs for n in (3, 4) if name.isalpha()}
    if language != "en":  # Mar is March, although the Finnish for November starts so too
        short = {pair for pair in short if pair[0] not in _names(kind, "en").numbers}
    numbers = {k: v for k, v in (_unshared(short) | _unshared(pairs)).items() if not k.isdecimal()}
    return _Names(numbers, _any_of([*numbers]))


def _unshared(pairs: set[tuple[str, int]]) -> dict[str, int]:
    names = [name for name, _ in pairs]
    return {name: number for name, number in pairs if names.count(name) == 1}


@cache
def _fillers(language: str) -> regex.Pattern[str]:
    """The words in a language's dates that say nothing: the de of 3 de abril, the th of 4th."""
    words = _FILLERS.split()
    if language != "en":
        locale = locale_of(language)
        patterns = [*locale.date_formats.values(), *locale.datetime_formats.values()]
        texts = (text for each in patterns for text, _ in parts_of(getattr(each, "pattern", each)))
        words += regex.findall(r"[\p{L}\p{M}]+", folded(" ".join(texts)))
        words += ["um", "à", "a", "las", "às", "alle", "om", "kl", "le", "el", "den", "am", "il"]
    return _any_of([word for word in words if word != "am" or language.startswith("de")])


def _any_of(words: list[str]) -> regex.Pattern[str]:
    choices = (
        ("(?<!\\d)" if word[0].isdecimal() else f"(?<!{_LETTER})")
        + regex.escape(word)
        + ("(?!\\d)" if word[-1].isdecimal() else f"(?!{_LETTER})")
        for word in sorted(filter(None, words), key=len, reverse=True)
    )
    return regex.compile("|".join(choices) or "(?!)")
