"""Whether the corpus shows that some words may follow others."""

from functools import cache

from .passage_table import PassageTable
from .ties import Ties
from .words import END, GLUE, STOPS, Slot, Words

_SURPRISE = 0.15  # of what chance would give; rarer words in a row are taken for a slip
_LARGE = 2_000  # passages, past which one sighting proves nothing
_CONTEXT = 3
_ENDING = 0.05


class Joins:
    def __init__(self, table: PassageTable, ties: Ties) -> None:
        self._table = table
        self._least = 2 if table.size > _LARGE else 1
        # Such as "not": it leans to a value, but does not name the field.
        self._negations = {
            word
            for word, leans in ties.leans.items()
            if any(name in ties.named and not self._names(word, name) for name in leans)
        }
        self.allows, self.can_end = cache(self._allows), cache(self._can_end)

    def ending(self, words: Words) -> Words:
        """The end of some words that matters to what follows: a few, or all that a "not" covers."""
        return words[min(max(len(words) - _CONTEXT, 0), self._negation_in(words)) :]

    def _negation_in(self, words: Words) -> int:
        """The place of the last sentence's first negation, or else the end."""
        found = len(words)
        for at in reversed(range(len(words))):
            if words[at] in STOPS:
                break
            found = at if words[at] in self._negations else found
        return found

    def _names(self, word: str, field: str) -> bool:
        values = self._table.value_counts(field, self._table.rows((word,)))
        is_mixed = max(values.values(), default=0) < 0.85 * values.total()
        return is_mixed and values.total() >= 0.97 * self._table.count((word,))

    def _can_end(self, words: Words) -> bool:
        """Whether sentences often end in a word or two, which are then likely to end a phrase."""
        count = self._table.count
        return sum(count((*words, stop)) for stop in (*STOPS, END)) >= _ENDING * count(words)

    def _allows(self, left: Words, right: Words) -> bool:
        """`left` is an `ending`, and `right` has up to two words."""
        count, (last, first) = self._table.count, (left[-1], right[0])
        pair = count((last, first))
        if pair < max(
            self._least, _SURPRISE * count((last,)) * count((first,)) / self._table.tokens
        ):
            return False
        if first in (*STOPS, END) and not self.can_end(left[-2:]):
            return False
        runs = [(*left[-size:], first) for size in (2, 3) if len(left) >= size]
        for run in runs + ([(last, *right)] if right[1:] else []):
            chance = count(run[:-1]) * count(run[1:]) / max(count(run[1:-1]), 1)
            # Three words in a row must be known. Four need only not be shunned.
            least = (self._least if chance > 2 else 1) if len(run) == 3 else 0
            if count(run) < least or (chance > 3 and count(run) < _SURPRISE * chance):
                return False
        covered = left[self._negation_in(left) :]
        return not covered[2:] or first in (*STOPS, END) or count((*covered, first)) >= self._least


def is_boundary(before: str, after: str) -> bool:
    """Whether a cut between two words leaves each whole. A slot may lose what is glued to it."""
    return not before.endswith(GLUE) and (not after.startswith(GLUE) or isinstance(before, Slot))
