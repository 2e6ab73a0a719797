"""The one significance test that drafting uses."""

import math


def g_squared(hits: float, total: float, other_hits: float, other_total: float) -> float:
    """The log-likelihood ratio G² that one rate is above another, and 0 if it is not."""
    if hits * other_total <= other_hits * total:
        return 0.0
    apart = _likelihood(hits, total) + _likelihood(other_hits, other_total)
    return 2 * (apart - _likelihood(hits + other_hits, total + other_total))


def _likelihood(hits: float, total: float) -> float:
    return sum(part * math.log(part / total) for part in (hits, total - hits) if part > 0)
