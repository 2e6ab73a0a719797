"""Guessing the name that the author meant, for "Did you mean" hints and quick fixes."""

import difflib
import heapq
from collections.abc import Iterable
from functools import lru_cache

from pcru_studio.engine.errors import Edit, Fix, Span

_COMPARED = 12  # difflib is slow, so it sees only the names that share the most letter pairs
_MAX_NAME = 200


def closest(name: str, known: Iterable[str]) -> str:
    """The known name that is closest to a name, or "" if none is close."""
    pairs = _pairs(name)
    near = heapq.nsmallest(_COMPARED, known, key=lambda other: len(pairs ^ _pairs(other)))
    folded = {other.casefold()[:_MAX_NAME]: other for other in near}
    close = difflib.get_close_matches(name.casefold()[:_MAX_NAME], folded, n=1, cutoff=0.7)
    return folded[close[0]] if close else ""


def did_you_mean(name: str) -> str:
    """A sentence to add to a message, if there is a name."""
    return f" Did you mean {name}?" if name else ""


def rewrites(span: Span, *better: str) -> tuple[Fix, ...]:
    """A fix for each text that is not empty, which puts it in place of a span."""
    return tuple(Fix(f"Write {text}", (Edit(span, text),)) for text in better if text)


@lru_cache(maxsize=1 << 14)
def _pairs(name: str) -> frozenset[str]:
    padded = f" {name.casefold()} "
    return frozenset(padded[at : at + 2] for at in range(len(padded) - 1))
