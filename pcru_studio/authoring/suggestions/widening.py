"""Wider types, for values that a rule would say if only it took them."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from pcru_studio.authoring.checks.fixes import insert
from pcru_studio.engine.errors import Edit
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.terms import BUILT_IN, Variable
from pcru_studio.engine.grammar.value_set import only
from pcru_studio.engine.grammar.values import MISSING, Number, Value, number, string
from pcru_studio.engine.syntax.statements import Document
from pcru_studio.engine.treebank.diagnosis import Diagnosis

_ONLY_MISSING = only([MISSING])


class Widening(NamedTuple):
    type: str
    word: Value | None  # a member to add; None for numbers, which all go into one edit


def widenings(grammar: Grammar, diagnosis: Diagnosis) -> Iterator[tuple[Widening, Value]]:
    found: list[tuple[str, Value]] = []
    refusing = [(miss.rule, miss.clashes) for miss in diagnosis.misses]
    if diagnosis.failure:
        refusing += ((each.rule, each.clashes) for each in diagnosis.failure.candidates)
    for rule, clashes in refusing:
        left = grammar.rules[rule].left.arguments
        if len(clashes) == 1 and isinstance(wanted := left[clashes[0].position], Variable):
            found.append((wanted.type.name, clashes[0].value))
    for token in diagnosis.tokenisation.tokens[diagnosis.reached :][:1]:
        read = number(token.text) or string(token.text)
        for values in (placeholder.values for placeholder in diagnosis.placeholders):
            if values.strings.keys if read.is_string else values.has_numbers:
                types = grammar.types.items()
                found += [(n, read) for n, t in types if t.values.without(_ONLY_MISSING) == values]
    for name, value in found:
        if value != MISSING and name in grammar.types and name not in BUILT_IN:
            yield Widening(name, value if isinstance(value.key, str) else None), value


def widen(document: Document, name: str, values: Collection[Value]) -> tuple[str, list[Edit]]:
    """What the type's members gain, and the edits. A range stretches to take numbers near it."""
    statement = next(s for s in document.of_kind("type") if s.declares == name)
    parts = ((line, part) for line in statement.lines for part in line.node.children)
    members = [(line, n) for line, part in parts if part.kind == "members" for n in part.children]
    numbers = sorted((v for v in values if not isinstance(v.key, str)), key=_amount)
    ranges = [(line.span(n), n.text.split("..")) for line, n in members if n.kind == "RANGE"]
    if numbers and len(ranges) == 1:
        span, (low, high) = ranges[0]
        ends = [number(low.strip()), number(high.strip())]
        ends[0] = ends[0] and min(ends[0], numbers[0], key=_amount)
        ends[1] = ends[1] and max(ends[1], numbers[-1], key=_amount)
        first, final = (str(end or "") for end in ends)
        if "." in low + high and "." not in first + final:
            # Only a range with a decimal point holds the numbers between the whole ones.
            first, final = (first, f"{final}.0") if final else (f"{first}.0", final)
        wider = f"{first}..{final}"
        return wider, [Edit(span, wider)]
    added = " | ".join(dict.fromkeys(map(str, numbers or values)))
    line, node = members[-1]
    return f"… | {added}", [insert(line, node.end, f" | {added}")]


def _amount(value: Value) -> Number:
    assert not isinstance(value.key, str)
    return value.key
