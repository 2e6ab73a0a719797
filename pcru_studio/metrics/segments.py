"""What both metrics need to know of one text and its references."""

import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

ORDER = 5

Gram = tuple[str, ...]

_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


@dataclass(frozen=True)
class Segment:
    length: int
    reference_lengths: tuple[int, ...]
    matches: Counter[Gram]  # each counted at most as often as one reference has it

    def total(self, order: int) -> int:
        """How many n-grams of an order the text has."""
        return max(self.length - order + 1, 0)


def words(text: str, case_sensitive: bool = False) -> Gram:
    """mteval's tokens. It lowers only A to Z, so `Č` and `č` stay apart."""
    text = unicodedata.normalize("NFC", text)
    tokens = _tokeniser()(text)
    return tuple((tokens if case_sensitive else tokens.translate(_LOWER)).split())


def grams(tokens: Gram) -> Counter[Gram]:
    return Counter(
        tokens[at : at + n] for n in range(1, ORDER + 1) for at in range(len(tokens) - n + 1)
    )


def compare(text: Gram, references: Sequence[Gram]) -> Segment:
    most: Counter[Gram] = Counter()
    for reference in references:
        most |= grams(reference)
    return Segment(len(text), tuple(map(len, references)), grams(text) & most)


@cache
def _tokeniser() -> Callable[[str], str]:
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a  # slow to import

    tokeniser: Callable[[], Callable[[str], str]] = Tokenizer13a
    return tokeniser()
