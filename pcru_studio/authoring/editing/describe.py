"""What a name stands for, in a few lines: the text of a hover."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pcru_studio.engine.expressions.registry import FUNCTIONS
from pcru_studio.engine.grammar.values import MISSING
from pcru_studio.engine.syntax import lexemes as lex
from .data_samples import FieldSample
from .grammar_lines import LONGEST_LINE
from .index import Name, NameIndex
from .keywords import BUILT_IN_FIELDS, KEYWORD_HELP

MOST_LINES = 7
MOST_COUNTED = 200  # statements

BUILT_IN_TYPES = {"Int": "any whole number", "Number": "any number", "Text": "any string"}


class Description(NamedTuple):
    title: str
    code: str = ""  # the lines that define it
    note: str = ""  # the comment above them


def describe_at(
    index: NameIndex, file: str, number: int, column: int, data: FieldSample | None = None
) -> Description | None:
    """Describe the name or the keyword at a cursor."""
    if name := index.name_at(file, number, column):
        return describe(index, name, data)
    for part in index.parts(file, number) if len(index.line(file, number)) <= LONGEST_LINE else ():
        if part.kind == "keyword" and part.start < column <= part.end + 1:
            help = KEYWORD_HELP.get(part.text) if index.kind(file, number) != "input" else ""
            return Description(f"The keyword {part.text}", note=help) if help else None
    return None


def describe(index: NameIndex, name: Name, data: FieldSample | None = None) -> Description | None:
    """Describe a name. An undefined one gives None, since the checks report it."""
    if name.kind == "file":
        known = name.name in (*index.texts, *index.table_files)
        return Description(f"The file {name.name}") if known else None
    if name.kind == "function":
        if not (function := FUNCTIONS.get(name.name)):
            return None
        return Description(
            function.signature, f"{function.example} gives {function.result}", f"{function.help}."
        )
    if name.kind == "field":
        return Description(f"The field {name.name}", note=BUILT_IN_FIELDS.get(name.name, ""))
    if name.kind == "column":
        return Description(f"The column {name.name} of the table {index.table_of(name)}")
    if (name.kind, name.name) == ("constant", MISSING.text):
        return Description("n is the missing value. A rule that prints it is a dead end.")
    if name.kind == "variable":
        return _variable(index, name)
    if name.kind == "type" and name.name in BUILT_IN_TYPES:
        return Description(f"The built-in type {name.name}: {BUILT_IN_TYPES[name.name]}")
    found = list(islice(index.definitions(name.kind, name.name), MOST_COUNTED))
    if not found:
        return Description(f"The constant {name.name}") if name.kind == "constant" else None
    at = found[0].span
    where = f"line {at.line}" if at.file == name.span.file else f"line {at.line} of {at.file}"
    note = "" if name.kind == "constant" else _comment_above(index, found[0])
    if name.kind == "table" and (table := data and data.fields.get(f"{name.name}[")):
        columns = ", ".join(column.name for column in table.fields.values())
        note = f"{note} Its columns are {columns}.".strip() if columns else note
    return Description(f"The {name.kind} {name.name}, from {where}", _code(index, found), note)


def why_not_defined(index: NameIndex, name: Name, folder: Path) -> str:
    """What to say where a name has no definition to go to. `folder` is the grammar's."""
    if name.kind == "file" and name.name in index.table_files:
        return f"Edit {folder / name.name} in another program. It is read again when it changes."
    if name.kind == "function" and name.name in FUNCTIONS:
        return f"The function {name.name} is built in."
    source = ": it is a field of the data" if name.kind == "field" else ""
    return f"No line of the grammar defines {name.name}{source}."


def _variable(index: NameIndex, name: Name) -> Description | None:
    kind = index.type_of(name.name)
    if not kind:
        return None
    title = f"A variable of the type {kind}"
    if kind in BUILT_IN_TYPES:
        title += f": {BUILT_IN_TYPES[kind]}"
    bound = any(use.defines for use in index.uses(name))
    note = "" if bound else "It is not on the left side, so it may take any value of its type."
    return Description(title, _code(index, list(index.definitions("type", kind))), note)


def _code(index: NameIndex, definitions: list[Name]) -> str:
    places = dict.fromkeys(
        (name.span.file, number)
        for name in definitions
        for number in index.statement(name.span.file, name.span.line)
    )
    lines = [line for place in places if not lex.is_blank(line := index.line(*place))]
    shown = [("  " if lex.continues(line) else "") + line.strip() for line in lines[:MOST_LINES]]
    return "\n".join([*shown, "…"] if len(lines) > MOST_LINES else shown)


def _comment_above(index: NameIndex, name: Name) -> str:
    comments: list[str] = []
    for number in range(name.span.line - 1, 0, -1):
        line = index.line(name.span.file, number).strip()
        if not line.startswith("#"):
            break
        comments.append(line.lstrip("# "))
    return " ".join(reversed(comments))
