"""Texts to tokens: words, numbers and single marks."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from pcru_studio.engine.grammar.values import number, spell

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
LETTER = rf"[^\W{UNSPACED}]"  # of a script that puts spaces between its words

_NUMBER = rf"(?:[1-9]\d{{0,2}}(?:,\d{{3}})+(?!\d)|\d+)(?:\.\d+)?(?!{LETTER})"
_DECIMAL_WITH_UNIT = rf"\d+\.\d+{LETTER}*"
_TOKEN = rf"{_DECIMAL_WITH_UNIT}|{_NUMBER}|{LETTER}+|(?=[^\s\p{{Cf}}\x1c-\x1f])\X"
_UNSIGNED = regex.compile(_TOKEN)
_SIGNED = regex.compile(rf"(?<!{LETTER}|[)\]%°])[-−](?:{_DECIMAL_WITH_UNIT}|{_NUMBER})|{_TOKEN}")
_PLAIN_MARKS = str.maketrans("‘’“”‐‑–−", "''\"\"----")


class Token(NamedTuple):
    """A stretch of a text, in code points."""

    start: int
    end: int
    text: str


def tokenise(text: str, *, signs: bool = True) -> list[Token]:
    """Split a text. With `signs`, the -3 of "at -3" is one token, but never the -20 of "16-20"."""
    pattern = _SIGNED if signs else _UNSIGNED
    return [Token(*found.span(), found[0]) for found in pattern.finditer(text)]


@lru_cache(maxsize=1 << 15)
def match_key(token: str, a_an: bool = False) -> str:
    """The form in which tokens are compared: without case, Unicode form or number spelling."""
    key = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", token).casefold())
    key = without_dots("".join(key.translate(_PLAIN_MARKS).split()))
    if (value := number(key)) and not isinstance(value.key, str):
        return spell(value.key)
    return "a" if a_an and key == "an" else key


@lru_cache(maxsize=1 << 15)
def match_keys(text: str, a_an: bool = False) -> tuple[str, ...]:
    return tuple(match_key(token, a_an) for token in _SIGNED.findall(text))


def without_dots(key: str) -> str:
    """Fold Turkish ı into i: both have the capital I, so ignoring case makes them one letter."""
    return key if key.isascii() else key.replace("ı", "i").replace("i\u0307", "i")


def first_tokens(text: str, start: int, end: int) -> list[Token]:
    """The first token of a stretch, read with a sign and without, if they differ."""
    found = (pattern.search(text, start, end) for pattern in (_SIGNED, _UNSIGNED))
    return list(dict.fromkeys(Token(*each.span(), each[0]) for each in found if each))
