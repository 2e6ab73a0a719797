"""A filled-in form as the input that the grammar's reader takes."""

import json

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.grammar.values import MISSING, number, string
from pcru_studio.engine.records import json_reader, slots_reader
from pcru_studio.engine.records.numbers import portable
from pcru_studio.engine.records.readers import READERS
from .domains import reader_form
from .input_form import FormPart, InputForm, Question


def row_of(form: InputForm) -> Row:
    if form.reader is None:
        return Row(input=" ".join(map(_term, form.parts)))
    if own := reader_form(form.reader):
        return Row(input=own.write(form))
    reader = READERS[form.reader]
    records = [
        {name: _as_list(v) if name in form.lists else v for name, v in part.values.items()}
        for part in form.parts
    ]
    if reader.reads_cells:
        return Row(columns=records[0])
    if reader.write is None:
        raise InputError(f"An input for the {reader.name} reader cannot be made from a form.")
    return Row(input=reader.write(records))


def editable_input(row: Row) -> str:
    """A row's input or, where its cells are the data, what one would type to give the same."""
    if row.input:
        return row.input
    cells = {name: portable(cell) for name, cell in row.columns.items() if cell}
    written = slots_reader.write_cells(cells)
    return json_reader.write([cells]) if written is None else written


def _as_list(value: str) -> str:
    if ";" not in value or value.startswith(("[", "{")):
        return value
    items = [item.strip() for item in value.split(";") if item.strip()]
    return json.dumps(items, ensure_ascii=False)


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
