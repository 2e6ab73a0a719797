"""The features of a choice point, as short statements. Nothing here knows a domain."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from pcru_studio.engine.expansion.compiled import FORM
from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.values import MISSING, Value
from pcru_studio.engine.records.cells import trimmed
from pcru_studio.engine.records.numbers import cell_number
from pcru_studio.engine.records.readers import Record
from .naming import Naming
from .value_features import ValueFeatures

Cuts = Mapping[str, Sequence[float]]
"""The thresholds that each numeric field is compared with."""

_QUANTILES = (0.2, 0.4, 0.6, 0.8)
_FEW_RECORDS = 20  # in a longer input, a value somewhere in it says little
_FEW_VALUES = 3  # a field with no more is told well enough by its exact values


class ContextFeatures:
    def __init__(self, grammar: Grammar, cuts: Cuts) -> None:
        # A rule that is said instead of another is chosen as that one would be.
        self.rules = [grammar.rules[original] for original in grammar.originals]
        self._cuts = cuts
        self.naming = Naming(grammar)
        self.values = ValueFeatures(DataUse(grammar))

    def of_records(self, records: Sequence[Record]) -> list[tuple[str, ...]]:
        """Each record's features: of its own fields, its neighbours and the whole input."""
        facts = [_facts(record) for record in records]
        anywhere = list(_anywhere(facts)) if len(facts) > 1 else []
        described = []
        for index, own in enumerate(facts):
            found = list(self._describe(own))
            for side, other in (("previous", index - 1), ("next", index + 1)):
                if 0 <= other < len(facts):
                    found += (f"{side}.{feature}" for feature in _exact(facts[other]))
                    found += _compared(own, facts[other], side)
            described.append((*found, *anywhere))
        return described

    def of_arguments(self, arguments: Sequence[Value | None]) -> list[str]:
        return [
            f"argument {at} is missing" if value == MISSING else f"argument {at} = {value.text}"
            for at, value in enumerate(arguments, 1)
            if value is not None
        ]

    def of_history(self, parent: int, previous: int) -> tuple[str, str]:
        rules = self.rules
        return (
            "it stands in the input" if parent == FORM else f"it stands in {rules[parent].text}",
            "it is the first choice" if previous == FORM else f"it follows {rules[previous].text}",
        )

    def _describe(self, facts: Mapping[str, str]) -> Iterator[str]:
        yield from _exact(facts)
        for name, text in facts.items():
            if (amount := _amount(text)) is not None:
                for cut in self._cuts.get(name, ()):
                    yield f"{name} {'≥' if amount >= cut else '<'} {cut:g}"


def is_of_arguments(feature: str) -> bool:
    """A field's name has no space, so no feature of a record starts as these do."""
    return feature.startswith("argument ") and feature.removeprefix("argument ")[:1].isdigit()


def is_of_history(feature: str) -> bool:
    return feature.startswith(("it stands in ", "it follows ", "it is the first choice"))


def learn_cuts(records: Iterable[Record]) -> dict[str, list[float]]:
    amounts = defaultdict(list)
    for record in records:
        for name, text in _facts(record).items():
            if (amount := _amount(text)) is not None:
                amounts[name].append(amount)
    cuts = {}
    for name, seen in sorted(amounts.items()):
        if len(set(seen)) > _FEW_VALUES:
            seen.sort()
            cuts[name] = sorted({seen[int(share * len(seen))] for share in _QUANTILES} - {seen[0]})
    return cuts


def _facts(record: Record) -> dict[str, str]:
    """The fields, and the difference between numeric fields that stand side by side."""
    facts = {name.casefold(): trimmed(text) for name, text in record.items()}
    for (first, one), (second, other) in pairwise(list(facts.items())):
        if (low := _amount(one)) is not None and (high := _amount(other)) is not None:
            facts[f"{second} - {first}"] = f"{high - low:g}"
    return facts


def _exact(facts: Mapping[str, str]) -> Iterator[str]:
    for name, text in facts.items():
        if text:
            yield f"{name} is given"
            yield f"{name} = {text}"
        else:
            yield f"{name} is missing"


def _compared(own: Mapping[str, str], other: Mapping[str, str], side: str) -> Iterator[str]:
    for name, text in own.items():
        if text and other.get(name):
            yield f"{name} {'=' if text == other[name] else '≠'} {side}.{name}"


def _anywhere(facts: Sequence[Mapping[str, str]]) -> Iterator[str]:
    """Features of the whole input, since a writer's habits do not show only nearby."""
    values: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for own in facts:
        for name, text in own.items():
            if text:
                values[name][text] = None
    for name, texts in values.items():
        if len(texts) == 1:
            yield from (f"every {name} = {text}" for text in texts)
        if len(facts) <= _FEW_RECORDS:
            yield from (f"some {name} = {text}" for text in texts)


def _amount(text: str) -> float | None:
    value = cell_number(text)
    return None if value is None else float(value.key)
