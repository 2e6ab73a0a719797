"""Whether a space stands between two words, by Unicode's properties of their marks."""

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
    plain: bool  # whether its neighbours cannot change that


def spaces(shapes: Sequence[WordShape]) -> list[str]:
    """What goes before each word."""
    sides = list(map(_sides, shapes))
    printed = [at for at, shape in enumerate(shapes) if shape.text]
    tight = {at for at, side in enumerate(sides) if side.left}  # words with no space before them
    tight.update(at + 1 for at, side in enumerate(sides) if side.right)
    tight.update(printed[:1])
    if not all(side.plain for side in sides):
        words = [shapes[at] for at in printed]
        tight.update(printed[at] for at in _tight_by_context(words) if at < len(words))
    return ["" if at in tight else " " for at in range(len(shapes))]


def join(shapes: Sequence[WordShape], gaps: Sequence[str]) -> JoinedWords:
    """Put words together, each after its gap."""
    text = own = ""
    spans, joins = [], set[int]()
    for shape, space in zip(shapes, gaps, strict=True):
        start = len(text) + len(space)
        text += space + shape.text
        own += space + shape.own
        spans.append((start, len(text)))
        if shape.joined:
            joins.update(start + at for at in shape.joined)
    return JoinedWords(text, own, spans, joins)


def may_touch(before: str, after: str) -> bool:
    """Whether words that end and start so could be written with no space between them."""
    attaches = _ATTACHES_LEFT.match(after) or _ATTACHES_RIGHT.search(before)
    return bool(attaches) or _unspaced(before[-1:], after[:1])


@lru_cache(maxsize=1 << 14)
def _sides(shape: WordShape) -> _Sides:
    text, own, joined = shape
    attaches = bool(_ATTACHES_RIGHT.search(own))
    return _Sides(
        0 in joined or text[:1].isspace() or bool(_ATTACHES_LEFT.match(own)),
        len(text) in joined or text[-1:].isspace() or (attaches and not _SUSPENDED.search(own)),
        text.isascii() and own != ":" and not (_BY_CONTEXT.search(own) or QUOTE.search(own)),
    )


def _tight_by_context(words: Sequence[WordShape]) -> set[int]:
    tight = set()
    texts = ["", *(word.text for word in words), ""]
    quotes = quote_sides([word.text for word in words], [word.own for word in words])
    for at, (word, (left, right)) in enumerate(zip(words, quotes, strict=True)):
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
        if right:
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
