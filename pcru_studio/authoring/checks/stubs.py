"""The check for a rule that a quick fix has added, and whose words are still to be written."""

from collections.abc import Iterator

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.grammar.terms import Item, Terminal
from pcru_studio.engine.syntax.repairs import STUB
from .context import CheckContext


def find_stubs(context: CheckContext) -> Iterator[Diagnostic]:
    grammar = context.grammar
    for index, rule in enumerate(grammar.rules):
        # By its spelling, so that an ellipsis which is meant can be written as an escape.
        if STUB in context.origin(index).node.text and not any(map(_has_words, rule.right)):
            message = f"This rule is not written yet, so texts would have {STUB}. Write its words."
            yield Diagnostic("warning", grammar.spans[index], message)


def _has_words(item: Item) -> bool:
    if not isinstance(item, Terminal) or item.variables():
        return True
    return any(mark.isalnum() for part in item.fixed for mark in part)
