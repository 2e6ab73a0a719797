"""The length of a text, as every chart and table gives it."""

import regex

from .markup import visible
from .tokens import UNSPACED

_WORD = regex.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")


def count_words(text: str, markup: str = "") -> int:
    """Count the words between spaces. A lone mark is none, and each Han character is one."""
    return sum(any(map(str.isalnum, word)) for word in _WORD.findall(visible(text, markup)[0]))
