"""BLEU-4 (Papineni et al. 2002)."""

import math
from collections.abc import Sequence
from typing import Literal

from .segments import SegmentCounts

ORDER = 4

Mteval = Literal["v13a", "v11b"]


def bleu(segments: Sequence[SegmentCounts], mteval: Mteval) -> float:
    """BLEU-4. v11b takes the shortest reference's length; v13a takes the closest, and smooths."""
    length = sum(segment.length for segment in segments)
    if not length:
        return 0.0
    log_precision, misses = 0.0, 0
    for order in range(1, ORDER + 1):
        total = sum(segment.total(order) for segment in segments)
        if matched := sum(segment.matched[order] for segment in segments):
            log_precision += math.log(matched / total)
        elif mteval == "v11b":
            return 0.0
        elif total:
            misses += 1
            log_precision -= math.log(2**misses * total)
    expected = sum(reference_length(segment, mteval) for segment in segments)
    return math.exp(log_precision / ORDER + min(0.0, 1 - expected / length))


def reference_length(segment: SegmentCounts, mteval: Mteval) -> int:
    if mteval == "v11b":
        return min(segment.reference_lengths)
    return min(segment.reference_lengths, key=lambda each: (abs(each - segment.length), each))
