"""A filled-in form as the input that the grammar's reader takes."""

import json
import re
from collections.abc import Iterator

from pcru_studio.corpus import json_values, slots
from pcru_studio.corpus.rows import Row
from pcru_studio.grammar.values import MISSING, number, string
from pcru_studio.presentation import weather
from pcru_studio.presentation.sheet import Part, Sheet

_JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


def row_of(sheet: Sheet) -> Row:
    if sheet.reader is None:
        return Row(input=" ".join(map(_term, sheet.parts)))
    if sheet.reader == weather.READER:
        return Row(input=weather.vector(sheet))
    records = [dict(_cells(sheet, part)) for part in sheet.parts]
    if sheet.reader == "columns":
        return Row(columns=records[0])
    if sheet.reader == "slots":
        return Row(input=" ".join(_slots(record, len(records) > 1) for record in records))
    objects = ", ".join(map(_object, records))
    return Row(input=f"[{objects}]" if len(records) > 1 else objects)


def _cells(sheet: Sheet, part: Part) -> Iterator[tuple[str, str]]:
    for name, value in part.values.items():
        if name in sheet.lists and ";" in value and not value.startswith(("[", "{")):
            items = [item.strip() for item in value.split(";") if item.strip()]
            value = json.dumps(items, ensure_ascii=False)
        yield name, value


def _term(part: Part) -> str:
    arguments = []
    for question in part.questions:
        value = part.value(question.name) or MISSING.text
        spelled = value == MISSING.text or value in dict(question.options)
        if not (spelled or re.fullmatch(r'"(?:[^"\\]|\\.)*"', value)):
            value = str(number(value) or string(value))
        arguments.append(value)
    return f"{part.head}({', '.join(arguments)})" if arguments else part.head


def _slots(record: dict[str, str], one_of_several: bool) -> str:
    act = record.pop("act", "") or "inform" * one_of_several
    pairs = [(name, item) for name, value in record.items() for item in json_values.items(value)]
    if not act:
        return ", ".join(f"{name}[{value}]" for name, value in pairs)
    written = (name if value == slots.PRESENT else f"{name}='{value}'" for name, value in pairs)
    return f"{act}({', '.join(written)})"


def _object(record: dict[str, str]) -> str:
    def spelled(value: str) -> str:
        bare = _JSON_NUMBER.fullmatch(value) or json_values.items(value) != [value]
        return value if bare else json.dumps(value, ensure_ascii=False)

    members = (f"{json.dumps(n, ensure_ascii=False)}: {spelled(v)}" for n, v in record.items() if v)
    return "{" + ", ".join(members) + "}"
