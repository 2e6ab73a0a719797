"""Whether a space stands between two words, by Unicode's properties of their marks."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from pcru_studio.engine.corpus.markup_spans import VALUE
from pcru_studio.engine.corpus.tokens import UNSPACED
from .quotes import QUOTE, quote_sides

RELATION = "\ufffb"  # masks the characters of a terminal relation, as `VALUE` does a value's
BLOCK, BREAK = "\u2029", "\u2028"  # stand for a block tag and a <br> while a text is written


class WordShape(NamedTuple):
    """A word as it prints. Only the rule's own marks bear on spacing, never a value's."""

    text: str
    own: str  # the text with `VALUE` or `RELATION` for each character that is not the rule's own
    joined: tuple[int, ...] = ()  # the offsets at which the rule wrote \b


class JoinedWords(NamedTuple):
    """Words with their spaces, before any letter or mark is changed."""

    text: str
    own: str
    spans: list[tuple[int, int]]  # of each word
    joins: set[int]  # the offsets at which a rule wrote \b


_JOINER = r"[\p{Hyphen}\p{lb=SY}]"  # hyphens and the slash
_CLOSING = r"[\p{Terminal_Punctuation}\p{Pe}\p{lb=PO}\p{lb=IN}\p{M}®™℠]"  # with % ° and …
_ATTACHES_LEFT = regex.compile(
    rf"(?!\.\d){_CLOSING}|{_JOINER}(?:\Z|(?!\d)\w)|['’](?!em)\p{{L}}{{1,2}}\b(?!['’]\Z)|(?i:n['’]t)\b"
)
_ATTACHES_RIGHT = regex.compile(rf"(?r)(?:\p{{lb=OP}}|(?<!\s|{_JOINER}){_JOINER})\Z")
_CURRENCY = regex.compile(r"(?r)(?<!\d\s?)(?!\p{lb=PO})\p{Sc}\Z")
_SUSPENDED = regex.compile(r"(?r)\w-\Z")  # the "pre-" of "pre- and post-war"
_CONJUNCTIONS = ("and", "or", "to", "und", "oder", "bis", "et", "ou", "en", "och", "og", "ja")
_BY_CONTEXT = regex.compile(r"(?r)(?:\$|\w-)\Z")
_AMOUNT = regex.compile(r"[-+−]?\.?\d")
_WIDE_MARK = regex.compile(r"(?=\p{P})[\p{ea=W}\p{ea=F}]")
_WIDE = regex.compile(rf"[{UNSPACED}\p{{lb=CJ}}]|(?=\d)\p{{ea=F}}")


class _Sides(NamedTuple):
    left: bool  # whether the word does without a space on that side, whatever stands there
    right: bool
    plain: bool  # whether its neighbours cannot change that, if its text is in ASCII


def spaces(shapes: Sequence[WordShape]) -> list[str]:
    """What goes before each word."""
    gaps, unsure = [], []
    is_held, is_first = False, True  # by the word before; among the words that print
    for at, (text, own, joined) in enumerate(shapes):
        left, right, plain = _sides(own)
        if joined:
            left, right = left or 0 in joined, right or len(text) in joined
        if text:
            left, is_first = left or is_first or text[0].isspace(), False
            right = right or text[-1].isspace()
            if not (plain and text.isascii()):
                unsure.append(at)
        gaps.append("" if left or is_held else " ")
        is_held = right
    if unsure:
        printed = [at for at, shape in enumerate(shapes) if shape.text]
        among = [bisect_left(printed, at) for at in unsure]
        for at in _tight_by_context([shapes[at] for at in printed], among):
            if at < len(printed):
                gaps[printed[at]] = ""
    return gaps


def join(shapes: Sequence[WordShape], gaps: Sequence[str]) -> JoinedWords:
    """Put words together, each after its gap."""
    text = own = ""
    spans, joins = [], set[int]()
    for (its_text, its_own, joined), space in zip(shapes, gaps, strict=True):
        if space:
            text += space
            own += space
        start = len(text)
        text += its_text
        own += its_own
        spans.append((start, len(text)))
        if joined:
            joins.update(start + at for at in joined)
    return JoinedWords(text, own, spans, joins)


def may_touch(before: str, after: str) -> bool:
    """Whether words that end and start so could be written with no space between them."""
    attaches = _ATTACHES_LEFT.match(after) or _ATTACHES_RIGHT.search(before)
    return bool(attaches) or _unspaced(before[-1:], after[:1])


@lru_cache(maxsize=1 << 14)
def _sides(own: str) -> _Sides:
    return _Sides(
        bool(_ATTACHES_LEFT.match(own)),
        bool(_ATTACHES_RIGHT.search(own)) and not _SUSPENDED.search(own),
        own != ":" and not (_BY_CONTEXT.search(own) or QUOTE.search(own)),
    )


def _tight_by_context(words: Sequence[WordShape], unsure: Sequence[int]) -> set[int]:
    """The words that have no space before them, because of those that are `unsure`."""
    tight = set()
    texts = ["", *(word.text for word in words), ""]
    quotes = [(False, False)] * len(words)
    if any(QUOTE.search(words[at].own) for at in unsure):
        quotes = quote_sides(texts[1:-1], [word.own for word in words])
    for at in unsure:
        word, (left, right) = words[at], quotes[at]
        before, after = texts[at], texts[at + 2]
        follows_number = before[-1:].isdigit()
        if word.own == ":":
            right = follows_number and after[:1].isdigit()
        elif word.own == "−":
            right = after[:1].isdigit() and not follows_number
        elif word.own.endswith("°"):
            right = after in ("C", "F")
        elif _SUSPENDED.search(word.own):
            right = after not in _CONJUNCTIONS
        elif _CURRENCY.search(word.own):
            is_value = at + 1 < len(words) and words[at + 1].own.startswith(VALUE)
            right = bool(_AMOUNT.match(after)) or (is_value and not follows_number)
        if left or _unspaced(before[-1:], word.text[0]):
            tight.add(at)
        if right or (after and _unspaced(word.text[-1], after[0])):
            tight.add(at + 1)
    return tight


def _unspaced(last: str, first: str) -> bool:
    """Chinese and Japanese have a space only beside a word in another script."""
    if (last + first).isascii():
        return False
    if _WIDE_MARK.match(last) or _WIDE_MARK.match(first):
        return True
    wide = [bool(_WIDE.match(each)) for each in (last, first)]
    return all(wide) or (any(wide) and not (first if wide[0] else last).isalpha())
