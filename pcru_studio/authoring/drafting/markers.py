"""Words that mark a value which several fields share, as "not" does for no and "care" for any."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from .association import Columns
from .conditions import Condition
from .kinds import Kind
from .passage_table import PassageTable, grams
from .ties import Ties
from .words import Slot, Words, is_word

_TIED = 0.88  # the share of a marker's passages in which some field has the value
_USUAL = 0.5  # the share of a value's passages that must have a marker, for it to need one
_STRONG = 6


class Markers:
    def __init__(self, table: PassageTable, ties: Ties, kinds: Sequence[Kind]) -> None:
        sharing: defaultdict[str, list[Condition]] = defaultdict(list)
        for value in (value for own in ties.values.values() for value in own):
            for key in value.values:
                if not ties.is_printed(value.field, key):
                    sharing[key].append(value)
        self._markers: dict[Condition, set[Words]] = {}
        plain = [
            gram
            for gram in table.known_grams
            if len(gram) <= 2 and any(is_word(w) and w not in ties.owners for w in gram)
            if not any(isinstance(word, Slot) or word in ties.owners for word in gram)
        ]
        for values in (own for own in sharing.values() if own[1:]):
            some = np.any([table.mask(value) for value in values], 0)
            met = Columns(table, [some], [np.ones(table.size, bool)], kinds).meetings(plain)
            is_tied = ((met.share >= _TIED) & (met.strength >= _STRONG))[:, 0]
            shared = {gram for gram, tied in zip(plain, is_tied, strict=True) if tied}
            for value in values:
                leaning = (
                    w for w, own in ties.leans.items() if own.get(value.field) == frozenset([value])
                )
                own = shared | {(word,) for word in leaning if len(ties.values[value.field]) == 2}
                rows = np.flatnonzero(table.mask(value)).tolist()
                if sum(_has(table.passages[at].words, own) for at in rows) >= _USUAL * len(rows):
                    self._markers[value] = own

    def allow(self, words: Words, value: Condition) -> bool:
        """Whether some words have the marker that a value needs, if it needs one."""
        return value not in self._markers or _has(words, self._markers[value])


def _has(words: Words, markers: set[Words]) -> bool:
    return not markers.isdisjoint(grams(words, 2))
