"""A derivation's words, joined and cased as people write them."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import regex

from pcru_studio.corpus.tokens import UNSPACED
from pcru_studio.expansion.articles import with_articles


class Word(NamedTuple):
    """A terminal with its values filled in."""

    parts: tuple[str, ...]  # the rule's own text and values by turns, the rule's own first
    is_relation: bool = False

    @property
    def text(self) -> str:
        return "".join(self.parts)


_WIDE = rf"[{UNSPACED}\u3000-\u303f\uff01-\uff20]"
_LEANS_LEFT = regex.compile(r"[,;:!?)\]}%°”»…’]|\.(?!\d)|'\w{1,2}\b|['/-]$|[/-](?!\d)\w|n't\b")
_LEANS_RIGHT = regex.compile(r"(?r)(?:[(\[{“‘«¿¡$£]|(?<!\s)[/-]|^'|^’)$")
_WIDE_END = regex.compile(rf"(?r){_WIDE}$")
_WIDE_START = regex.compile(_WIDE)
_STOP_OR_LETTER = regex.compile(r"([.!?][\"”’')]*(?=\s|$)|\n)|\w")


def write(words: Sequence[Word], options: Collection[str]) -> tuple[str, list[tuple[int, int]]]:
    """The text, and where each word stands in it. No word may be empty."""
    parts: list[str] = []  # values stand at the odd indexes, as they do within a word
    fixed: set[int] = set()  # the parts of terminal relations, which a realiser must get unchanged
    bounds = []
    for word, space in zip(words, _spaces(words), strict=True):
        parts += space, ""
        first = len(parts)
        parts += word.parts
        parts += [""] * (len(parts) % 2)
        bounds.append((first, len(parts)))
        if word.is_relation:
            fixed.update(range(first, len(parts)))

    if options:
        changed = with_articles(parts) if "a_an" in options else parts
        if "upper_case" in options:
            changed = [part.upper() for part in changed]
        elif "sentence_case" in options:
            changed = _sentence_case(changed)
        parts = [parts[i] if i in fixed else part for i, part in enumerate(changed)]
    offsets = [0, *accumulate(map(len, parts))]
    return "".join(parts), [(offsets[first], offsets[last]) for first, last in bounds]


def _spaces(words: Sequence[Word]) -> list[str]:
    """What goes before each word."""
    spaces = []
    joins = True
    in_quotes = False
    before = ""
    for word in words:
        text = word.text
        left, right = _leanings(word)
        quotes = sum(part.count('"') for part in word.parts[::2])
        left = left or (in_quotes and word.parts[0].startswith('"'))
        in_quotes ^= quotes % 2 == 1
        wide = not text.isascii() and _WIDE_START.match(text) is not None
        wide_before = not before.isascii() and _WIDE_END.search(before) is not None
        unspaced = (wide and wide_before) or (
            (wide or wide_before) and not (before[-1:] if wide else text[0]).isalpha()
        )
        spaces.append("" if joins or left or unspaced else " ")
        clock = text == ":" and before[-1:].isdigit()
        following = words[len(spaces)].text if clock and len(spaces) < len(words) else ""
        joins = right or (in_quotes and text.endswith('"')) or following[:1].isdigit()
        before = text
    return spaces


@lru_cache(maxsize=1 << 14)
def _leanings(word: Word) -> tuple[bool, bool]:
    """Whether a word does without a space on its left, and on its right."""
    text = word.text
    own_start, own_end = bool(word.parts[0]), len(word.parts) % 2 == 1
    return (
        text[0].isspace() or (own_start and _LEANS_LEFT.match(text) is not None),
        text[-1].isspace() or (own_end and _LEANS_RIGHT.search(text) is not None),
    )


def _sentence_case(parts: Sequence[str]) -> list[str]:
    cased = []
    opening = True
    for index, part in enumerate(parts):
        letters = list(part)
        following = next((later[0] for later in parts[index + 1 : index + 6] if later), "")
        for found in _STOP_OR_LETTER.finditer(part + following):
            if found.start() >= len(part):
                break
            if found[1]:
                opening = opening or index % 2 == 0
            elif opening:
                letters[found.start()] = found[0].title() if found[0].islower() else found[0]
                opening = False
        cased.append("".join(letters))
    return cased
