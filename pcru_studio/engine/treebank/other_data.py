"""Finding data, close to a row's own, from which its whole text derives."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.terms import Repeat, Terminal, flattened
from pcru_studio.engine.grammar.values import number
from .neighbours import Neighbours
from .treebanker import Treebanker
from .variations import Changes, Variations

MOST_TRIES = 12  # parses for one row
_MOST_STEPS = 3  # changes that build on one another


class OtherData:
    def __init__(self, treebanker: Treebanker) -> None:
        self._treebanker, grammar = treebanker, treebanker.grammar
        self._variations = Variations(grammar, treebanker.forms, treebanker.vocabulary)

    def find(self, form: Form, keys: Sequence[str], unknown: Sequence[int]) -> str | None:
        """The data that gives some tokens, in words. A change that gets further is built on.

        `unknown` are the tokens that no rule has. They are never made into a value to explain them.
        """
        if any(keys[at] not in self._loose for at in unknown) or not self._may_be_joined(
            form, keys
        ):
            return None
        own, tries = self._variations.values(form), MOST_TRIES
        made: Changes = {}
        reached = self._reach(form, keys)
        for _ in range(_MOST_STEPS):
            for changes in self._variations.of(form, keys, reached)[:tries]:
                tries -= 1
                other = self._variations.applied(form, changes)
                if other and (further := self._reach(other, keys)) > reached:
                    form, reached, made = other, further, made | changes
                    break
            else:
                return None
            if reached > len(keys):
                return _described(form, {p: new for p, new in made.items() if own.get(p) != new})
        return None

    def _reach(self, form: Form, keys: Sequence[str]) -> int:
        """How many tokens some derivation begins with, and one more if they all derive."""
        with suppress(PcruError):
            goal = self._treebanker.goal_of(form)
            chart = self._treebanker.chart(keys, [goal])
            return len(keys) + 1 if chart.forest(goal) else len(chart.found) - 1
        return 0

    def _may_be_joined(self, form: Form, keys: Sequence[str]) -> bool:
        """False if two of the rules' words stand together as no data could make them."""
        vocabulary = self._treebanker.vocabulary
        texts = list(self._variations.values(form).values())
        texts += (part for item in form.items if isinstance(item, Terminal) for part in item.fixed)
        loose = self._loose | {key for text in texts for key in vocabulary.keys(text)}

        def is_fixed(key: str) -> bool:
            is_word = key[0].isalpha() and key in self._neighbours.words
            return is_word and not (key in loose or key in vocabulary.readings or number(key))

        # The symbols of a form may stand in any order, which the rules do not show.
        return len(form.items) > 1 or all(
            self._neighbours.may_follow(*pair)
            for pair in pairwise(keys)
            if all(map(is_fixed, pair))
        )

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self._treebanker.grammar, self._treebanker.vocabulary)

    @cached_property
    def _loose(self) -> set[str]:
        """The tokens that a placeholder or a list may write, though the row's data lacks it."""
        grammar = self._treebanker.grammar
        items = (item for rule in grammar.rules for item in flattened(rule.right))
        joins = {item.conjunction for item in items if isinstance(item, Repeat)}
        texts = *joins, *self._variations.constants, *(v.text for v in grammar.named_values)
        return {key for text in texts for key in self._treebanker.vocabulary.keys(text)}


def _described(form: Form, changes: Changes) -> str:
    if not form.records:
        return str(form)
    return ", ".join(
        (f"{name} = {value}" if value else f"no {name}")
        + (f" in record {at + 1}" if form.records[1:] else "")
        for (at, name), value in changes.items()
    )
