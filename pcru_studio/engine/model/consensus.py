"""Among samples, the text that agrees most with the others."""

from collections import Counter
from collections.abc import Sequence

from pcru_studio.engine.corpus.tokens import match_keys

SAMPLES = 100
_ORDERS = (1, 2, 3, 4)
_RECALL = 2.0  # its weight against precision

_Occurrence = tuple[tuple[str, ...], int]  # an n-gram, and which of its occurrences it is


def most_agreed(texts: Sequence[str]) -> int:
    """The index of the text with the best mean F-score of n-grams against all the texts.

    Recall counts for more than precision, so saying less does not pay. Ties go to the first.
    """
    distinct = {text: [_occurrences(match_keys(text), n) for n in _ORDERS] for text in texts}
    scores = dict.fromkeys(distinct, 0.0)
    for order in range(len(_ORDERS)):
        shared = Counter(found for text in texts for found in distinct[text][order])
        for text, grams in distinct.items():
            own = grams[order]
            if size := len(own) * len(texts) + _RECALL * shared.total():
                scores[text] += sum(shared[found] for found in own) / size
    return texts.index(max(scores, key=scores.__getitem__))


def _occurrences(tokens: tuple[str, ...], length: int) -> list[_Occurrence]:
    """A text's n-grams, with repeats numbered so that set overlap clips them, as BLEU does."""
    counts = Counter(tokens[i : i + length] for i in range(len(tokens) - length + 1))
    return [(gram, nth) for gram, count in counts.items() for nth in range(count)]
