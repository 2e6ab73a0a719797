"""Tests on numbers that words depend on: a sign, a one, a threshold, or one field above another."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

import numpy as np

from pcru_studio.engine.grammar.values import spell
from .conditions import Condition
from .passage_table import Mask, Numbers, PassageTable

_CHANCE = 1e-6  # that a word's rows all lie beyond a threshold by accident
_MOST_CUTS = 5


def usual_tests(table: PassageTable, name: str) -> list[Condition]:
    """The tests that grammar so often turns on: of a list's length, 0 and 1, and endings."""
    field, has = table.fields[name], table.has[name]
    if field.is_list:
        lengths = np.array([len(field.items(field.cells[key])) for key in table.keys[name]])
        counts, text = lengths[table.codes[name]], f"count({field.syntax})"
        found = {f"{text} = 1": counts == 1, f"{text} > 1": counts > 1}
        found |= {f"{text} = 2": counts == 2, f"{text} > 2": counts > 2}
    elif field.is_numeric:
        x, text = table.amounts(name), field.syntax
        found = {f"{text} < 0": x < 0, f"{text} > 0": x > 0, f"{text} >= 0": x >= 0}
        found |= {f"{text} <= 0": x <= 0, f"{text} = 0": x == 0, f"{text} = 1": x == 1}
        found |= {f"{text} != 1": x != 1}
    elif not field.has_few_values:
        found = dict(_ending_tests(table, name))
    else:
        return []
    held = ((text, holds & has) for text, holds in found.items())
    return [table.test(name, text, holds) for text, holds in held if 0 < holds.sum() < has.sum()]


def _ending_tests(table: PassageTable, name: str) -> Iterator[tuple[str, Mask]]:
    """An ending that many values share may be grammar: "oldest" needs a "the"."""
    keys, text = table.keys[name], table.fields[name].syntax
    endings = Counter(key[-3:] for key in keys if key.isalpha() and len(key) > 4)
    for ending, count in endings.most_common(2):
        if count >= max(4, 0.1 * len(keys)):
            holds = np.array([key.endswith(ending) for key in keys])[table.codes[name]]
            yield f'ends_with({text}, "{ending}")', holds
            yield f'not ends_with({text}, "{ending}")', ~holds


def comparisons(table: PassageTable, one: str, other: str) -> list[Condition]:
    a, b = table.amounts(one), table.amounts(other)
    both, names = table.has[one] & table.has[other], [table.fields[n].syntax for n in (one, other)]
    found = {">": a > b, "<": a < b, "=": a == b, "!=": both & (a != b)}
    return [
        table.test(one, f"{names[0]} {sign} {names[1]}", holds)
        for sign, holds in found.items()
        if 0 < holds.sum() < both.sum()
    ]


def beyond(table: PassageTable, name: str, rows: Numbers, among: Mask) -> Iterator[Condition]:
    """The closest thresholds below and above the values of some rows, at round numbers."""
    x = table.amounts(name)
    own, others, text = x[rows], x[among & table.has[name]], table.fields[name].syntax
    if not len(own) or np.isnan(own).any():
        return
    if len(lower := others[others < own.min()]):
        cut = _roundest(lower.max(), own.min())
        sign, holds = (">", x > cut) if cut == lower.max() else (">=", x >= cut)
        yield table.test(name, f"{text} {sign} {_spelled(cut)}", holds)
    if len(higher := others[others > own.max()]):
        cut = _roundest(own.max(), higher.min())
        sign, holds = ("<=", x <= cut) if cut == own.max() else ("<", x < cut)
        yield table.test(name, f"{text} {sign} {_spelled(cut)}", holds)


def learned_thresholds(table: PassageTable, name: str, words: Sequence[str]) -> list[Condition]:
    """The thresholds beyond which some word is only ever used."""
    has, found = table.has[name], dict[bytes, tuple[float, Condition]]()
    for word in words:
        rows = table.rows((word,))
        if has[rows].all():
            for test in beyond(table, name, rows, has):
                share = table.mask(test).sum() / has.sum()
                if (chance := share ** table.distinct_inputs(rows)) < _CHANCE:
                    found.setdefault(table.mask(test).tobytes(), (chance, test))
    return [test for _, test in sorted(found.values(), key=lambda pair: pair[0])[:_MOST_CUTS]]


def bands(table: PassageTable, name: str, thresholds: Sequence[Condition]) -> list[Condition]:
    """The ranges between some thresholds, which take the place of a field's many values."""
    has, x = table.has[name], table.amounts(name)
    flipped = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
    cuts = {}
    for each in thresholds:
        text, sign, cut = each.test.rsplit(" ", 2)
        above = table.mask(each) if sign[0] == ">" else has & ~table.mask(each)
        signs = (flipped[sign], sign) if sign[0] == ">" else (sign, flipped[sign])
        cuts[float(x[above].min())] = f"{text} {signs[0]} {cut}", f"{text} {signs[1]} {cut}", above
    found, lower, left = [], list[str](), has
    for _, (below, not_below, above) in sorted(cuts.items(), key=lambda pair: pair[0]):
        found.append(table.test(name, " and ".join([*lower, below]), left & ~above))
        lower, left = [not_below], above
    return [*found, table.test(name, lower[0], left)] if lower else []


def _roundest(low: float, high: float) -> float:
    if low <= 0 <= high:
        return 0.0
    power = math.ceil(math.log10(max(abs(low), abs(high))))
    while True:
        for step in (Decimal(10) ** power, Decimal(10) ** power / 2):
            if (cut := float(math.ceil(Decimal(repr(float(low))) / step) * step)) <= high:
                return cut
        power -= 1


def _spelled(cut: float) -> str:
    return spell(Decimal(repr(float(cut))))
