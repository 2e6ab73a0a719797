"""Renaming a name wherever it is used."""

import regex

from pcru_studio.engine.errors import Edit, Fix, InputError
from pcru_studio.engine.grammar.terms import BUILT_IN, write_term
from pcru_studio.engine.grammar.values import MISSING
from pcru_studio.engine.syntax import lexemes as lex
from pcru_studio.engine.syntax.names import CAPITALISED, CONSTANT, RELATION
from pcru_studio.engine.syntax.statements import relation_name
from pcru_studio.engine.syntax.types import type_name
from .data_rename import rename_data_name
from .data_samples import FieldSample
from .index import Name, NameIndex
from .keywords import BUILT_IN_FIELDS


def why_not_renamable(name: Name) -> str:
    """Why a name cannot be renamed at all, or "" if it can."""
    if name.kind == "file":
        return "A file is renamed outside the studio."
    if name.kind == "column":
        return "A column is renamed in its table's file."
    if name.kind == "function" or (name.kind == "field" and name.name in BUILT_IN_FIELDS):
        return f"The {name.kind} {name.name} is built in."
    if name.kind == "type" and name.name in BUILT_IN:
        return f"The type {name.name} is built in."
    if (name.kind, name.name) == ("constant", MISSING.text):
        return f"{name.name} is the missing value, and is built in."
    return ""


def rename(index: NameIndex, name: Name, new: str, data: FieldSample | None = None) -> Fix:
    """The edits, in every file. An `InputError` says why the new name will not do."""
    if why := why_not_renamable(name):
        raise InputError(why)
    if name.kind in ("field", "let", "table"):
        return rename_data_name(index, name, new.strip(), data or FieldSample())
    checks = {"relation": _relation, "type": _type, "variable": _variable, "constant": _constant}
    written = checks[name.kind](index, name, new.strip())
    # A variable keeps what follows the name of its type: Nv1 becomes Speed1.
    edits = (Edit(use.span, written + use.name[len(name.name) :]) for use in index.uses(name))
    return Fix(f"Rename {name.name} to {written}", tuple(edits))


def _relation(index: NameIndex, name: Name, new: str) -> str:
    if not regex.fullmatch(RELATION, new):
        raise InputError(
            "The name of a relation is one word that starts with a capital, or stands in <angles>."
        )
    _require_free(index, name, relation_name(new))
    plainest = write_term(relation_name(new), ())
    return plainest if regex.fullmatch(RELATION, plainest) else new


def _type(index: NameIndex, name: Name, new: str) -> str:
    if not regex.fullmatch(CAPITALISED, new):
        raise InputError("The name of a type is one word that starts with a capital.")
    if new != name.name and new in index.types:
        raise InputError(f"There is a type {new} already.")
    types = {new if old == name.name else old for old in index.types}
    for variable in (*index.holding(name.name), *index.holding(new)):
        if variable.kind == "variable":
            written, wanted = variable.name, index.type_of(variable.name)
            if wanted == name.name:
                written, wanted = new + written[len(wanted) :], new
            if wanted and (found := type_name(written, types)) != wanted:
                raise InputError(
                    f"The variable {written} in line {variable.span.line} of "
                    f"{variable.span.file} would then be of the type {found}, not {wanted}."
                )
    return new


def _variable(index: NameIndex, name: Name, new: str) -> str:
    kind = index.type_of(name.name)
    if not regex.fullmatch(CAPITALISED, new):
        raise InputError("The name of a variable is one word that starts with a capital.")
    if kind and index.type_of(new) != kind:
        raise InputError(
            f"A variable is named after its type, as in {kind}2 or {kind}_other."
            + ("" if kind in BUILT_IN else " To rename the type, start from its type line.")
        )
    taken = {variable.name for variable in index.variables(name.span.file, name.span.line)}
    if new in taken - {name.name}:
        raise InputError(f"This rule has a variable {new} already.")
    return new


def _constant(index: NameIndex, name: Name, new: str) -> str:
    if not regex.fullmatch(CONSTANT, new) or regex.match(lex.NUMBER, new):
        raise InputError("The name of a constant is one word that does not start with a capital.")
    if new in (MISSING.text, "except"):
        raise InputError(f"{new} has a meaning of its own.")
    _require_free(index, name, new)
    return new


def _require_free(index: NameIndex, name: Name, new: str) -> None:
    if new != name.name and index.uses(name._replace(name=new)):
        raise InputError(f"There is a {name.kind} {new} already.")
