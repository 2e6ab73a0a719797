"""The ways in which a text may write a value, and which of them a corpus uses."""

import string
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions.data import DataString, Datum, as_text
from pcru_studio.engine.expressions.registry import FUNCTIONS
from pcru_studio.engine.records.readers import Record
from .data_fields import DataField, amount_in, moment_in
from .examples import Examples
from .searching import folded, occurrences

_SAMPLE = 100
_FIRST = 25  # rows, in one of which a format must be found to be tried on the others
_MOST_COMBINED = 6  # numeric fields, whose sums and differences are tried
_PLACES = (0, 1, 2, 3)
_CURRENCIES = {"£": "GBP", "$": "USD", "€": "EUR", "¥": "JPY", "₹": "INR"}
_DAYS = ("d MMMM", "MMMM d", "d MMM", "MMM d", "dd MMMM", "MMMM dd", "dd MMM", "MMM dd", "d. MMMM")
_DATES = (
    *(
        f"{weekday}{day}{year}"
        for weekday in ("", "EEEE ", "EEEE, ", "EEE ", "EEE, ")
        for day in _DAYS
        for year in (" y", ", y", "")
    ),
    *("long", "full", "medium", "short", "MMMM y", "MMM y", "EEEE", "EEE", "MMMM", "MMM", "y", "d"),
    *("dd/MM/y", "MM/dd/y", "d/M/y", "M/d/y", "dd.MM.y", "d.M.y", "dd/MM/yy", "MM/dd/yy"),
    *("y-MM-dd", "dd-MM-y", "dd-MMM-y", "y/MM/dd"),
)
_TIMES = ("HH:mm", "H:mm", "h:mm a", "hh:mm a", "h:mma", "HH.mm", "h.mma", "h a", "ha", "HH'h'mm")

Step = tuple[str | int, ...]
"""A function's name with its later arguments, or `*` or `/` with a number."""


class CopyFormat(NamedTuple):
    """Steps that lead from a field to what a text has. With none, the cell is printed as it is."""

    field: str
    steps: tuple[Step, ...] = ()
    other: str = ""  # the second field of a sum or a difference, which says neither
    sign: str = ""

    @property
    def is_derived(self) -> bool:
        return bool(self.other) or ("count",) in self.steps

    @property
    def needs_number(self) -> bool:
        return bool(self.steps) and self.steps[0][0] not in (
            "date",
            "time",
            "count",
            "list",
            "join",
        )

    def expression(self, fields: Mapping[str, DataField], name: str = "") -> str:
        text = name or fields[self.field].syntax
        if self.other:
            text = f"{text} {self.sign} {fields[self.other].syntax}"
        for function, *arguments in self.steps:
            written = [f'"{each}"' if isinstance(each, str) else str(each) for each in arguments]
            if function in ("*", "/"):
                text = f"{text} {function} {written[0]}"
            else:
                text = f"{function}({', '.join([text, *written])})"
        return text

    def written(self, record: Record, fields: Mapping[str, DataField], language: str) -> str:
        """What the format prints for a record, or "" if it cannot."""
        cell = record[self.field]
        if self.other:
            one, other = amount_in(cell), amount_in(record.get(self.other, ""))
            if one is None or other is None:
                return ""
            return _applied(one - other if self.sign == "-" else one + other, self.steps, language)
        if not self.steps:
            return cell
        if self.steps[0] == ("count",):
            return _applied(Decimal(len(fields[self.field].items(cell))), self.steps[1:], language)
        if self.needs_number:
            amount = amount_in(cell)
            return "" if amount is None else _applied(amount, self.steps, language)
        return _run(DataString(cell, self.field), self.steps, language)


