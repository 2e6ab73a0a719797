"""Choosing English "a" or "an" by the sound of the next word."""

import unicodedata
from collections.abc import Container
from functools import lru_cache

import regex

from .spacing import BLOCK

_ARTICLE = regex.compile(r"(?<=\A|[\s\p{lb=OP}\p{Pi}\"—–]|\s')[aA][nN]?(?=\s)")
_NEXT_WORD = regex.compile(
    rf"[^\S{BLOCK}]+[\p{{Quotation_Mark}}\p{{lb=OP}}\p{{Sc}}*_#]*([-+−.]?\w[\w,]*)"
)
# No article comes before these, so the "a" of "plan a is" is the letter.
_AFTER_A_LETTER = regex.compile(r"\s+(?:and|are|as|at|if|in|into|is|it|of|on|or)(?![\w'’-])")

_VOWEL_SOUND = regex.compile(
    r"""(?ix)
    hour | honest | honou?r | heir | y[^aeiou\W]
    | 8 | (11|18) ( \d\d | (\d{3}|,\d{3})* ) (?!\d|,\d)     # 1892 is read as a year
    | (?! eu(?!ler) | ewe | one(?!r) | once | oui | ufo | uga | ukr | ukul | unanim | unary | unesco
        | uni(?![nm]|d(?!ir)|ron) | (?!uber)u[brstv][aeiou] ) [aeiouæœø]
    """
)
_LETTERS_WITH_VOWEL_SOUND = "AEFHILMNORSX"
_FIRST_LETTERS = regex.compile(r"\p{Lu}{2,}(?=s?\b|\d)|\p{L}(?=\p{Lu}|\P{L}|\Z)|\p{L}+")
_SPEAKABLE = regex.compile(
    r"(?i)(?:[^aeiou]|[bcfgps]l|[bcdfgpt]r|[cpstw]h|s[ckmnptw]|s[cpt]r|sch|thr|sq|[dt]w|[gkp]n|rh|wr)"
    r"[aeiouy]|[aeio]|u(?:gl|lt|mb|n[^h]|p[^sc]|r[bg]|tt|s[eh])"
)
_READ_AS_A_WORD = regex.compile(
    "FAX|FIT|FUN|HOT|HUB|LAN|LOW|MAC|MAP|NEW|ONE|RAM|RED|ROM|SAD|SIM|Ft|Lt|Mrs?|Ms|Mt|Sgt|Sr|St"
)


def fit_articles(letters: list[str], text: str, own: str, starts: Container[int]) -> None:
    """Fit the rules' own articles to the next word. "A" is one only at a sentence's start."""
    for article in _ARTICLE.finditer(own):
        start, end = article.span()
        following = _NEXT_WORD.match(text, end)
        if not following or _AFTER_A_LETTER.match(text, end):
            continue
        if article[0].islower() or start in starts:
            ending = (article[0][1:] or "n") if takes_an(following[1]) else ""
            letters[start:end] = [text[start] + ending, ""][: end - start]


@lru_cache(maxsize=4096)
def takes_an(word: str) -> bool:
    bare = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    first = _FIRST_LETTERS.match(bare)
    if first and _is_spelled_out(first[0]):
        return bare[0].upper() in _LETTERS_WITH_VOWEL_SOUND
    # Only a plain u can sound as "you".
    return bool(_VOWEL_SOUND.match(bare)) or (bare[:1] in "uU" and not word[:2].isascii())


def _is_spelled_out(letters: str) -> bool:
    """Whether a word is said letter by letter, as HTML, mRNA and Xbox are, and NASA is not."""
    if _READ_AS_A_WORD.fullmatch(letters):
        return False
    if len(letters) == 1 or regex.fullmatch(r"(?i)[^aeiouy]+|x[^aeiouy].*", letters):
        return letters.isascii()
    return letters.isupper() and (len(letters) <= 3 or not _SPEAKABLE.match(letters))
