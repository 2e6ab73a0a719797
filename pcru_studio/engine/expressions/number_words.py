"""Numbers in words, and ordinals: twenty-one, third and 22nd."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from pcru_studio.engine.errors import InputError
from .formats import MAX_PLACES, writable, write_number
from .locales import base_language, no_rules
from .number_rules import NoWordsError, number_rules

MAX_READ = 1100  # `read_words` knows the words of each number up to this one

_Kind = Literal["numbers in words", "ordinals in words", "ordinals in digits"]
_PREFIXES: dict[_Kind, tuple[str, ...]] = {
    "numbers in words": ("spellout-numbering", "spellout-cardinal"),  # the first is for counting
    "ordinals in words": ("spellout-ordinal",),
    "ordinals in digits": ("digits-ordinal",),
}
_GENDERS = {"m": "masculine", "f": "feminine", "n": "neuter"}
_DEFAULT_FORMS = ("", "reale", "common", "masculine", "sinokorean")
# CLDR names these by their last letter, but m and n are genders here.
_GERMAN_ENDINGS = {"m": "em", "n": "en", "r": "er", "s": "es"}
# These say "one hundred and one", which CLDR calls verbose.
_WITH_AND = ("en_GB", "en_IE", "en_AU", "en_NZ", "en_ZA", "en_IN", "en_001", "en_150")
# CLDR's root writes "3." for every language that has no rule. It is right in these.
_WITH_FULL_STOP = re.compile(
    "bs|cs|da|de|dsb|et|eu|fi|fo|gsw|hr|hsb|hu|is|kl|lb|lv|nb|nds|nn|no|pl|se|sk|sl|sr|tr"
)
_UNSPOKEN = re.compile(r"[\s\-‐‑–−\xad\u200b-\u200f\u2060]")


def forms(language: str) -> list[str]:
    """The genders, cases and other forms that any of a language's numbers have."""
    return sorted({form for kind in _PREFIXES for form in _rule_sets(kind, language) if form})


def write_words(amount: Decimal, form: str, language: str) -> str:
    return _write(writable(amount), "numbers in words", form, language)


def write_ordinal_words(amount: Decimal, form: str, language: str) -> str:
    return _write(_position(amount), "ordinals in words", form, language)


def write_ordinal(amount: Decimal, form: str, language: str) -> str:
    amount = _position(amount)
    if not _WITH_FULL_STOP.fullmatch(base_language(language)):
        return _write(amount, "ordinals in digits", form, language)
    if form.strip() and _form_name(form) not in (*forms(language), *_GENDERS.values()):
        raise _no_form(form, "numbers", forms(language), language)
    return write_number(amount, 0, language) + "."


def read_words(tokens: tuple[str, ...], ordinal: bool, form: str, language: str) -> int | bool:
    """The number that tokens spell, True if they may spell another, or else False.

    Zero is a number too, so test the result with `is`.
    """
    kind: _Kind = "ordinals in words" if ordinal else "numbers in words"
    words = _words(_rule_set(kind, form, language), language)
    key = _key("".join(tokens))
    if key in words.known:
        return words.known[key]
    # A word such as "point" is no number alone, and "one two" has no word of a larger number.
    return (
        key not in words.pieces and _made_of(key, words.pieces) and not _made_of(key, words.small)
    )


@lru_cache(maxsize=4096)
def _write(amount: Decimal, kind: _Kind, form: str, language: str) -> str:
    name = _rule_set(kind, form, language)
    with suppress(NoWordsError):
        if amount.adjusted() >= -MAX_PLACES or not amount:
            return re.sub(" +", " ", "".join(_pieces(amount, name, language))).strip()
    raise InputError(
        f"The language {language} has no rule for {amount} among its {kind}. Use number()."
    )


def _pieces(amount: Decimal, name: str, language: str) -> list[str]:
    pieces = number_rules(language).pieces(amount, name)
    # Where its words or its endings run out, CLDR gives bare digits, or a warning.
    wrong = r"^[\d\s,.]*(?<!\.)$" if name.startswith("digits") else "[0-9]|^$"
    if re.search(f"ERROR|{wrong}", "".join(pieces)):
        raise NoWordsError
    return pieces


