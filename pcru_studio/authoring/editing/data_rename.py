"""Renaming a field, a let or a table."""

from collections.abc import Iterator

import regex

from pcru_studio.engine.errors import Edit, Fix, InputError
from pcru_studio.engine.grammar.values import MISSING
from pcru_studio.engine.syntax.expression_lexemes import GUARDS, INFIXES, REPEATS
from pcru_studio.engine.syntax.names import CAPITAL
from .data_samples import FieldSample
from .index import Name, NameIndex
from .keywords import BUILT_IN_FIELDS
from .line_parts import name_key

_PLAIN = regex.compile(rf"(?!{CAPITAL}|\d+(?:[eE]\d+)?$)\w+")
_QUOTED = regex.compile(r'`[^`"{}#]+`')
_RESERVED = (*GUARDS, *INFIXES, *REPEATS, "true", "false", MISSING.text)


def rename_data_name(index: NameIndex, name: Name, new: str, data: FieldSample) -> Fix:
    """`data` tells which names the corpus has, apart from those that the grammar uses."""
    _require_wellformed(name, new)
    if (new != name.name) if name.kind == "table" else (name_key(new) != name.key):
        _require_free(index, name, new, data)
    uses = index.uses(name)
    if name.kind == "let" and not _replaces_field(index, name):
        uses = list(_not_hidden(index, uses, data))
    return Fix(f"Rename {name.name} to {new}", tuple(Edit(use.span, new) for use in uses))


def _require_wellformed(name: Name, new: str) -> None:
    is_field = name.kind == "field"
    if not (_PLAIN.fullmatch(new) or (is_field and _QUOTED.fullmatch(new))):
        other = ", or stands in `backticks`" if is_field else ""
        raise InputError(
            f"The name of a {name.kind} is one word that starts with a small letter{other}."
        )
    if name.kind == "table" and new[0].isdigit():
        raise InputError("The name of a table starts with a small letter.")
    if name_key(new) in BUILT_IN_FIELDS:
        raise InputError(f"{new} has a meaning of its own.")
    if new in _RESERVED:
        advice = f" For a column of that name, write `{new}`." if is_field else ""
        raise InputError(f"{new} has a meaning of its own.{advice}")


def _require_free(index: NameIndex, name: Name, new: str, data: FieldSample) -> None:
    if name_key(new) in index.lets:
        raise InputError(f"There is a let {new} already.")
    if new in index.tables:
        raise InputError(f"There is a table {new} already.")
    if index.uses(name._replace(kind="field", name=new)):
        raise InputError(f"The grammar uses a field {new} already.")
    if name.kind == "let" and any(path[-1] == name_key(new) for path, _ in data.walk()):
        raise InputError(f"The data has a field {new}, which would be confused with the let.")


def _replaces_field(index: NameIndex, name: Name) -> bool:
    let = index.lets[name.key]
    return any(n.kind == "field" and n.key == name.key for n in index.names(let.file, let.number))


def _not_hidden(index: NameIndex, uses: list[Name], data: FieldSample) -> Iterator[Name]:
    """The uses of a let, but for those where a list's items have a field of that name."""
    for use in uses:
        at = use.span
        holders = [] if use.defines else index.paths.holders(at.file, at.line, index.part_of(use))
        hidden = [bool(path and data.at((*path, use.key))) for path in holders]
        if any(hidden) and not all(hidden):
            raise InputError(
                f"In line {at.line} of {at.file}, {use.name} is also a field of a list's items."
            )
        if not any(hidden):
            yield use