def formats_in_use(
    examples: Examples, fields: Mapping[str, DataField], language: str
) -> dict[str, list[CopyFormat]]:
    """For each field, the formats that stand in their own row's text more often than by chance."""
    whole = " ".join(row.text for row in examples.rows[:2000])
    currencies = [code for symbol, code in _CURRENCIES.items() if symbol in whole]
    numeric = [name for name, field in fields.items() if field.is_numeric]
    pairs = list(combinations(numeric, 2)) if len(numeric) <= _MOST_COMBINED else []
    found = {}
    for name, field in fields.items():
        given = [(r, row.text) for row in examples.rows for r in row.records if name in r]
        sample = [(r, folded(text)) for r, text in given[:: len(given) // _SAMPLE + 1]]
        tried = [CopyFormat(name, steps) for steps in _steps(field, currencies, language)]
        for other in (second for first, second in pairs if first == name):
            tried += [CopyFormat(name, (("abs",),), other, "-"), CopyFormat(name, (), other, "+")]
        found[name] = [CopyFormat(name), *_in_use(tried, sample, fields, language)]
    return found


def _in_use(
    tried: Sequence[CopyFormat],
    sample: Sequence[tuple[Record, str]],
    fields: Mapping[str, DataField],
    language: str,
) -> Iterator[CopyFormat]:
    """The formats that explain some rows which no earlier one does."""
    texts = [text for _, text in sample]
    others = texts[len(texts) // 2 :] + texts[: len(texts) // 2]
    hits: dict[CopyFormat, set[tuple[int, str]]] = {}
    for each in [CopyFormat(tried[0].field), *tried] if tried else []:
        if not any(_is_hit(each.written(r, fields, language), text) for r, text in sample[:_FIRST]):
            continue
        written = [folded(each.written(record, fields, language)) for record, _ in sample]
        own = {(at, w) for at, w in enumerate(written) if w and any(occurrences(w, texts[at]))}
        chance = sum(bool(w) and any(occurrences(w, others[at])) for at, w in enumerate(written))
        least = len(sample) * (0.25 if each.is_derived else 0.04)
        is_common = len(own) > 0.9 * len(sample) and len(own) > chance
        if len(own) >= max(2, least) and (len(own) > 2 * chance + 1 or is_common):
            hits[each] = own
    explained: defaultdict[int, list[str]] = defaultdict(list)
    # The order settles a tie, so the plainest of the formats that print alike is kept.
    for each in sorted(hits, key=lambda each: -len(hits[each])):
        # The 1.5m of a compact number adds nothing where 1.5 and 2.0 are explained, before an m.
        stem = str.lower if each.steps[-1:] and each.steps[-1][0] != "compact" else _digits_of
        if sum(not {stem(w), w} & {*explained[at]} for at, w in hits[each]) >= max(
            2, 0.15 * len(hits[each])
        ):
            for at, w in hits[each]:
                explained[at].append(w)
            yield from [each] if each.steps or each.other else []


def _is_hit(written: str, text: str) -> bool:
    return bool(written) and any(occurrences(folded(written), text))


def _digits_of(text: str) -> str:
    return text.rstrip(string.ascii_letters + " ")


def _steps(field: DataField, currencies: Sequence[str], language: str) -> list[tuple[Step, ...]]:
    if field.is_list:
        return [(("count",),), (("count",), ("words",))]
    cells = [field.cells[key] for key, _ in field.values.most_common(20)]
    amounts = [a for cell in field.cells.values() if (a := amount_in(cell)) is not None]
    if 2 * len(amounts) > len(field.cells):
        return list(_number_steps(amounts, currencies))
    if 2 * sum(bool(moment_in(cell, language)) for cell in cells) > len(cells):
        found: list[tuple[Step, ...]] = [(("date", pattern),) for pattern in _DATES]
        found.append((("date", "d"), ("ordinal",)))
        return [*found, *((("time", pattern),) for pattern in _TIMES)]
    return []


def _number_steps(
    amounts: Sequence[Decimal], currencies: Sequence[str]
) -> Iterator[tuple[Step, ...]]:
    most, are_whole = max(map(abs, amounts)), all(each == int(each) for each in amounts)
    lasts: list[Step] = [("number",)] if are_whole else []
    lasts += (("money", code, places) for code in currencies for places in (0, 2))
    lasts += ((name, places) for name in ("number", "fixed", "round") for places in _PLACES)
    lasts += [] if are_whole else [("number",)]
    if most < 50:
        lasts += (("percent", places) for places in _PLACES[:3])
    if are_whole:
        lasts += [("ordinal",), ("padded", 2), ("padded", 3), ("padded", 4)]
        lasts += [("words",), ("ordinal_words",)] if min(map(abs, amounts)) < 1000 else []
    if most >= 1000:
        lasts += (("compact", p, width) for width in ("long", "short") for p in _PLACES[:3])
    ways: list[tuple[Step, ...]] = [(last,) for last in lasts]
    if most >= 100:
        ways += ((("round", -places), ("number",)) for places in (1, 2, 3))
        ways += ((("/", 100), ("money", code, 2)) for code in currencies)
    scales: list[Step] = [("/", 10**power) for power in (2, 3, 6, 9) if most >= 10**power]
    for scale in scales + ([("*", 100)] if most < 50 else []):
        ways += ((scale, (name, p)) for name in ("number", "round") for p in _PLACES[:3])
    yield from ways
    if min(amounts) < 0:
        yield from ((("abs",), *way) for way in [(), *ways])


@lru_cache(maxsize=1 << 16)
def _applied(amount: Decimal, steps: tuple[Step, ...], language: str) -> str:
    return _run(amount, steps, language)


def _run(datum: Datum, steps: Sequence[Step], language: str) -> str:
    try:
        for name, *rest in steps:
            given: list[Datum] = [DataString(a) if isinstance(a, str) else Decimal(a) for a in rest]
            if isinstance(datum, Decimal) and name in ("*", "/"):
                datum = datum * int(rest[0]) if name == "*" else datum / int(rest[0])
            else:
                datum = FUNCTIONS[str(name)].call([datum, *given], language)
        return as_text(datum, language)
    except PcruError:
        return ""
