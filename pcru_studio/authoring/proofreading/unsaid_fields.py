"""The fields of an input that its text passes over."""

from collections.abc import Iterable
from functools import cache

from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expressions.reading import fields_read
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import (
    Bracketed,
    Expression,
    Logic,
    Not,
    Relating,
    field_path,
)
from pcru_studio.engine.grammar.input_line import Field
from pcru_studio.engine.grammar.terms import Computed, Rule
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.model.derivation import Derivation
from pcru_studio.engine.records.fields import key_of, names_by_key
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS


class UnsaidFields:
    """A field is unsaid if some rule can say it, and no rule with words in this text does."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._said_by = grammar, cache(self._conveyed)
        self._by_expression: dict[str, set[str]] = {}
        self._sayable = set[str]().union(*map(self._stated, grammar.rules))
        line, use = grammar.input, DataUse(grammar)
        self._handed = {
            key_of(source)
            for template in (line.templates() if line else ())
            for at, source in enumerate(template.arguments)
            if isinstance(source, Field)
            and not source.offset
            and use.is_printed(template.relation, at)
        }
        self._read = {key_of(field) for field in line.fields} if line else set()
        # A reader with fields of its own offers one fact in several forms, to pick from.
        self._names_fields = line is not None and READERS[line.reader].fields is None
        self.fields = self._sayable, self._handed, self._read

    def of(self, derivation: Derivation) -> tuple[list[str], list[str]]:
        """Its unsaid fields, and those that the grammar never looks at."""
        worded = [s for s in derivation.steps if s.first < s.last and s.compiled.index >= 0]
        said = set[str]().union(*map(self._said_by, {step.compiled.index for step in worded}))
        unsaid, unread = dict[str, None](), dict[str, None]()
        for record in derivation.form.records:
            for key, name in names_by_key(tuple(record)).items():
                if not record[name].strip() or key in said or key in SEQUENCE_FIELDS:
                    continue
                if key in self._handed:
                    if not self._has_value(derivation, record[name]):
                        unsaid[name] = None
                elif key in self._sayable:
                    unsaid[name] = None
                elif self._names_fields and key not in self._read and not key.startswith("own_"):
                    unread[name] = None
        return list(unsaid), list(unread)

    def _has_value(self, derivation: Derivation, cell: str) -> bool:
        """Whether an argument's value is printed, or chooses a rule that has words."""
        wanted = _plain(cell)
        for step in derivation.steps:
            rule = step.compiled.rule
            if step.first < step.last and step.is_authors:
                for pattern, value in zip(rule.left.arguments, step.pool, strict=False):
                    is_used = isinstance(pattern, Value) or pattern.name in step.compiled.printed
                    is_used = is_used or any(pattern in each.reads for each in rule.computed)
                    if is_used and _plain(value.text) == wanted:
                        return True
        return False

    def _conveyed(self, index: int) -> set[str]:
        """What a rule states, and the fields whose one value it is for, as with `when mac`."""
        rule = self._grammar.rules[index]
        when = rule.guard.when.expression if rule.guard and rule.guard.when else None
        return self._stated(rule) | self._fields(_fixed_by(when) if when else ())

    def _stated(self, rule: Rule) -> set[str]:
        used = [variable for item in rule.right for variable in item.variables()]
        computed = (*used, *(rule.guard.says if rule.guard else ()))
        return self._fields(each.expression for each in computed if isinstance(each, Computed))

    def _fields(self, expressions: Iterable[Expression]) -> set[str]:
        found = set[str]()
        for each in expressions:
            if each.text not in self._by_expression:
                reads = fields_read(each, self._grammar.lets)
                self._by_expression[each.text] = {read.key for read in reads if not read.offset}
            found |= self._by_expression[each.text]
        return found


def _fixed_by(condition: Expression) -> list[Expression]:
    match condition:
        case Logic(parts, ("and", *_)) | Bracketed(parts):
            return [each for part in parts for each in _fixed_by(part)]
        case Relating(parts, ("=",)):
            return [part for part in parts if field_path(part)]
    flag = condition.parts[0] if isinstance(condition, Not) else condition
    return [flag] if field_path(flag) else []


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
