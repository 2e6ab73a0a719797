"""The check for a field that must be of one kind here and of another there."""

from collections.abc import Iterator
from itertools import combinations, islice, product

from pcru_studio.engine.errors import Diagnostic, InputError
from .conditions.example_data import DAY
from .conditions.examples import ExampleSearch, likely
from .conditions.formulas import all_of, without
from .context import CheckContext
from .field_uses import FieldUse

KINDS = {"number": "a number", "date": "a date", "truth": "true or false"}

_CELLS = {"number": "10", "date": DAY, "truth": "true"}
_MOST_PAIRS = 4  # of uses, for one field


def find_mixed_kinds(context: CheckContext, search: ExampleSearch) -> Iterator[Diagnostic]:
    for uses in search.uses.by_path.values():
        by_kind: dict[str, list[FieldUse]] = {}
        for use in uses:
            if use.need.kind in KINDS:
                by_kind.setdefault(use.need.kind, []).append(use)
        if len(by_kind) > 1 and not any(use.function == "is_number" for use in uses):
            pairs = (
                pair for kinds in combinations(by_kind.values(), 2) for pair in product(*kinds)
            )
            found = (_clash(context, search, *pair) for pair in islice(pairs, _MOST_PAIRS))
            yield from islice(filter(None, found), 1)


def _clash(
    context: CheckContext, search: ExampleSearch, first: FieldUse, second: FieldUse
) -> Diagnostic | None:
    """A warning, if one input needs both. Conditions may well keep the two apart."""
    graph = search.graph
    ways = [graph.ways[use.rule][0] for use in (first, second) if use.rule in graph.ways]
    if len(ways) < 2:
        return None
    # A condition on the field itself cannot be worked out while the field is of the wrong kind.
    parts = (graph.can_be_used(way) for way in ways)
    formula = without(all_of(parts), lambda value: first.path in value.paths[1])
    for example in search.examples(formula, likely, ways[1].call, ways):
        data = example.data.changed({first.path: _CELLS[first.need.kind]})
        other = example.data.changed({first.path: _CELLS[second.need.kind]})
        if all(isinstance(search.outcome(each), InputError) for each in (data, other)):
            here, there = (context.places.of_name(use.name) for use in (second, first))
            where = f"line {there.line}" + (f" of {there.file}" if there.file != here.file else "")
            message = (
                f"{second.name} must be {KINDS[second.need.kind]} here, but "
                f"{KINDS[first.need.kind]} on {where}, so this input has no text: {data.text}"
            )
            return Diagnostic("warning", here, message)
        break
    return None
