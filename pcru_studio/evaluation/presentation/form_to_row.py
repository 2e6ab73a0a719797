"""A filled-in form as the input that the grammar's reader takes."""

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.grammar.values import MISSING, number, string
from pcru_studio.engine.records import json_reader, json_values, slots_reader
from pcru_studio.engine.records.numbers import portable
from pcru_studio.engine.records.readers import READERS, Record
from pcru_studio.evaluation.nested_cells import list_cell, nested, parents_of
from .domains import reader_form
from .input_form import FormPart, InputForm, Question


def row_of(form: InputForm) -> Row:
    if form.reader is None:
        return Row(input=" ".join(map(_term, form.parts)))
    if own := reader_form(form.reader):
        return Row(input=own.write(form))
    reader = READERS[form.reader]
    records = list(map(_record, form.parts))
    if reader.reads_cells:
        return Row(columns=_with_objects(records[0], form.objects))
    if reader.nests_fields and any(parents_of(name) for record in records for name in record):
        objects = [*map(nested, records)]
        return Row(input=json_values.as_text(objects if objects[1:] else objects[0]))
    if reader.write is None:
        raise InputError(f"An input for the {reader.name} reader cannot be made from a form.")
    return Row(input=reader.write(records))


def editable_input(row: Row) -> str:
    """A row's input or, where its cells are the data, what one would type to give the same."""
    if row.columns and row.input == json_reader.of_cells(row.columns):  # which quotes numbers
        return json_values.as_text(nested(json_reader.read(row.input, {})[0]))
    if row.input:
        return row.input
    cells = {name: portable(cell) for name, cell in row.columns.items() if cell}
    written = slots_reader.write_cells(cells)
    return json_reader.write([cells]) if written is None else written


def _record(part: FormPart) -> Record:
    lists = {question.name for question in part.questions if question.is_list}
    return {name: list_cell(v) if name in lists else v for name, v in part.values.items()}


def _with_objects(record: Record, objects: frozenset[str]) -> Record:
    """A row's cells, with the fields of each of some objects in one cell again."""
    inner = {name: cell for name, cell in record.items() if objects & {*parents_of(name)[:1]}}
    cells = {name: cell for name, cell in record.items() if name not in inner}
    spelled = {"_".join(name.split()): name for name in cells}
    return cells | {spelled.get(n, n): json_values.as_text(value) for n, value in nested(inner)}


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
