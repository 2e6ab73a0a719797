"""An input to show a user who has not typed one yet."""

import json
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, islice, pairwise
from random import Random
from typing import Any

import regex

from pcru_studio.engine.errors import LimitError, PcruError
from pcru_studio.engine.expressions.reading import FieldRead, fields_read
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.input_line import Each, Field, InputPart, Template, fields_in
from pcru_studio.engine.grammar.terms import Nonterminal, Rule, Variable, nonterminals
from pcru_studio.engine.grammar.value_set import EVERYTHING, ValueSet, only
from pcru_studio.engine.grammar.values import MISSING, Number, Value, spell, string
from pcru_studio.engine.records import json_reader, slots_reader
from pcru_studio.engine.records.fields import key_of
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS, Reader
from pcru_studio.engine.syntax.data_fields import data_reads

_ITEMS = 2
_DEEPEST = 2
_MOST_TRIES = 400
_MOST_RULES = 60  # that get a try of their own
_MOST_VALUES = 24  # for one blank
_COMPARISONS: Mapping[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

_Test = Callable[[Value], bool]
_Choice = Mapping[str, Value]  # for some blanks. The others have their usual values


def example_input(grammar: Grammar, attempt: Callable[[str], object] | None = None) -> str:
    """An input with a made-up value for each argument or field.

    `attempt` raises `PcruError` for an input with no text, and then other values are tried. If
    none does better, the first guess stands.
    """
    guesses = _Guesser(grammar).guesses()
    first, tried = next(guesses), set[str]()
    for guess in islice(chain([first], guesses), _MOST_TRIES) if attempt else ():
        if attempt and guess not in tried:
            tried.add(guess)
            try:
                attempt(guess)
            except LimitError:  # which another try would take as long to reach
                break
            except PcruError:
                continue
            return guess
    return first


class _Guesser:
    """A *blank* is a field by its key or, with no `input` line, a variable of `start`."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._places: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)  # as arguments
        self._types: dict[str, ValueSet] = {}
        self._usual: dict[str, Value] = {}  # of each blank that has been written
        self._reads = [each.read for each in data_reads(grammar)] if grammar.input else []
        if grammar.input:
            self._reads = [*self._line_reads(grammar.input.items), *_with_lists_apart(self._reads)]
        else:
            for item in nonterminals(grammar.start):
                for at, argument in enumerate(item.arguments):
                    if isinstance(argument, Variable):
                        self._note(argument.name, item.relation, at, argument.type.values)

    def guesses(self) -> Iterator[str]:
        """The usual values; those that each rule asks for; and then others, nearest first."""
        yield self._written({})
        if self._grammar.input:
            yield READERS[self._grammar.input.reader].example
        tests = [self._tests(rule) for rule in self._grammar.rules]
        values = {blank: self._values(blank) for blank in self._usual}
        wishes = [wish for each in tests if (wish := _passing(each, values))][:_MOST_RULES]
        firsts = {blank: value for wish in reversed(wishes) for blank, value in wish.items()}
        yield self._written(firsts)
        yield self._written(firsts, records=2)
        for wish in wishes:
            yield from (self._written(wish), self._written(firsts | wish))
        near = (
            firsts | {blank: own[rank]}
            for rank in range(_MOST_VALUES)
            for blank, own in values.items()
            if rank < len(own)
        )
        yield from map(self._written, islice(near, _MOST_TRIES // 3))
        random = Random(0)
        while values:
            drawn = {blank: random.choice(own) for blank, own in values.items()}
            for wish in random.sample(wishes, random.randint(0, len(wishes))):
                drawn |= wish
            yield self._written(drawn)

    # What the rules ask of each blank

    def _note(self, blank: str, relation: str, at: int, within: ValueSet = EVERYTHING) -> None:
        self._places[blank].append((relation, at))
        taken = self._grammar.argument_type(relation, at).intersection(within)
        self._types[blank] = self._types.get(blank, EVERYTHING).intersection(taken)

    def _line_reads(
        self, parts: Iterable[InputPart], level: int = 0, each: Each | None = None
    ) -> Iterator[FieldRead]:
        for part in parts:
            if isinstance(part, Each):
                yield from self._read(part.field, level, kind="list")
                yield from self._line_reads(part.items, level + 1, part)
            elif isinstance(part, Template):
                for at, source in enumerate(part.arguments):
                    if isinstance(source, Field):
                        field = each.field if each and source.name == ex.ITEM else source
                        self._note(key_of(field), part.relation, at)
                    kind = "any" if isinstance(source, Field) else "number"
                    for field in fields_in([source]):
                        yield from self._read(field, level, kind=kind)
            else:
                for field in fields_in([part]):
                    yield from self._read(field, level)

    def _read(self, field: Field, level: int, **more: Any) -> Iterator[FieldRead]:
        if key_of(field) not in self._grammar.lets:
            yield FieldRead((ex.FieldName(field.name, field.quoted),), level, **more)

    def _tests(self, rule: Rule) -> dict[str, list[_Test]]:
        """What the blanks must be for a rule's arguments to match, and its comparisons to hold."""
        tests, blanks = defaultdict[str, list[_Test]](list), dict[str, str]()
        for blank, places in self._places.items():
            for at in (at for relation, at in places if relation == rule.left.relation):
                for pattern in rule.left.arguments[at : at + 1]:
                    if isinstance(pattern, Variable):
                        blanks[pattern.name] = blank
                    taken = only([pattern]) if isinstance(pattern, Value) else pattern.type.values
                    tests[blank].append(taken.has)
        for subject, sign, value in _comparisons(rule):
            if isinstance(subject, ex.VariableName):
                tests[blanks.get(subject.name, "")].append(_test(sign, value))
            elif len(reads := fields_read(subject, self._grammar.lets)) == 1:
                tests[reads[0].key].append(_test(sign, value))
        return tests

    def _values(self, blank: str) -> list[Value]:
        """The values worth trying: the usual one, those that the rules name, and some others."""
        grammar, usual = self._grammar, self._usual[blank]
        taken = self._types.get(blank, EVERYTHING)
        named = [value for read in self._reads if read.key == blank for value in read.compared]
        if blank in self._types:
            compared = (value for rule in grammar.rules for *_, value in _comparisons(rule))
            named += (*compared, *grammar.named_values)
        edges = [value.key for value in named if not isinstance(value.key, str)]
        numbers = _numbers_around([*edges, *taken.bounds()])
        others = (*map(_number, (1, 0, -1, 10**6)), string("yes"), string("no"))
        values = dict.fromkeys(filter(taken.has, (usual, *named, *numbers, *others)))
        return [*islice(values, _MOST_VALUES), *([MISSING] if taken.has(MISSING) else [])] or [
            usual
        ]

    # Writing an input

    def _written(self, chosen: _Choice, records: int = 1) -> str:
        grammar = self._grammar
        if grammar.input is None:
            items = (
                self._filled(i, chosen) if isinstance(i, Nonterminal) else i for i in grammar.start
            )
            return " ".join(map(str, items))
        reader = READERS[grammar.input.reader]
        if reader.fields is not None or not self._record(chosen, 0, 0):
            return reader.example
        count = 1 if reader.reads_cells else records
        return _for_reader(reader, [self._record(chosen, 0, at) for at in range(count)])

    def _filled(self, item: Nonterminal, chosen: _Choice) -> Nonterminal:
        values: list[Value] = []
        for at, argument in enumerate(item.arguments):
            if isinstance(argument, Variable):
                name = self._variable_name(item.relation, at)
                usual = self._fitting(argument.name, string(name), _number(max(3, 12 - 3 * at)))
                usual = self._usual.setdefault(argument.name, usual)
                values.append(chosen.get(argument.name, usual))
            else:
                values.append(argument)
        return Nonterminal(item.relation, tuple(values))

    def _variable_name(self, relation: str, at: int) -> str:
        """What the rules call an argument, as words: `Team2` is "Team 2"."""
        lefts = (rule.left for rule in self._grammar.rules_of(relation))
        patterns = (pattern for left in lefts for pattern in left.arguments[at : at + 1])
        name = next((each.name for each in patterns if isinstance(each, Variable)), "")
        return regex.sub(r"_+|(?<=\p{L})(?=\d)", " ", name).strip() or "Text"

    def _fitting(self, blank: str, *wanted: Value) -> Value:
        """A constant that the blank's type names; or a wanted value; or any that it holds."""
        taken = self._types.get(blank)
        if taken is None:
            return wanted[0]
        named = [value for value in self._grammar.named_values if value != MISSING]
        is_open = taken.has_any_text or taken.has_numbers
        bounds = sorted(set(taken.bounds()))
        middles = (_number(int(low + high) // 2) for low, high in pairwise(bounds))
        values = (*([] if is_open else named), *wanted, *middles, *_numbers_around(bounds), *named)
        return next(filter(taken.has, (*values, MISSING)), wanted[0])

    def _record(self, chosen: _Choice, level: int, index: int) -> dict[str, Any]:
        uses: dict[tuple[str, ...], list[FieldRead]] = {}
        paths: dict[tuple[str, ...], tuple[str, ...]] = {}  # as first spelled
        for read in self._reads:
            if read.level == level and read.key not in (*SEQUENCE_FIELDS, ex.ITEM):
                spelled = tuple(name.name for name in read.path)
                path = paths.setdefault(tuple(map(key_of, read.path)), spelled)
                uses.setdefault(path, []).append(read)
        lists = {path for path, own in uses.items() if any(read.kind == "list" for read in own)}
        record: dict[str, Any] = {}
        for number, (path, own) in enumerate(uses.items()):
            holder = record
            for name in path[:-1]:
                holder = holder.setdefault(name, {}) if isinstance(holder, dict) else holder
            is_object = any(other[: len(path)] == path != other for other in uses)
            if not isinstance(holder, dict) or (is_object and path not in lists):
                continue
            if path in lists and level < _DEEPEST:
                are_plain = own[0].key in self._types or any(read.items != "any" for read in own)
                holder[path[-1]] = [
                    ({} if are_plain else self._record(chosen, level + 1, at))
                    or _datum(self._value(chosen, own, 0, at))
                    for at in range(_ITEMS)
                ]
            elif (
                path not in lists and (value := self._value(chosen, own, number, index)) != MISSING
            ):
                holder[path[-1]] = _datum(value)
        return record

    def _value(self, chosen: _Choice, uses: Sequence[FieldRead], number: int, index: int) -> Value:
        blank, amount = uses[0].key, _number(120 - 7 * (number % 16) - index)
        usual = self._fitting(blank, _made_up(self._grammar, uses, number, index) or amount, amount)
        self._usual.setdefault(blank, usual)
        return chosen.get(blank, usual)


def _with_lists_apart(reads: Sequence[FieldRead]) -> Iterator[FieldRead]:
    """`sum(parties.votes)` reads a list, and a field of its items."""
    lists = {read.key for read in reads if read.kind == "list" and not read.path[1:]}
    for read in reads:
        if read.path[1:] and key_of(read.path[0]) in lists:
            kind = read.items if read.kind == "list" else read.kind
            yield read._replace(path=read.path[1:], level=read.level + 1, kind=kind)
        else:
            yield read


def _made_up(grammar: Grammar, uses: Sequence[FieldRead], number: int, index: int) -> Value | None:
    """A value that suits a field's uses. None where any number will do."""
    kinds = {kind for use in uses for kind in (use.kind, use.items)}
    tables = (grammar.tables[use.table].rows.values() for use in uses if use.table)
    keys = [row[0] for rows in tables for row in islice(rows, index + 1)]
    named = [value.text for use in uses for value in use.compared if value.is_string]
    if keys or named:
        return string(keys[-1] if keys else named[0])
    if "date" in kinds:
        return string(f"2026-09-{min(14 + number + index, 30)} 14:30")
    if "truth" in kinds:
        return string("yes")
    if kinds & {"number", "places"}:
        return _number(2) if "places" in kinds else None
    name = uses[0].path[-1].name.replace("_", " ").capitalize()
    return string(name + (f" {index + 1}" if index else ""))


def _for_reader(reader: Reader, records: Sequence[Mapping[str, Any]]) -> str:
    written = json.dumps(records if records[1:] else records[0], ensure_ascii=False)
    cells = json_reader.read(written, {})
    if reader.reads_cells:
        is_flat = not any(isinstance(value, dict | list) for value in records[0].values())
        return (is_flat and slots_reader.write_cells(cells[0])) or written
    return written if reader.nests_fields or not reader.write else reader.write(cells)


def _datum(value: Value) -> object:
    return value.key if isinstance(value.key, int) else value.text


def _number(amount: Number) -> Value:
    return Value(int(amount) if amount == int(amount) else amount, spell(amount))


def _numbers_around(edges: Sequence[Number]) -> list[Value]:
    """Numbers on, beside and between some at which a test's outcome changes."""
    beside = (edge + step for edge in edges for step in (0, 1, -1))
    between = (Decimal(low + high) / 2 for low, high in pairwise(sorted(set(edges))))
    return [*map(_number, (*beside, *between))]


def _comparisons(rule: Rule) -> Iterator[tuple[ex.Expression, str, Value]]:
    """Each `something < constant` or the like in a rule's condition."""
    for part in rule.guard.when.expression.walk() if rule.guard and rule.guard.when else ():
        match part:
            case ex.Relating((subject, ex.Constant(Value() as value)), (sign,)):
                if sign in _COMPARISONS:
                    yield subject, sign, value
            case ex.Relating((subject, ex.ListOf((ex.Constant(Value() as value), *_))), ("in",)):
                yield subject, "=", value


def _test(sign: str, limit: Value) -> _Test:
    def passes(value: Value) -> bool:
        alike = isinstance(value.key, str) == isinstance(limit.key, str)
        return _COMPARISONS[sign](value.key, limit.key) if alike else sign == "!="

    return passes


def _passing(
    tests: Mapping[str, Sequence[_Test]], values: Mapping[str, Sequence[Value]]
) -> dict[str, Value]:
    """For each blank that is tested, the first of its values that passes most tests."""
    return {
        blank: max(values[blank], key=lambda value: sum(test(value) for test in own))
        for blank, own in tests.items()
        if blank in values
    }
