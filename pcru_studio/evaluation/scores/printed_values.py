"""The values that a grammar's expressions can print for an input, formatted or computed."""

from collections.abc import Iterator
from typing import NamedTuple

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import CompiledRule, Values
from pcru_studio.engine.expansion.expander import Expander, Expansion
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expressions.data import DataString, as_list, as_text, record_of
from pcru_studio.engine.expressions.evaluator import Evaluator
from pcru_studio.engine.expressions.reading import Lets
from pcru_studio.engine.expressions.registry import FUNCTIONS
from pcru_studio.engine.expressions.scope import RecordScope, blank_scope
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.terms import Computed, DataText, Terminal
from pcru_studio.engine.records.fields import key_of


class PrintedValue(NamedTuple):
    text: str
    cell: str = ""  # the value that it formats or looks up, as the data spells it


def printed_values(expander: Expander, form: Form) -> list[PrintedValue]:
    """What the placeholders write in any of an input's texts."""
    grammar = expander.matcher.grammar
    if not grammar.has_expressions:
        return []
    worded = (part for item in form.items if isinstance(item, Terminal) for part in item.parts)
    found = [PrintedValue(str(part)) for part in worded if isinstance(part, DataText)]
    try:
        if isinstance(expansion := expander.unnarrowed(form), Expansion):
            space, forest = expansion.space, expansion.forest
            for node in forest.order:
                scope = space.symbols[node][2] or blank_scope()
                for label in (x for x, _ in forest.edges[node] if x not in space.faults):
                    found += _of_rule(
                        expander.matcher.use.evaluator, *space.steps[label][1:], scope, grammar.lets
                    )
    except PcruError:  # generating from this input says what is wrong
        pass
    return list(dict.fromkeys(found))


def _of_rule(
    evaluator: Evaluator, compiled: CompiledRule, pool: Values, scope: RecordScope, lets: Lets
) -> Iterator[PrintedValue]:
    terminals = (item for item in compiled.right if isinstance(item, Terminal))
    for variable in (variable for terminal in terminals for variable in terminal.variables()):
        text = str(compiled.value(pool, variable).text)
        if not isinstance(variable, Computed):
            yield PrintedValue(text)
            continue
        values = {each.name: compiled.value(pool, each) for each in variable.reads}
        *steps, source = (
            evaluator.value(part, scope, values) for part in _formatted(variable.expression, lets)
        )
        yield PrintedValue(text, str(source.text) if isinstance(source, DataString) else "")
        for listed in (step for step in (*steps, source) if isinstance(step, list)):
            items = (item for item in as_list(listed) if not record_of(item))
            yield from (PrintedValue(as_text(item, evaluator.language)) for item in items)


def _formatted(expression: ex.Expression, lets: Lets) -> Iterator[ex.Expression]:
    """An expression, then the value that it formats, and so on down to a field or a sum."""
    while True:
        yield expression
        match expression:
            case ex.FunctionCall(parts, name) if FUNCTIONS[name].says:
                expression = parts[0]
            case ex.Bracketed(parts) | ex.Negative(parts):
                expression = parts[0]
            case ex.Member(ex.Lookup(_, key)) | ex.Index(ex.Lookup(_, key)):
                expression = key
            case ex.FieldName(stored=False) if key_of(expression) in lets:
                expression = lets[key_of(expression)].expression
            case _:
                return
