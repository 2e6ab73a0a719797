"""What a name stands for, in a few lines: the text of a hover."""

from itertools import islice
from typing import NamedTuple

from pcru_studio.engine.grammar.values import MISSING
from pcru_studio.engine.syntax import lexemes as lex
from .index import Name, NameIndex

MOST_LINES = 7
MOST_COUNTED = 200  # statements

BUILT_IN_TYPES = {"Int": "any whole number", "Number": "any number", "Text": "any string"}


class Description(NamedTuple):
    title: str
    code: str = ""  # the lines that define it
    note: str = ""  # the comment above them


def describe(index: NameIndex, name: Name) -> Description | None:
    """Describe a name. An undefined one gives None, since the checks report it."""
    if name.kind == "file":
        return Description(f"The file {name.name}") if name.name in index.texts else None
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
    return Description(f"The {name.kind} {name.name}, from {where}", _code(index, found), note)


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
