"""What a row's data offers to a correction: ways to print its values, and conditions on them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import regex

from pcru_studio.authoring.loose_expressions import read_expression
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expressions import data
from pcru_studio.engine.expressions.evaluator import Evaluator
from pcru_studio.engine.expressions.reading import Said, subjects
from pcru_studio.engine.expressions.scope import RecordScope, scopes_of
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import ITEM, Expression, Relating, field_path
from pcru_studio.engine.grammar.terms import Computed, Terminal, flattened
from pcru_studio.engine.grammar.values import string
from pcru_studio.engine.model.derivation import AppliedRule, Derivation
from pcru_studio.engine.records.fields import names_by_key
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS

_FORMATS = (
    *("{}", 'join({}, " ")', 'list({}, "or")', "number({})", "words({})", "ordinal({})"),
    *("date({})", "lower({})", "upper({})"),
)
_TRUTHS = ("yes", "no", "true", "false")
_PLAIN_NAME = regex.compile(r"[\p{Ll}\p{Lo}]\w*")


class PrintableValue(NamedTuple):
    expression: Expression
    text: str


class RowData:
    """The record that is current at one step of a derivation."""

    def __init__(self, derivation: Derivation, step: AppliedRule) -> None:
        self._grammar: Grammar = derivation.grammar
        self._evaluator = Evaluator(self._grammar)
        self.scope: RecordScope | None = step.scope
        form, path = derivation.form, list(step.upwards())
        if self.scope is None and form.records and path[1:]:
            at = path[-1].children.index(path[-2])
            self.scope = (
                form.scopes[at] if form.scopes else scopes_of(form.records)[form.owners[at]]
            )

    def printable(self) -> list[PrintableValue]:
        """Each value in the grammar's own formats, and then in common ones."""
        items = (item for rule in self._grammar.rules for item in flattened(rule.right))
        own = (v for item in items if isinstance(item, Terminal) for v in item.variables())
        expressions = {v.name: v.expression for v in own if isinstance(v, Computed) and not v.reads}
        for written in (each.format(name) for each in _FORMATS for name in self._names()):
            with suppress(PcruError):
                expressions.setdefault(
                    f"{{{written}}}", read_expression(self._grammar, written, "any")
                )
        # The plainest way to print a value comes first.
        ordered = sorted(expressions.values(), key=lambda each: bool(each.operands))
        texts = ((each, self._text(each)) for each in ordered)
        return [
            PrintableValue(e, text) for e, text in texts if text and text.lower() not in _TRUTHS
        ]

    def conditions(self) -> list[str]:
        """Conditions that set this row apart, for words that are wrong here or right only here."""
        found: list[str] = []
        for name in self._names():
            with suppress(PcruError):
                value = self._value(read_expression(self._grammar, name, "any"))
                if items := data.items_of(value):
                    found += f"count({name}) = 1", f"count({name}) > 1"
                    last = string(data.as_text(items[-1], "en"))
                    found += f"{name}[-1] != {last}", f"{name}[-1] = {last}"
                elif value is None:
                    found.append(f"has({name})")
                else:
                    shown = literal(data.as_text(value, "en"), data.amount_of(value) is not None)
                    found += f"{name} != {shown}", f"{name} = {shown}"
        return found

    def kind(self) -> list[str]:
        """Conditions on the fields that are never said but choose rules, as a dialogue act does."""
        guards = (rule.guard for rule in self._grammar.rules if rule.guard)
        whole = (guard.when.expression for guard in guards if guard.when)
        tested = {
            part.parts[0].text: part.parts[0]
            for condition in whole
            for part in condition.walk()
            if isinstance(part, Relating) and part.operators == ("=",) and field_path(part.parts[0])
        }
        unsaid = (e for e in tested.values() if self._grammar.say.keys().isdisjoint(self.says(e)))
        return [self.equals(each) for each in unsaid if self._text(each)]

    def equals(self, expression: Expression) -> str:
        """A condition that an expression is printed as it is for this row."""
        value, text = self._value(expression), self._text(expression)
        if data.items_of(value) is not None:
            return f"list({expression}) = {string(text)}"
        return f"{expression} = {literal(text, data.amount_of(value) is not None)}"

    def says(self, expression: Expression) -> list[str]:
        """The keys of the fields that printing an expression says."""
        found = subjects(expression, self._grammar.lets)
        return [said.key for said in found if isinstance(said, Said)]

    def _names(self) -> Iterator[str]:
        scope, lets = self.scope, self._grammar.lets
        for key in names_by_key(tuple(scope.cells)) if scope else ():
            if key not in SEQUENCE_FIELDS and key not in lets:
                yield key if _PLAIN_NAME.fullmatch(key) else f"`{key}`"
        yield from (let.name for let in lets.values())
        yield from [ITEM] if scope and scope.outer else []

    def _value(self, expression: Expression) -> data.Datum:
        return self._evaluator.value(expression, self.scope) if self.scope else None

    def _text(self, expression: Expression) -> str:
        with suppress(PcruError):
            return data.as_text(self._value(expression), self._grammar.language)
        return ""


def literal(text: str, is_number: bool) -> str:
    return text if is_number and regex.fullmatch(r"-?\d+(?:\.\d+)?", text) else str(string(text))
