"""English "a" and "an"."""

from collections.abc import Sequence
from functools import partial

import regex

_ARTICLE = regex.compile(r"(?<![\w'’/-])([aA])n?(?=\s|$)")
_NEXT_WORD = regex.compile(r"\s+[\"“‘'(\[$£€]*(\w[\w,]*)")
_VOWEL_SOUND = regex.compile(
    r"""(?ix)
    hour | honest | hono | heir
    | 8 | (11|18)(\d{3}|,\d{3})*(?!\d|,\d)
    | (?! eu | ewe | onc?e\b | uni(?![nmd]) | u[bfkrstv][aeiour] | unanim ) [aeiouàáâäèéêíîóôöü]
    """
)
_LETTERS_WITH_VOWEL_SOUND = "AEFHILMNORSX"


def with_articles(parts: Sequence[str]) -> list[str]:
    """Fit each article to the next word. Those inside values, at the odd indexes, are left."""
    fitted = list(parts)
    for index in range(0, len(parts), 2):
        ahead = "".join(parts[index + 1 : index + 12])
        fitted[index] = _ARTICLE.sub(partial(_fit, parts[index] + ahead), parts[index])
    return fitted


def _fit(text: str, article: regex.Match[str]) -> str:
    following = _NEXT_WORD.match(text, article.end())
    if following is None:
        return article[0]
    return article[1] + ("n" if _takes_an(following[1]) else "")


def _takes_an(word: str) -> bool:
    letters = regex.split(r"[\d,]", word)[0]
    spelled_out = len(letters) == 1 or (letters.isupper() and len(letters) <= 3)
    if spelled_out:
        return letters[0].upper() in _LETTERS_WITH_VOWEL_SOUND
    return _VOWEL_SOUND.match(word) is not None