def _position(amount: Decimal) -> Decimal:
    if writable(amount) < 0 or amount != amount.to_integral_value():
        raise InputError(f"{amount} has no ordinal. Only a whole number from 0 up has one.")
    return amount


@cache
def _rule_sets(kind: _Kind, language: str) -> dict[str, str]:
    """The name of each form's rule set. The form "" is the default."""
    is_german = base_language(language) == "de"
    sets: dict[str, str] = {}
    for prefix in _PREFIXES[kind]:
        for name in number_rules(language).names:
            if name.startswith(prefix):
                form = name[len(prefix) + 1 :]
                sets.setdefault(_GERMAN_ENDINGS.get(form, form) if is_german else form, name)
    preferred = ("verbose",) if language in _WITH_AND else ()
    if (kind, base_language(language)) == ("ordinals in digits", "ru"):
        preferred = ("masculine",)  # the plain set has no ending at all
    if default := next((sets[f] for f in (*preferred, *_DEFAULT_FORMS) if f in sets), None):
        sets[""] = default
    if is_german and kind == "ordinals in words":
        sets |= dict.fromkeys(_GENDERS.values(), sets[""])  # der, die and das dritte
    return sets


@lru_cache(maxsize=1024)
def _rule_set(kind: _Kind, form: str, language: str) -> str:
    if not (sets := _rule_sets(kind, language)):
        raise no_rules(language, kind)
    if (name := _form_name(form)) not in sets:
        raise _no_form(form, kind, sets, language)
    return sets[name]


def _form_name(form: str) -> str:
    return "-".join(_GENDERS.get(word, word) for word in re.findall(r"[^\s_-]+", form.lower()))


def _no_form(form: str, kind: str, known: Iterable[str], language: str) -> InputError:
    listed = ", ".join(sorted(filter(None, known)))
    advice = f"Their forms are: {listed}." if listed else "They have only one, so name none."
    return InputError(f"In the language {language}, {kind} have no form {form!r}. {advice}")


class _Words(NamedTuple):
    """What a rule set can write, without case, spaces or hyphens."""

    known: dict[str, int | bool]
    pieces: frozenset[str]  # the words and parts of words in all its rules
    small: frozenset[str]  # those that the numbers below a thousand use


@cache
def _words(name: str, language: str) -> _Words:
    rules = number_rules(language)
    known: dict[str, int | bool] = {}
    small: set[str] = set()
    for number in sorted({*range(MAX_READ + 1), *rules.bases(name)}):
        with suppress(NoWordsError):
            pieces = _pieces(Decimal(number), name, language)
            key = _key("".join(pieces))
            if number > MAX_READ:
                known.setdefault(key, True)
            else:
                known[key] = True if key in known else number
            if number < 1000 and not name.endswith("-year"):  # 1984 has no word for thousand
                small.update(pieces)
    return _Words(known, _keys(rules.texts(name)), _keys(small))


def _made_of(key: str, pieces: frozenset[str]) -> bool:
    longest, ends = _longest(pieces), {0}
    for start in range(len(key)):
        if start in ends:
            stops = range(start + 1, min(start + longest, len(key)) + 1)
            ends.update(stop for stop in stops if key[start:stop] in pieces)
    return len(key) in ends


@cache
def _longest(pieces: frozenset[str]) -> int:
    return max(map(len, pieces), default=0)


def _keys(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(filter(None, map(_key, texts)))


def _key(text: str) -> str:
    """Decomposed, so that a word's key is the keys of its pieces, joined."""
    key = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    key = re.sub("(?<=[α-ω])[\u0301\u0308]+", "", key)  # Greek capitals drop these accents
    return _UNSPOKEN.sub("", key).replace("’", "'").replace("ı", "i").replace("i\u0307", "i")
