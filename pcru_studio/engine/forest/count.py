"""How many trees a forest without loops has."""

from pcru_studio.engine.errors import LimitError
from .packed import Forest

MAX_DIGITS = 4_000  # Python will not print much longer numbers
_TOO_MANY = 10**MAX_DIGITS


def inside_counts(forest: Forest) -> dict[int, int]:
    """The exact number of trees under each node."""
    inside: dict[int, int] = {}
    for node in forest.order:
        total = 0
        for _, tails in forest.edges[node]:
            trees = 1
            for tail in tails:
                trees *= inside[tail]
            total += trees
        if total >= _TOO_MANY:
            raise LimitError(
                f"The number of derivations is over the limit of {MAX_DIGITS:,} digits."
            )
        inside[node] = total
    return inside
