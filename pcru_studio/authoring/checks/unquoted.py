"""The check for a string without its quotation marks, which is read as a field."""

from collections import Counter
from collections.abc import Iterator

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import Expression, FieldName
from pcru_studio.engine.grammar.input_line import fields_in
from pcru_studio.engine.records.fields import key_of
from pcru_studio.engine.syntax.hints import rewrites
from .conditions.examples import ExampleSearch
from .conditions.tested import POSITIONS
from .conditions.translation import variable_names
from .context import CheckContext

_YES_OR_NO = ("yes", "no")
_NOTHING = ("n", "null", "none", "nil", "missing")


def find_unquoted(context: CheckContext, search: ExampleSearch) -> Iterator[Diagnostic]:
    for name, other in compared_only(context.grammar):
        key = key_of(name)
        value = search.translator.value(other, None, {}) if not variable_names(other) else None
        known = [*value.strings, *map(str.casefold, value.closed or ())] if value else []
        if key in (*_YES_OR_NO, *known) or (other.text == "position" and key in POSITIONS):
            span = context.places.of_name(name)
            message = f'{name} is read as a field here. For the string, write "{name}".'
            yield Diagnostic("warning", span, message, rewrites(span, f'"{name}"'))
        elif key in _NOTHING:
            message = (
                f"{name} is read as a field here. To ask whether a value is there, "
                f"write has({other})."
            )
            yield Diagnostic("warning", context.places.of_name(name), message)


def compared_only(grammar: Grammar) -> list[tuple[FieldName, Expression]]:
    """The names that only ever stand after `=`, `!=` or `in`, each with what stands before."""
    computed = {id(each): each.expression for rule in grammar.rules for each in rule.computed}
    tops = [
        *computed.values(),
        *grammar.say.values(),
        *(x.expression for x in grammar.lets.values()),
    ]
    line = grammar.input
    tops += (each.expression for each, _ in (line.computed if line else ()))
    times = Counter(map(key_of, fields_in(line.items if line else ())))
    found = []
    for part in (part for top in tops for part in top.walk()):
        if isinstance(part, FieldName):
            times[key_of(part)] += 1
        elif isinstance(part, ex.Relating) and part.operators[0][0] not in "<>":
            first, second = part.parts
            is_list = isinstance(second, ex.ListOf)
            if isinstance(first, ex.Constant) or (part.operators[0].endswith("in") and not is_list):
                continue
            for name in second.operands if is_list else [second]:
                if isinstance(name, FieldName) and not name.quoted:
                    times[key_of(name)] -= 1
                    found.append((name, first))
    return [pair for pair in found if not times[key := key_of(pair[0])] and key not in grammar.lets]
