"""What both metrics need to know of one text and its references."""

import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from pcru_studio.engine.libraries import needing_libraries

ORDER = 5

WordGram = tuple[str, ...]

_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


@dataclass(frozen=True)
class SegmentCounts:
    length: int
    reference_lengths: tuple[int, ...]
    matches: Mapping[WordGram, int]  # each counted at most as often as one reference has it
    matched: Sequence[int]  # their sum for each order

    def total(self, order: int) -> int:
        """How many n-grams of an order the text has."""
        return max(self.length - order + 1, 0)


def words(text: str, case_sensitive: bool = False) -> WordGram:
    """mteval's tokens. It lowers only A to Z, so `Č` and `č` stay apart."""
    text = unicodedata.normalize("NFC", text)
    tokens = _tokeniser()(text)
    return tuple((tokens if case_sensitive else tokens.translate(_LOWER)).split())


def grams(tokens: WordGram) -> list[WordGram]:
    return [tokens[at : at + n] for n in range(1, ORDER + 1) for at in range(len(tokens) - n + 1)]


class References:
    """The references of one text."""

    def __init__(self, texts: Sequence[WordGram]) -> None:
        self.texts = texts
        self._lengths = tuple(map(len, texts))
        self._most = Counter(grams(texts[0]))
        for text in texts[1:]:
            self._most |= Counter(grams(text))

    def compare(self, text: WordGram) -> SegmentCounts:
        most = self._most
        found = Counter(filter(most.__contains__, grams(text)))
        matches = {gram: min(count, most[gram]) for gram, count in found.items()}
        matched = [0] * (ORDER + 1)
        for gram, count in matches.items():
            matched[len(gram)] += count
        return SegmentCounts(len(text), self._lengths, matches, matched)


@cache
def _tokeniser() -> Callable[[str], str]:
    with needing_libraries("Scoring"):
        from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a  # slow to import

    tokeniser: Callable[[], Callable[[str], str]] = Tokenizer13a
    return tokeniser()
