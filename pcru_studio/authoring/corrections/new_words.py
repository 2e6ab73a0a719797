"""Spelling a right side from items that are kept and tokens that were typed."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Terminal, flattened
from pcru_studio.engine.grammar.values import escape
from pcru_studio.engine.writing.words import Word, write
from .text_change import TokenisedText

_BARE = regex.compile(r"[\p{Ll}\p{Lo}\p{M}\p{N}]+(?:['’/-][\p{Ll}\p{Lo}\p{M}\p{N}]+)*|[.,;:!?]")
_ENDS_CLAUSE = frozenset(".,;:!?")


class PlacedItem(NamedTuple):
    tokens: range  # of the new text; empty for a symbol that has no words in it
    written: str
    before: range | None = None  # its tokens in the old text
    is_value: bool = False


def right_side(
    placed: Sequence[PlacedItem], typed: Collection[int], text: TokenisedText, grammar: Grammar
) -> str:
    items = sorted(
        [*placed, *_words(typed, text, grammar)],
        key=lambda each: (each.tokens.start, bool(each.tokens), (each.before or range(0)).start),
    )
    gaps = {
        second.tokens: _gap(first, second, text)
        for first, second in pairwise(each for each in items if each.tokens)
    }
    parts = (
        part for each in items for part in (each.tokens and gaps.get(each.tokens), each.written)
    )
    return " ".join(part for part in parts if isinstance(part, str) and part) or '""'


def _words(typed: Collection[int], text: TokenisedText, grammar: Grammar) -> Iterator[PlacedItem]:
    """Tokens with no space between them are one word, apart from a mark that ends a clause."""
    runs: list[range] = []
    for at in sorted(typed):
        is_last = at + 1 not in typed or text.is_spaced(at + 1)
        stands_alone = text.is_spaced(at) or (text.keys[at] in _ENDS_CLAUSE and is_last)
        if runs and runs[-1].stop == at and not stands_alone:
            runs[-1] = range(runs[-1].start, at + 1)
        else:
            runs.append(range(at, at + 1))
    items = (item for rule in grammar.rules for item in flattened(rule.right))
    names = {part for item in items if isinstance(item, Terminal) for part in item.fixed}
    for run in runs:
        word = _spelled(run, text)
        if "upper_case" in grammar.output:
            word = word.lower()
        elif word not in names and word[1:].islower() and word[1:2].isalpha():
            word = text.keys[run.start][0] + word[1:]  # without the capital that starts a sentence
        yield PlacedItem(run, word if _BARE.fullmatch(word) else f'"{escape(word)}"')


def _gap(first: PlacedItem, second: PlacedItem, text: TokenisedText) -> str:
    """What overrules the usual spacing between two items, where the text has another."""
    wanted = text.text[text.tokens[first.tokens[-1]].end : text.tokens[second.tokens.start].start]
    are_as_before = first.before and second.before and first.before.stop == second.before.start
    if "\n" in wanted:
        return "" if are_as_before else f'"{escape(wanted)}"'
    words = [
        Word(("", spelled) if each.is_value and each.written[0] == "{" else (spelled,))
        for each in (first, second)
        for spelled in [_spelled(each.tokens, text)]
    ]
    (_, end), (start, _) = write(words, ())[1]
    if bool(wanted) == (end < start) or (are_as_before and _is_own(first, second)):
        return ""
    return '" "' if wanted else r'"\b"'


def _is_own(*items: PlacedItem) -> bool:
    """Whether an item has spacing of its own, which two words in isolation cannot show."""
    return any(regex.search(r'\\b|" | "|\\"|[“”‘„«»]|^\p{Lu}', each.written) for each in items)


def _spelled(tokens: range, text: TokenisedText) -> str:
    return text.text[text.tokens[tokens.start].start : text.tokens[tokens[-1]].end]
