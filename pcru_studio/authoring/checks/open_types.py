"""The check for a rule that matches any words at all when a text has no input."""

from collections.abc import Iterator
from itertools import pairwise

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.terms import Computed, Rule, Terminal, Variable
from .context import CheckContext, narrowed
from .unreachable import passed_down, start_roots


def find_open_types(context: CheckContext) -> Iterator[Diagnostic]:
    """Warn of open types, unless an input line and no `start` show that no text is parsed raw."""
    grammar, any_text = context.grammar, context.bits.any_text
    suspects = [
        (index, variable)
        for index, shape in enumerate(context.shapes)
        if any(shape.sets[slot] & any_text for slot in shape.printed.values())
        and (variable := _unanchored(grammar.rules[index]))
    ]
    if not suspects or (grammar.input and not context.has_start):
        return
    given = passed_down(context, start_roots(context))
    for index, variable in suspects:
        shape, box = context.shapes[index], given.get(grammar.rules[index].left.relation)
        sets = None if box is None else narrowed(shape.sets, shape.left, box)
        if (
            sets
            and variable.name in shape.printed
            and sets[shape.printed[variable.name]] & any_text
        ):
            message = (
                f"The type {variable.type.name} is open, so in raw parsing {{{variable}}} swallows "
                "any words, and texts that the grammar does not know count as covered. List the "
                "type's values, or put a fixed word in this rule."
            )
            yield Diagnostic("warning", grammar.spans[index], message)


def _is_open(variable: Variable) -> bool:
    return not isinstance(variable, Computed) and variable.type.values.has_any_text


def _unanchored(rule: Rule) -> Variable | None:
    """An open variable in a rule with no fixed word, or straight after another."""
    parts: list[Variable | bool] = []  # True for a fixed word
    for item in rule.right:
        for part in item.parts if isinstance(item, Terminal) else [None]:
            if isinstance(part, Placeholder) and _is_open(part.content):
                parts.append(part.content)
            elif not isinstance(part, str) or part.strip():
                parts.append(isinstance(part, str))
    if any(part is True for part in parts):
        parts = [second for first, second in pairwise(parts) if isinstance(first, Variable)]
    return next((part for part in parts if isinstance(part, Variable)), None)
