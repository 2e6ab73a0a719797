"""The data behind what the `input` line puts into a sentential form."""

from collections.abc import Iterator, Sequence

from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.data import DataString, Datum, as_list, as_text
from pcru_studio.engine.expressions.origins import NO_ORIGINS, OriginFinder, Origins, joined
from pcru_studio.engine.expressions.scope import RecordScope, scopes_of
from pcru_studio.engine.grammar.expression import ITEM, FieldName
from pcru_studio.engine.grammar.input_line import (
    Difference,
    Each,
    Field,
    InputLine,
    InputPart,
    Template,
)
from pcru_studio.engine.grammar.terms import Computed
from pcru_studio.engine.records import json_values
from pcru_studio.engine.records.fields import key_of


def line_origins(finder: OriginFinder, line: InputLine, form: Form) -> list[list[Origins]]:
    """For each of the form's items, the origins of its arguments or of its placeholders."""
    found, scopes = [], iter(form.scopes)
    for top in form.tops or scopes_of(form.records):
        for part, scope in _filled(finder, line.items, top):
            sources: Sequence[object]
            if isinstance(part, Template):
                sources, inner = part.arguments, next(scopes, None)
                if inner and scope in finder.items:  # the rules have a scope of their own for it
                    finder.items[inner] = finder.items[scope]
            else:
                assert not isinstance(part, Each)
                sources = [each.content for each in part.parts if not isinstance(each, str)]
            found.append([_of(finder, source, scope) for source in sources])
    return found


def _filled(
    finder: OriginFinder, parts: Sequence[InputPart], scope: RecordScope
) -> Iterator[tuple[InputPart, RecordScope]]:
    for part in parts:
        if not isinstance(part, Each):
            yield part, scope
        elif holder := _holder(part.field, scope):
            listed = finder.evaluator.value(FieldName(part.field.name, part.field.quoted), holder)
            items = scope.of_items(_items(listed, part.separator), f"each {part}")
            finder.enter(items, _of(finder, part.field, scope))
            own = {ITEM, *(key for item in items for key in item.names)}
            inherited = frozenset({*scope.names, *scope.inherited} - own)
            for item in items:
                item.inherited = inherited
                yield from _filled(finder, part.items, item)


def _items(listed: Datum, separator: str | None) -> list[Datum]:
    """The items as the line counts them, which keeps an empty object."""
    items = as_list(listed)
    if isinstance(listed, DataString) and listed.items is not None:
        texts = enumerate(json_values.items(listed.text), 1)
        items = [DataString(text, f"{listed.column}[{at}]") for at, text in texts if text]
    if not separator:
        return items
    texts_of = (i.text if isinstance(i, DataString) else as_text(i, "en") for i in items)
    return [DataString(p) for text in texts_of for p in text.split(separator) if p.strip()]


def _of(finder: OriginFinder, source: object, scope: RecordScope) -> Origins:
    match source:
        case Difference(first, second):
            return joined(_of(finder, each, scope) for each in (first, second))
        case Computed():
            return finder.of(source.expression, scope)
        case Field(name, _, quoted) if holder := _holder(source, scope):
            return finder.of(FieldName(name, quoted), holder)
    return NO_ORIGINS


def _holder(field: Field, scope: RecordScope) -> RecordScope | None:
    """The record that has a field."""
    while scope.outer and key_of(field) in scope.inherited:
        scope = scope.outer
    return scope.neighbour(field.offset) if field.offset else scope
