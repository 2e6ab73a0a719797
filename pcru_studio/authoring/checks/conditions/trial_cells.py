"""Cells to try, so that a tested value becomes one of some samples."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from itertools import islice
from math import ceil, floor

from pcru_studio.authoring.checks.field_uses import FieldPath
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions.data import DataString, amount_of, plain_digits
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.values import Value
from .example_data import DAY, Cells, ExampleData, ListCell, is_built_in
from .samples import MISSING_BIT
from .tested import PassedValue, TestedValue, expanded, plural_examples

_MOST_TARGETS = 3
_MOST_KEYS = 30
_MOST_ITEMS = 30
_MOST_STEPS = 4


def trial_cells(data: ExampleData, value: TestedValue, bits: int) -> Iterator[Cells]:
    """Changes of one field each, the likeliest first."""
    samples, lists = value.samples, data.usual.uses.lists
    targets = samples.best_first(bits & ~MISSING_BIT)[:_MOST_TARGETS]
    amounts = [amount for at in targets if (amount := samples.amount(at)) is not None]
    read = list(dict.fromkeys(map(data.usual.spelling, value.paths[1])))
    if not targets:
        yield from ({path: None} for path in reversed(read))
        yield from ({path: key} for path in read for key in _keys(data, value, bits, path))
        return
    for path in read:
        if is_built_in(path):
            yield from _places_in_list(data, path[:-1], amounts)
            continue
        is_own_item = value.within and path in value.within.paths[0]
        if path in lists and not is_own_item:
            yield from ({path: _resized(data, path, size)} for size in _sizes(amounts))
        if path in data.usual.inner:
            continue
        if value.paths[0]:
            yield from (_set(data, path, samples.texts[at]) for at in targets)
        yield from (_set(data, path, key) for key in _keys(data, value, bits, path))
        for amount in amounts:
            yield from (_set(data, path, text) for text in _solved(data, value, path, amount))
        yield from (
            _set(data, path, text) for text in dict.fromkeys(_guesses(data, value, amounts))
        )
    for path in read:  # a total may need every item changed
        if isinstance(cell := data.cells.get(path[:-1]), ListCell) and cell.size > 1:
            alike = {path[:-1]: cell._replace(is_alike=True)}
            yield from ({**alike, **_set(data, path, text)} for text in ("0", "1"))


def _set(data: ExampleData, path: FieldPath, text: str) -> Cells:
    cell = data.cells.get(path)
    return {path: cell._replace(item=text) if isinstance(cell, ListCell) else text}


def _resized(data: ExampleData, path: FieldPath, size: int) -> ListCell:
    cell = data.cells.get(path)
    return cell._replace(size=size) if isinstance(cell, ListCell) else ListCell(size)


def _sizes(amounts: list[Decimal]) -> list[int]:
    named = (int(amount) for amount in amounts if 0 <= amount <= _MOST_ITEMS)
    return list(dict.fromkeys([*named, 2, 3, 0]))


def _places_in_list(data: ExampleData, path: FieldPath, amounts: list[Decimal]) -> Iterator[Cells]:
    for size in filter(None, [1, *_sizes(amounts)] if path else ()):
        for chosen in dict.fromkeys([size - 1, 0, size // 2]):
            yield {path: _resized(data, path, size)._replace(chosen=chosen)}


def _keys(data: ExampleData, value: TestedValue, bits: int, path: FieldPath) -> Iterator[str]:
    uses = data.usual.uses.by_path.get(path, ())
    if value.column is not None:
        fits = {
            c: value.samples.bit(DataString(c) if c else None) & bits for c in value.closed or ()
        }
        yield from islice((key for key, cell in value.column.items() if fits.get(cell)), _MOST_KEYS)
    elif not value.paths[0]:
        for table in dict.fromkeys(use.need.table for use in uses if use.need.table):
            rows = data.usual.use.grammar.tables[table].rows.values()
            yield from (cells[0] for cells in islice(rows, _MOST_KEYS))
    if bits == MISSING_BIT and any(use.need.table for use in uses):
        yield "other"


def _solved(data: ExampleData, value: TestedValue, path: FieldPath, target: Decimal) -> list[str]:
    """Numbers near where the value meets a target, by the secant method. Whole ones come first."""

    def miss(amount: Decimal) -> Decimal | None:
        trial = data.changed(_set(data, path, plain_digits(amount)))
        sides = value.expression.operands if value.aspect == "order" else (value.expression,)
        found = [amount_of(trial.evaluate(side, value)) for side in sides]
        first, *others = (
            (each for each in found if each is not None) if any(found) else [Decimal(0)]
        )
        return None if None in found else first - sum(others) - target

    with suppress(PcruError, ArithmeticError):
        last, amount = Decimal(101), Decimal(100)
        before = miss(last)
        for _ in range(_MOST_STEPS):
            now = miss(amount)
            if now is None or before is None or now == before:
                return []
            if not now:
                break
            last, amount, before = (
                amount,
                round(amount - now * (amount - last) / (now - before), 6),
                now,
            )
        return list(dict.fromkeys([str(floor(amount)), str(ceil(amount)), plain_digits(amount)]))
    return []


def _guesses(data: ExampleData, value: TestedValue, amounts: list[Decimal]) -> Iterator[str]:
    """What suits the functions and the constants in an expression."""
    grammar = data.usual.use.grammar
    passed = (each.value for each in value.bindings.values() if isinstance(each, PassedValue))
    parts = [p for each in (value, *passed) for p in expanded(each.expression, grammar)]
    splits = (p for p in parts if isinstance(p, ex.FunctionCall) and p.function == "split")
    separators = {'","', '";"', '"|"', *(each.parts[1].text for each in splits)}
    for part in parts:
        match part:
            case ex.FunctionCall(_, "plural"):
                yield from plural_examples(grammar.language).values()
            case ex.FunctionCall(_, "vowel"):
                yield from ("apple", "pear")
            case ex.FunctionCall((_, ex.Constant(Value(_, mark))), "split"):
                yield from (mark.join(["abc"] * size) for size in _sizes(amounts) if size)
            case ex.FunctionCall(_, "days"):
                yield from (day for n in amounts for day in _days_from(DAY, int(n), -int(n)))
            case ex.Constant(Value(_, mark)) if part.text in separators:
                yield f"abc{mark}abc"  # no real cell is a bare separator
            case ex.Constant(Value(_, text) as constant) if constant.is_string:
                yield from (text, *_days_from(text, 1, -1))
            case ex.Constant(Value(int() | Decimal() as amount, _)):
                yield from (plain_digits(Decimal(amount + step)) for step in (0, -1, 1))
            case ex.FunctionCall(_, "round" | "floor" | "ceiling"):
                yield "1.5"
    if value.aspect == "order":
        yield from (cell for cell in data.cells.values() if isinstance(cell, str))
        yield from _days_from(DAY, 1, -1) if DAY in data.cells.values() else ()
    yield from ("true", "false") if value.aspect == "truth" else ()
    yield from map(
        value.samples.texts.__getitem__,
        value.samples.best_first(value.samples.string_bits)[:_MOST_KEYS],
    )
    yield from ("1", "2", "0", "other")


def _days_from(text: str, *steps: int) -> list[str]:
    try:
        return [str(date.fromisoformat(text) + timedelta(step)) for step in steps]
    except (ValueError, OverflowError):
        return []
