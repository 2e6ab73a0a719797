"""The data behind each phrase of a text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import regex

from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.origins import DataOrigin, Origins
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.realisation import Realisation
from pcru_studio.engine.records.fields import column_key, field_key, names_by_key
from .domains import DerivedField, reader_form
from .input_form import AnyCell, FormCell, InputForm, ItemCell, Question
from .mentions import SoughtValue, find_mentions
from .word_origins import word_origins

_Cells = frozenset[AnyCell]
_ITEM = regex.compile(r"\[(\d+)\]\.?")


class Phrase(NamedTuple):
    start: int
    end: int
    cells: _Cells  # none for wording that no data decides


def trace_phrases(
    model: Model, form: Form, input_form: InputForm, realised: Realisation
) -> list[Phrase]:
    """A text's phrases, each with the cells that its words printed or were chosen by."""

    @cache
    def cells_of(origins: Origins) -> _Cells:
        return _filled(input_form, (c for origin in origins for c in _cells(input_form, origin)))

    phrases: list[Phrase] = []
    behind = word_origins(model, form, realised, cells_of)
    for (start, end, _), cells in zip(realised.words, map(cells_of, behind), strict=True):
        if start == end:
            continue
        if phrases and phrases[-1].cells == cells:
            start = phrases.pop().start
        phrases.append(Phrase(start, end, cells))
    return phrases


def match_phrases(input_form: InputForm, text: str) -> list[Phrase]:
    """The phrases of a text with no derivation: the places where it repeats a value."""
    sought = {}
    for cell in _filled(input_form, input_form.cells()):
        question, value = input_form.question(cell), input_form.value(cell)
        sought[cell] = SoughtValue(question.label, value, question.shown(value))
    return list(map(Phrase._make, find_mentions(sought, text)))


def _cells(input_form: InputForm, origin: DataOrigin) -> Iterator[AnyCell]:
    """The form's cells behind a field, and the previous part's too if it compares the two."""
    part, (field, *steps) = origin.record, _ITEM.split(origin.column)
    known = own_form.derived if (own_form := reader_form(input_form.reader)) else {}
    fields, is_change = known.get(field, DerivedField((field,)))
    own = [name for each in fields for name in _named(input_form.parts[part].questions, each)]
    stating = [at for at in range(part + 1) if any(map(input_form.parts[at].value, own))]
    for at in stating[-2 if is_change else -1 :] if part in stating else ():
        for name in own:
            yield from _inner_cells(input_form, FormCell(at, name), steps)


def _inner_cells(input_form: InputForm, cell: AnyCell, steps: list[str]) -> Iterator[AnyCell]:
    """The cells of a table that `steps` lead to: an item's number, a field, and so on."""
    columns = input_form.question(cell).columns
    if not (steps and columns and 0 < int(steps[0]) <= len(input_form.items(cell))):
        yield from input_form.cells(cell)
        return
    for name in _named(columns, steps[1]) if steps[1] else [each.name for each in columns]:
        yield from _inner_cells(input_form, ItemCell(cell, int(steps[0]) - 1, name), steps[2:])


def _named(questions: Sequence[Question], field: str) -> list[str]:
    """A field's own question, or those of the fields inside it, or that of the one around it."""
    names = tuple(question.name for question in questions)
    keys, key = names_by_key(names), field_key(field)
    if own := keys.get(column_key(field)) or keys.get(key):
        return [own]
    inner = [name for name in names if field_key(name).startswith(f"{key}_")]
    return inner or (_named(questions, field.rpartition(".")[0]) if "." in field else [])


def _filled(input_form: InputForm, cells: Iterable[AnyCell]) -> _Cells:
    return frozenset(filter(input_form.value, cells))
