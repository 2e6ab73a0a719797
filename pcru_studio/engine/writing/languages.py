"""How languages other than English write their marks, and how to read those back."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import regex

from pcru_studio.engine.corpus.tokens import match_key
from .capitals import without_greek_accents
from .elision import ELIDED, SHORT_FORMS
from .spacing import WordShape

NO_BREAK, NARROW = "\u00a0", "\u202f"

# The outer pair and the inner one. Babel leaves out CLDR's delimiters.
_QUOTES = {
    locale: marks
    for marks, locales in {
        "„“‚‘": "bs cs de et hr is lb sk sl sr",
        "„“„“": "bg lt mk",
        "«»“”": "ca el es eu fr gl it pt_AO pt_MZ pt_PT",
        "«»„“": "be ru uk",
        "«»‹›": "de_CH de_LI fa fr_CH it_CH rm",
        "«»‘’": "nb nn no",
        "„”«»": "pl ro",
        "„”»«": "hu",
        "””’’": "fi sv",
        "“”‘’": "az da es_419 es_MX es_US id ko lv nl pt th tr vi zh",
        "「」『』": "ja zh_HK zh_Hant zh_MO zh_TW",
    }.items()
    for locale in locales.split()
}
# The space before each mark, and after «.
_FRENCH = {";": NARROW, "!": NARROW, "?": NARROW, ":": NO_BREAK, "«": NO_BREAK, "»": NO_BREAK}
_SPACES = {
    "fr": _FRENCH,
    "fr_CA": {**_FRENCH, ";": "", "!": "", "?": ""},
    "fr_CH": dict.fromkeys(";!?:«»‹›", NARROW),
}
_POINTING_IN = ("cs", "da", "de", "hr", "hu", "sk", "sl")  # where » opens a quotation
_TURNED = str.maketrans("«»‹›", "»«›‹")


class Conventions(NamedTuple):
    locale: str
    language: str  # without its region or script
    quotes: str


@lru_cache(maxsize=64)
def conventions(locale: str) -> Conventions | None:
    """Those of a locale such as `de_CH`. English has none beyond the usual."""
    locale = locale.replace("-", "_")
    language = locale.partition("_")[0].lower()
    if language in ("", "en"):
        return None
    return Conventions(locale, language, _QUOTES.get(_nearest(locale, _QUOTES), ""))


@lru_cache(maxsize=64)
def mark_spaces(locale: str) -> Mapping[str, str]:
    """The no-break space that goes with each mark. "" means that only a written space is one."""
    return _SPACES.get(_nearest(locale, _SPACES), {})


@lru_cache(maxsize=64)
def percent_space(locale: str) -> str:
    """What CLDR puts between a number and its percent sign."""
    from babel import Locale, UnknownLocaleError

    try:
        pattern = Locale.parse(locale).percent_formats[None].pattern
    except (UnknownLocaleError, ValueError):
        return ""
    return found[0] if (found := regex.search(r"(?<=0)\s(?=%)", pattern)) else ""


def _nearest(locale: str, table: Mapping[str, object]) -> str:
    language, *others = locale.lower().split("_")
    names = (f"{language}_{each.upper() if len(each) < 4 else each.title()}" for each in others)
    return next((name for name in names if name in table), language)


@lru_cache(maxsize=1 << 14)
def for_spacing(shape: WordShape, usage: Conventions) -> WordShape:
    """A word as the rules of spacing should see it, so that `l'` holds to the next and » opens."""
    text, own, joined = shape
    if usage.language in _POINTING_IN and not usage.quotes.startswith("«"):
        own = own.translate(_TURNED)
    stem = own.endswith(("'", "’")) and regex.search(r"(?r)(?<![\w\ufffc])(\p{L}+).\Z", own)
    if stem and (pattern := elided(usage.language)) and pattern.fullmatch(stem[1].casefold()):
        own, joined = own[:-1] + "e", (*joined, len(text))  # the apostrophe closes no quotation
    return WordShape(text, own, joined)


def elided(language: str) -> regex.Pattern[str] | None:
    """What matches the small letters before the apostrophe of an elided word, as in `qu'il`."""
    usage = conventions(language)
    return ELIDED.get(usage.language) if usage else None


@lru_cache(maxsize=64)
def readings(language: str) -> Mapping[str, tuple[str, ...]]:
    """For the key of a text's token, those of the rules' other tokens that are written as it."""
    if not (usage := conventions(language)):
        return {}
    quotes = {key: ('"',) for key in map(match_key, usage.quotes) if key != '"'}
    return {**quotes, **SHORT_FORMS.get(usage.language, {})}


def language_key(key: str, language: str) -> str:
    """A `match_key` without what the language's capitals lose: in Greek, the accents."""
    usage = conventions(language)
    return without_greek_accents(key) if usage and usage.language == "el" else key
