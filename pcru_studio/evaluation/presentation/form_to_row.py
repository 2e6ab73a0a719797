"""A filled-in form as the input that the grammar's reader takes."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.grammar.values import MISSING, number, string
from pcru_studio.engine.records import json_values, slots_reader
from pcru_studio.engine.records.numbers import portable
from pcru_studio.evaluation.presentation.input_form import FormPart, InputForm, Question
from pcru_studio.wind import form

_JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


def row_of(input_form: InputForm) -> Row:
    if input_form.reader is None:
        return Row(input=" ".join(map(_term, input_form.parts)))
    if input_form.reader == form.READER:
        return Row(input=form.vector(input_form))
    records = [dict(_cells(input_form, part)) for part in input_form.parts]
    if input_form.reader == "columns":
        return Row(columns=records[0])
    if input_form.reader == "slots":
        return Row(input=slots_reader.write(records))
    objects = ", ".join(map(_object, records))
    return Row(input=f"[{objects}]" if len(records) > 1 else objects)


def editable_input(row: Row) -> str:
    """A row's input or, where its cells are the data, what one would type to give the same."""
    if row.input:
        return row.input
    cells = {name: portable(cell) for name, cell in row.columns.items() if cell}
    written = slots_reader.write_cells(cells)
    return _object(cells) if written is None else written


def _cells(input_form: InputForm, part: FormPart) -> Iterator[tuple[str, str]]:
    for name, value in part.values.items():
        if name in input_form.lists and ";" in value and not value.startswith(("[", "{")):
            items = [item.strip() for item in value.split(";") if item.strip()]
            value = json.dumps(items, ensure_ascii=False)
        yield name, value


def _term(part: FormPart) -> str:
    arguments = [_argument(question, part.value(question.name)) for question in part.questions]
    return f"{part.head}({', '.join(arguments)})" if arguments else part.head


def _argument(question: Question, value: str) -> str:
    if not value:
        return MISSING.text
    if value in question.verbatim:
        return value
    amount = number(value) if question.takes_numbers else None
    return str(amount or string(value))


def _object(record: Mapping[str, str]) -> str:
    members = (f"{_quoted(name)}: {_json(value)}" for name, value in record.items() if value)
    return "{" + ", ".join(members) + "}"


def _json(value: str) -> str:
    """A number or a list stands bare, if the reader then spells it as it is spelled here."""
    if _JSON_NUMBER.fullmatch(value):
        return value
    with suppress(ValueError, RecursionError):
        if value[0] == "[" and json_values.as_text(json_values.DECODER.decode(value)) == value:
            return value
    return _quoted(value)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
