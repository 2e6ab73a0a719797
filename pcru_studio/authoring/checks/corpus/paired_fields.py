"""The check for a `say` field that is said only with another, which some rows do not have."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pcru_studio.authoring.checks.places import TextPlaces
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import Diagnostic, PcruError
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expressions.data import as_text
from pcru_studio.engine.expressions.scope import scopes_of
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import Repeat, flattened
from pcru_studio.engine.records.readers import Record, numbered
from .findings import RowsRead, row_example

_MOST_TRIED = 3  # rows, for one field without another


@dataclass
class _Alone:
    rows: set[int] = field(default_factory=set)
    examples: list[tuple[Row, str]] = field(default_factory=list)  # each with the field's value


class PairedFields:
    """Looks at every row that is counted, since few may be tried and such rows may be rare."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._use = grammar, DataUse(grammar)
        self._pairs = _pairs(self._use)
        self._alone: dict[tuple[str, str], _Alone] = {}
        self.explained: set[int] = set()

    def see(self, records: Sequence[Record], row: Row, number: int) -> None:
        use, say = self._use, self._grammar.say
        for scope in scopes_of(numbered(records)) if self._pairs else ():
            with suppress(PcruError):
                given = use.required(scope)
                for key, other in self._pairs:
                    if given & use.bit[key] and not given & use.bit[other]:
                        alone = self._alone.setdefault((key, other), _Alone())
                        alone.rows.add(number)
                        if len(alone.examples) < _MOST_TRIED:
                            value = use.evaluator.value(say[key], scope)
                            alone.examples.append((row, as_text(value, self._grammar.language)))

    def diagnostics(
        self,
        places: TextPlaces,
        rows: RowsRead,
        has_no_text: Callable[[Row], bool],
        misnamed: Collection[str],
    ) -> Iterator[Diagnostic]:
        """Another warning is about the `misnamed` fields."""
        say = self._grammar.say
        failing = {
            pair: alone
            for pair, alone in self._alone.items()
            if pair[1] not in misnamed
            and alone.examples
            and all(has_no_text(row) for row, _ in alone.examples)
        }
        for (key, other), alone in failing.items():
            if alone.rows <= self.explained:
                continue
            reverse = failing.get((other, key))
            numbers = alone.rows | reverse.rows if reverse else alone.rows
            self.explained |= numbers
            row, value = alone.examples[0]
            message = (
                f"{say[key]} can only be said together with {say[other]}, so there is no text for "
                f"{rows.phrase(len(numbers))} with just {'one of them' if reverse else say[key]}. "
                f"{row_example(row, len(numbers), {str(say[key]): value})}"
            )
            yield Diagnostic("warning", places.of_say(key), message)


def _pairs(use: DataUse) -> list[tuple[str, str]]:
    """Each field, with each other that every rule which says it needs."""
    needed: dict[str, set[str]] = {}
    for rule in use.grammar.rules if use.bit else ():
        claimed = use.claimed(rule)
        sure = (i for i in rule.right if not (isinstance(i, Repeat) and i.keyword == "each"))
        together = {said.key for said in (*claimed, *use.printed(sure))}
        for key, _ in (*claimed, *use.printed(flattened(rule.right))):
            needed[key] = needed.get(key, together) & together
    return [(k, other) for k in use.bit for other in use.bit if other in needed.get(k, set()) - {k}]
