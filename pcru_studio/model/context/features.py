"""What can be seen at a choice point, as short statements. Nothing here knows a domain."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from pcru_studio.corpus.readers import Record
from pcru_studio.expansion.matching import FORM
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.grammar.terms import Variable
from pcru_studio.grammar.values import MISSING, Value, number

Cuts = Mapping[str, Sequence[float]]
"""The thresholds that each numeric field is compared with."""

_QUANTILES = (0.2, 0.4, 0.6, 0.8)
_FEW_VALUES = 3  # a field with no more is told well enough by its exact values


class Features:
    def __init__(self, grammar: Grammar, cuts: Cuts) -> None:
        self._grammar = grammar
        self._cuts = cuts
        self._names = cache(self._argument_names)

    def of_records(self, records: Sequence[Record]) -> list[tuple[str, ...]]:
        """For each record: its own fields, its neighbours', and the whole input's."""
        facts = [_facts(record) for record in records]
        anywhere = list(dict.fromkeys(_anywhere(facts))) if len(facts) > 1 else []
        described = []
        for index, own in enumerate(facts):
            found = list(self._describe(own))
            for side, other in (("previous", index - 1), ("next", index + 1)):
                if 0 <= other < len(facts):
                    found += (f"{side}.{feature}" for feature in _exact(facts[other]))
                    found += _compared(own, facts[other], side)
            described.append((*found, *anywhere))
        return described

    def of_arguments(self, relation: str, arguments: Sequence[Value | None]) -> list[str]:
        return [
            f"{name} is missing" if value == MISSING else f"{name} = {value.text}"
            for name, value in zip(self._names(relation), arguments, strict=True)
            if value is not None
        ]

    def of_history(self, parent: int, previous: int) -> tuple[str, str]:
        rules = self._grammar.rules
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

    def _argument_names(self, relation: str) -> list[str]:
        """The author's own name for each argument, if some rule has a variable there."""
        lefts = [self._grammar.rules[index].left for index in self._grammar.relations[relation]]
        names = []
        for position, patterns in enumerate(zip(*(left.arguments for left in lefts), strict=True)):
            named = (p.name for p in patterns if isinstance(p, Variable) and p.type.name)
            name = next(named, "")
            names.append(f"argument {position + 1}" + (f" ({name})" if name else ""))
        return names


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
    facts = {name.casefold(): text.strip() for name, text in record.items()}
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
    """A writer's habits show in all of an input, and not only nearby."""
    return (f"some {name} = {text}" for own in facts for name, text in own.items() if text)


@lru_cache(maxsize=4096)
def _amount(text: str) -> float | None:
    value = number(text)
    return None if value is None else float(value.key)
