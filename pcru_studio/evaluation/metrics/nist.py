"""NIST-5 (Doddington 2002): matches weighted by how much information they carry."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from .segments import ORDER, SegmentCounts, WordGram, grams

# A text two thirds as long as its references loses half its score.
_BETA = math.log(2) / math.log(1.5) ** 2


class Information:
    """The bits in each n-gram's last word, given those before it, over all the references."""

    def __init__(self, references: Iterable[WordGram]) -> None:
        self._counts: Counter[WordGram] = Counter()
        for reference in references:
            self._counts.update(grams(reference))
            self._counts[()] += len(reference)

    def __call__(self, gram: WordGram) -> float:
        # Perl takes the history "0" for no history, and published scores all come from Perl.
        history = () if gram[:-1] == ("0",) else gram[:-1]
        return math.log2(self._counts[history] / self._counts[gram])


def nist(segments: Sequence[SegmentCounts], information: Information) -> float:
    length = sum(segment.length for segment in segments)
    lengths = [each for segment in segments for each in segment.reference_lengths]
    if not length or not any(lengths):
        return 0.0
    totals = {n: sum(segment.total(n) for segment in segments) for n in range(1, ORDER + 1)}
    gain = math.fsum(
        count * information(gram) / totals[len(gram)]
        for segment in segments
        for gram, count in segment.matches.items()
    )
    ratio = length / (sum(lengths) / len(lengths) * len(segments))
    return gain * math.exp(-_BETA * math.log(min(ratio, 1.0)) ** 2)
