"""CLDR's languages, by their Babel identifiers. Babel is slow to import, so it comes late."""

from functools import cache
from typing import TYPE_CHECKING

from pcru_studio.engine.errors import InputError

if TYPE_CHECKING:
    from babel import Locale

ROOT = "root"  # what CLDR gives a language that has no data of its own


def locale_name(written: str) -> str:
    """The identifier of a language as an author wrote it: en_GB for en-gb."""
    key = written.strip().replace("-", "_").lower()
    if key == "en":
        return key
    known = _identifiers()
    if found := known.get(key) or known.get(_with_script(key)):
        return found
    near = [name for name in known.values() if base_language(name) == base_language(key)]
    raise InputError(
        f"There is no language {written!r}. "
        f"Write a code such as {', '.join(near[:8] or ['en', 'en_GB', 'de', 'pt_BR'])}."
    )


@cache
def language_names() -> dict[str, str]:
    """Each identifier with its English name."""
    english = locale_of("en")
    details = {**english.scripts, **english.territories, **english.variants}
    names = {}
    for identifier in _identifiers().values():
        language, *rest = identifier.split("_")
        within = f" ({', '.join(details.get(part, part) for part in rest)})" if rest else ""
        names[identifier] = english.languages.get(language, language) + within
    return names


@cache
def locale_of(language: str) -> "Locale":
    from babel import Locale

    return Locale.parse(language if language == ROOT else locale_name(language))


def base_language(language: str) -> str:
    return language.partition("_")[0]


def usual_script(language: str) -> str:
    """The script that a language is most likely written in, perhaps in one territory."""
    from babel.core import get_global

    likely = get_global("likely_subtags")
    found: str = likely.get(language) or likely.get(base_language(language), "_")
    return found.split("_")[1]


def no_rules(language: str, thing: str, advice: str = "") -> InputError:
    return InputError(f"The language {language} has no rules for {thing}. {advice}".strip())


@cache
def _identifiers() -> dict[str, str]:
    from babel.localedata import locale_identifiers

    return {name.lower(): name for name in sorted(locale_identifiers()) if name != ROOT}


def _with_script(key: str) -> str:
    """CLDR knows zh_TW only as zh_Hant_TW."""
    language, _, territory = key.partition("_")
    return f"{language}_{usual_script(f'{language}_{territory.upper()}')}_{territory}".lower()
