"""The check for fields that the grammar reads and no row has."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pcru_studio.authoring.checks.field_uses import FieldPath, FieldUse, FieldUses
from pcru_studio.authoring.checks.places import TextPlaces
from pcru_studio.authoring.checks.unquoted import compared_only
from pcru_studio.engine.errors import Diagnostic, Edit, Fix
from pcru_studio.engine.expansion.field_warnings import BUILT_IN_FIELDS
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import OUTER, FieldName
from pcru_studio.engine.records.fields import field_key, field_syntax, names_by_key
from pcru_studio.engine.records.readers import NestedName
from pcru_studio.engine.syntax.hints import closest, did_you_mean
from .cells import SeenCells
from .findings import listed

_OPTIONAL = ("has", "either")


class _Meant(NamedTuple):
    text: str = ""
    is_outer: bool = False


def lacking_uses(uses: FieldUses, seen: SeenCells) -> dict[FieldPath, list[FieldUse]]:
    """A name counts only if it is found nowhere, since one rule may serve several records."""
    by_name = defaultdict(list)
    for use in uses.all:
        by_name[id(use.name)].append(use)
    found = defaultdict(list)
    for own in by_name.values():
        if not any(_is_there(use, seen) for use in own):
            for use in [use for use in own if seen.names.get(use.path[:-1])][:1]:
                found[use.path].append(use)
    return dict(found)


def _is_there(use: FieldUse, seen: SeenCells) -> bool:
    is_built_in = use.path[-1] in BUILT_IN_FIELDS - {"item"}
    return is_built_in or use.path in seen.found or use.unless in seen.found


def find_unknown_fields(
    grammar: Grammar, uses: FieldUses, seen: SeenCells, places: TextPlaces
) -> Iterator[Diagnostic]:
    strings = {id(name): other for name, other in compared_only(grammar)}
    for path, own in lacking_uses(uses, seen).items():
        first = min(own, key=lambda use: _order(grammar, places, use))
        shapes, unread = seen.names[path[:-1]], _unread(path[:-1], uses, seen)
        meant = _meant(grammar, first, unread, seen)
        if not meant.text and id(first.name) in strings:
            meant = _Meant(f'"{first.name}"')
        # Where records leave fields out at will, and all that they give is read, none is misnamed.
        is_optional = any(use.function in _OPTIONAL for use in own) or (
            len(shapes) > 1 and not unread
        )
        if is_optional and not meant.text:
            continue
        holder = ".".join(path[:-1])
        where = "the data does not have"
        if holder:
            where = (
                f"no item of {holder} has" if path[:-1] in uses.lists else f"{holder} does not have"
            )
        unused = listed([field_syntax(name, unread) for name in unread])
        hint = did_you_mean(meant.text) or (unused and f" Nothing reads {unused}.")
        message = f"The grammar reads {first.name}, which {where}.{hint}"
        changed = (use for use in own if use.around or not meant.is_outer)
        edits = {Edit(places.of_name(use.name), _written(use, meant)): None for use in changed}
        fixes = (Fix(f"Write {meant.text}", tuple(edits)),) if meant.text else ()
        yield Diagnostic("warning", places.of_name(first.name), message, fixes)


def _order(grammar: Grammar, places: TextPlaces, use: FieldUse) -> tuple[object, ...]:
    span = places.of_name(use.name)
    return list(grammar.sources).index(span.file), span


def _written(use: FieldUse, meant: _Meant) -> str:
    """In the input line, `previous.` is part of the lexeme."""
    offset = 0 if isinstance(use.name, FieldName) else use.name.offset
    return {-1: "previous.", 0: "", 1: "next."}[offset] + meant.text


def _meant(grammar: Grammar, use: FieldUse, unread: list[str], seen: SeenCells) -> _Meant:
    key = use.path[-1]
    for outward, holder in enumerate(reversed(use.around), 1):
        if holder.path is not None and key in names_by_key(tuple(_names(holder.path, seen))):
            return _Meant(f"{OUTER}." * outward + str(use.name), is_outer=True)
    names = _names(use.path[:-1], seen)
    # In the rules, a capital would start a variable.
    for known in (unread, names):
        if close := closest(use.name.name, known):
            written = field_syntax(close, names)
            return _Meant(written.lower() if written[0].isupper() else written)
    defined = [*(let.name for let in grammar.lets.values()), *grammar.tables]
    return _Meant(closest(use.name.name, defined))


def _names(holder: FieldPath, seen: SeenCells) -> list[str]:
    """The names of a record's fields, and of the objects that they were flattened from."""
    names = [name for shape in seen.names.get(holder, ()) for name in shape]
    objects = (name.parents[0] for name in names if isinstance(name, NestedName))
    return list(dict.fromkeys([*objects, *names]))


def _unread(holder: FieldPath, uses: FieldUses, seen: SeenCells) -> list[str]:
    size = len(holder)
    read = {"_".join(path[size:]) for path in uses.by_path if path[:size] == holder}
    names = _names(holder, seen)
    spelled = names_by_key(tuple(names))
    taken = {spelled.get(key) for key in (*read, *BUILT_IN_FIELDS)}
    objects = {name.parents[0] for name in names if isinstance(name, NestedName) and name in taken}
    return [name for name in names if name not in taken | objects and field_key(name) not in read]
