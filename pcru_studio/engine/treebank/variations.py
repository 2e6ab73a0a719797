"""Small changes to a row's data, any of which might be what its text was written from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import Form, FormReader
from pcru_studio.engine.expressions.reading import fields_read
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.input_line import Field
from pcru_studio.engine.grammar.terms import Item, Nonterminal, Rule, Terminal
from pcru_studio.engine.grammar.values import MISSING, Value, constant, number, spell, string
from pcru_studio.engine.records.fields import field_key, key_of
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS
from .parse import searchable
from .vocabulary import GrammarVocabulary

_PAIRS = (("yes", "no"), ("true", "false"), ("1", "0"))  # as conditions read them
_OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?")
_MOST_PLACES = 60


class DataPlace(NamedTuple):
    """A field of a record or, with no reader, an argument of a nonterminal."""

    holder: int
    name: str  # the field, or the argument's position


Changes = dict[DataPlace, str]  # an empty value is a missing one


class _Wording(NamedTuple):
    """A value that lets some rule apply, with that rule's words."""

    value: str
    words: tuple[str, ...]


class Variations:
    def __init__(self, grammar: Grammar, forms: FormReader, vocabulary: GrammarVocabulary) -> None:
        self._grammar, self._forms, self._keys = grammar, forms, vocabulary.keys
        self._compared: defaultdict[str, dict[_Wording, None]] = defaultdict(dict)
        self._matched: defaultdict[str, dict[_Wording, None]] = defaultdict(dict)  # by value
        for rule in grammar.rules:
            self._note(rule)
        line = grammar.input
        self._read = {key_of(field) for field in line.fields} if line else set()
        self._read |= {
            r.key
            for let in grammar.lets.values()
            for r in fields_read(let.expression, grammar.lets)
        }
        for template in line.templates() if line else ():
            for at, argument in enumerate(template.arguments):
                if isinstance(argument, Field):
                    self._compared[key_of(argument)] |= self._taken(template.relation, at)
        self.constants = {each.value for own in self._compared.values() for each in own}

    def values(self, form: Form) -> Changes:
        """The values that could be changed."""
        if not form.records:
            return {
                DataPlace(at, str(position)): "" if value == MISSING else value.text
                for at, item in enumerate(form.items)
                if isinstance(item, Nonterminal)
                for position, value in enumerate(item.arguments)
                if isinstance(value, Value)
            }
        found = {}
        for at, record in enumerate(form.records):
            lacking = self._compared.keys() - set(map(field_key, record))
            for name, cell in {**record, **dict.fromkeys(sorted(lacking), "")}.items():
                is_read = field_key(name) in self._read or cell.startswith(("{", "["))
                if is_read and name not in SEQUENCE_FIELDS:
                    found[DataPlace(at, name)] = cell
        return found

    def of(self, form: Form, keys: Sequence[str], reached: int) -> list[Changes]:
        """The likeliest first, for a text whose parse stops after `reached` of its tokens."""
        values = dict([*self.values(form).items()][:_MOST_PLACES])
        ranked = sorted(self._ranked(form, values, keys, reached), key=lambda pair: pair[0])
        distinct = {tuple(changes.items()): changes for _, changes in ranked}
        return [c for c in distinct.values() if any(values[p] != new for p, new in c.items())]

    def applied(self, form: Form, changes: Changes) -> Form | None:
        """The form of the changed data, unless the grammar cannot read that."""
        if not form.records:
            return replace(form, items=tuple(self._with_arguments(form, changes)))
        records = [dict(record) for record in form.records]
        for (at, name), value in changes.items():
            records[at][name] = value
        with suppress(PcruError):
            return self._forms.of_records(tuple(records))
        return None

    def _ranked(
        self, form: Form, values: Changes, keys: Sequence[str], reached: int
    ) -> Iterator[tuple[int, Changes]]:
        text, rest = searchable(keys), searchable(keys[reached:])
        stop = searchable(keys[reached : reached + 1])
        spelled = {place: searchable(self._keys(value)) for place, value in values.items() if value}
        numbers = [key for key in dict.fromkeys([*keys[reached:], *keys]) if number(key)]
        for place, value in values.items():
            for named, words in self._wordings(form, place):
                own = searchable(self._keys(named))
                if rest.startswith(own) or all(run in text for run in words):
                    is_at_stop = rest.startswith(own) or any(stop in run for run in words)
                    yield 1 if is_at_stop else 4 if words else 6, {place: named}
            if opposite := _OPPOSITES.get(value.casefold()):
                yield 3, {place: opposite}
            for old in _NUMBER.finditer(value):
                is_said = searchable(self._keys(old[0])) in text
                for new in numbers:
                    rank = (0 if stop == searchable([new]) else 4) + 5 * is_said
                    yield rank, {place: value[: old.start()] + new + value[old.end() :]}
            if value and spelled[place] not in text:
                yield 5, {place: ""}
            elif not value and numbers and stop == searchable(numbers[:1]):
                yield 2, {place: numbers[0]}
        for one, other in combinations(spelled, 2):
            are_numbers = [bool(number(values[place])) for place in (one, other)]
            is_at_stop = rest.startswith((spelled[one], spelled[other]))
            if all(are_numbers) or (is_at_stop and not any(are_numbers)):
                yield 2 if is_at_stop else 5, {one: values[other], other: values[one]}

    def _wordings(self, form: Form, place: DataPlace) -> Mapping[_Wording, None]:
        if form.records:
            return self._compared.get(field_key(place.name), {})
        item = form.items[place.holder]
        return self._taken(item.relation, int(place.name)) if isinstance(item, Nonterminal) else {}

    def _taken(self, relation: str, position: int) -> dict[_Wording, None]:
        """The values that the grammar names, and that an argument can take."""
        values = self._grammar.argument_type(relation, position)
        named = (v.text for v in self._grammar.named_values if values.has(v) and v != MISSING)
        return {w: None for text in named for w in self._matched.get(text, [_Wording(text, ())])}

    def _note(self, rule: Rule) -> None:
        fixed = (part for item in rule.right if isinstance(item, Terminal) for part in item.fixed)
        words = tuple(searchable(keys) for part in fixed if (keys := self._keys(part)))
        for value in rule.left.arguments:
            if isinstance(value, Value):
                self._matched[value.text][_Wording(value.text, words)] = None
        for condition in rule.guard.conditions if rule.guard else ():
            for read in fields_read(condition.expression, self._grammar.lets):
                for value in read.compared:
                    near = [] if isinstance(value.key, str) else [value.key + 1, value.key - 1]
                    for text in value.text, *map(spell, near):
                        self._compared[read.key][_Wording(text, words)] = None

    def _with_arguments(self, form: Form, changes: Changes) -> Iterator[Item]:
        for at, item in enumerate(form.items):
            if isinstance(item, Nonterminal):
                arguments = list(item.arguments)
                for (_, name), text in (each for each in changes.items() if each[0].holder == at):
                    taken = self._grammar.argument_type(item.relation, int(name))
                    ways = (v for v in (number(text), constant(text)) if v and taken.has(v))
                    arguments[int(name)] = next(ways, string(text)) if text else MISSING
                item = Nonterminal(item.relation, tuple(arguments))
            yield item
