"""The length of a text, as every chart and table gives it."""

import regex

from pcru_studio.engine.corpus.tokens import UNSPACED

_WORD = regex.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")


def count_words(text: str) -> int:
    """What stands between spaces, but not a mark alone. Each Han character is a word."""
    return sum(any(map(str.isalnum, word)) for word in _WORD.findall(text))
