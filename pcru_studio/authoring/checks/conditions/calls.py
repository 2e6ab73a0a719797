"""The symbols that an input leads to, with their records and arguments still unknown."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap
from typing import NamedTuple

from pcru_studio.engine.expansion.data_use import DataUse
from pcru_studio.engine.expressions.reading import Said
from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.expression import Expression, FieldName
from pcru_studio.engine.grammar.input_line import Difference, Each, Field, InputPart, Template
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.terms import (
    UNTYPED,
    Computed,
    Item,
    Nonterminal,
    Repeat,
    Rule,
    nonterminals,
)
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.graph import reachable
from .formulas import ALWAYS, NEVER, Among, Formula, all_of, any_of, values_in
from .samples import PRESENT_BITS
from .tested import Argument, Bindings, PassedValue, TestedValue
from .translation import Noted, Translator

_MOST_CALLS = 12  # of one relation
_MOST_WAYS = 3_000
_DEEPEST = 40


@dataclass(eq=False)
class SymbolCall:
    relation: str
    within: TestedValue | None  # the list whose item is its record
    arguments: tuple[Argument, ...]
    ways: list["RuleWay"] = field(default_factory=list)
    callers: list[tuple["RuleWay", "CallBelow"]] = field(default_factory=list)


class CallBelow(NamedTuple):
    call: SymbolCall
    lists: tuple[TestedValue, ...]  # of the repeats around it in its rule
    in_rest: bool

    @property
    def is_made(self) -> Formula:
        return all_of(Among(source, PRESENT_BITS) for source in self.lists)


class Printed(NamedTuple):
    expression: Expression
    within: TestedValue | None
    bindings: Bindings


@dataclass(eq=False)
class RuleWay:
    """One rule of a call. The input line is a way too, with no index."""

    index: int | None
    call: SymbolCall
    noted_when: list[Noted] = field(default_factory=list)
    noted_says: list[Noted] = field(default_factory=list)
    below: list[CallBelow] = field(default_factory=list)
    printed: list[Printed] = field(default_factory=list)  # what it cannot do without
    may_say: set[str] = field(default_factory=set)
    shown: list[str] = field(default_factory=list)  # the say fields that it surely prints
    claimed: list[str] = field(default_factory=list)  # those after its `says`

    @cached_property
    def when(self) -> Formula:
        """That its left side matches and its `when` holds."""
        return all_of(noted() for noted in self.noted_when)

    @property
    def tested(self) -> list[TestedValue]:
        """The values in its `when`, and not those that only its left side tests."""
        return values_in(all_of(noted() for noted in self.noted_when[1:]))

    @cached_property
    def applies(self) -> Formula:
        return all_of([self.when, *(noted() for noted in self.noted_says)])


class _Place(NamedTuple):
    within: TestedValue | None
    bindings: Bindings
    lists: tuple[TestedValue, ...] = ()
    in_rest: bool = False


class CallGraph:
    """Past its limits, a symbol is left out, and so is taken to finish."""

    def __init__(self, use: DataUse, translator: Translator) -> None:
        self._use, self._grammar, self._translator = use, use.grammar, translator
        self.top = SymbolCall("", None, ())
        self.calls = [self.top]
        self.is_whole = True
        self._known: dict[object, SymbolCall] = {}
        self._times = Counter[str]()
        self._formulas: dict[object, Formula] = {}
        self.top.ways.append(top := RuleWay(None, self.top))
        if self._grammar.input:
            self._input(top, self._grammar.input.items, _Place(None, {}))
        else:
            self._start(top)
        for call in self.calls:
            for index in self._grammar.relations.get(call.relation, ()):
                call.ways.append(self._way(index, call))

    def may_finish(self, call: SymbolCall, depth: int = 0) -> Formula:
        """False only if it surely cannot. It leaves aside `say` and fields that are missing."""
        if (key := ("finish", call)) not in self._formulas and depth < _DEEPEST:
            self._formulas[key] = ALWAYS
            ways = (all_of([way.when, self.right_finishes(way, depth)]) for way in call.ways)
            self._formulas[key] = any_of(ways)
        return self._formulas.get(key, ALWAYS)

    def right_finishes(self, way: RuleWay, depth: int = 0) -> Formula:
        if way not in self._formulas:
            self._formulas[way] = all_of(
                any_of([child.is_made.negated, self.may_finish(child.call, depth + 1)])
                for child in way.below
                if not child.in_rest
            )
        return self._formulas[way]

    def is_reached(self, call: SymbolCall, *, is_needed: bool, depth: int = 0) -> Formula:
        """That an input leads to a call and, if `is_needed`, that no rule above goes round it."""
        if call is self.top:
            return ALWAYS

        def through(way: RuleWay, child: CallBelow) -> Formula:
            if is_needed:
                own = NEVER if child.in_rest else self.may_finish(way.call).negated
            else:  # where there is no choice, the rule above fails with it
                own = self.right_finishes(way) if way.call.ways[1:] else ALWAYS
            if own is NEVER:
                return NEVER
            above = self.is_reached(way.call, is_needed=is_needed, depth=depth + 1)
            return all_of([own, above, way.applies, child.is_made])

        if (key := (is_needed, call)) not in self._formulas and depth < _DEEPEST:
            self._formulas[key] = NEVER
            self._formulas[key] = any_of(starmap(through, call.callers))
        return self._formulas.get(key, NEVER)

    def can_be_used(self, way: RuleWay) -> Formula:
        return all_of([self.is_reached(way.call, is_needed=False), way.applies])

    @cached_property
    def ways(self) -> dict[int | None, list[RuleWay]]:
        """By the index of their rule."""
        found: dict[int | None, list[RuleWay]] = {}
        for way in (way for call in self.calls for way in call.ways):
            found.setdefault(way.index, []).append(way)
        return found

    def _start(self, way: RuleWay) -> None:
        """With no input line, each variable of `start` stands in for a field."""
        for call in nonterminals(self._grammar.start):
            arguments: list[Argument] = []
            for at, argument in enumerate(call.arguments):
                if isinstance(argument, Value):
                    arguments.append(argument)
                    continue
                value = self._translator.value(FieldName(argument.name), None, {})
                if argument.type is UNTYPED:  # the author has given it no name
                    value.written = FieldName(f"argument {at + 1}")
                arguments.append(PassedValue(value, self._use.argument(call.relation, at), False))
            way.noted_when.append(self._translator.left_side(call, arguments))
            self._given(way, call.relation, arguments, _Place(None, {}))

    def _input(self, way: RuleWay, parts: Iterable[InputPart], place: _Place) -> None:
        for part in parts:
            if isinstance(part, Each):
                source = self._translator.value(_expression(part.field), place.within, {})
                source.is_input_each = True
                self._says(way, self._use.said_by(source.written), place)
                self._input(way, part.items, _Place(source, {}, (*place.lists, source)))
            elif isinstance(part, Template):
                arguments: list[Argument] = []
                for at, given in enumerate(part.arguments):
                    if isinstance(given, Value):
                        arguments.append(given)
                        continue
                    value = self._translator.value(_expression(given), place.within, {})
                    reader = self._use.argument(part.relation, at)
                    arguments.append(PassedValue(value, reader, isinstance(given, Computed)))
                    if self._use.is_printed(part.relation, at):
                        self._says(way, self._use.said_by(_expression(given)), place)
                self._given(way, part.relation, arguments, place)
            else:
                for each in (p.content for p in part.parts if isinstance(p, Placeholder)):
                    way.printed.append(Printed(_expression(each), place.within, {}))
                    self._says(way, self._use.said_by(_expression(each)), place)

    def _given(
        self, way: RuleWay, relation: str, arguments: Sequence[Argument], place: _Place
    ) -> None:
        """A nonterminal of the input. A field that no left side takes makes that invalid."""
        plain = [None if isinstance(a, PassedValue) and a.is_computed else a for a in arguments]
        rules = [rule for rule in self._grammar.rules_under(relation) if not rule.is_member]
        lefts = [self._translator.left_side(x, plain) for x in dict.fromkeys(r.left for r in rules)]
        way.noted_when.append(lambda: any_of(left() for left in lefts))
        self._call(way, relation, tuple(arguments), place)

    def _way(self, index: int, call: SymbolCall) -> RuleWay:
        rule, translator = self._grammar.rules[index], self._translator
        way = RuleWay(index, call, [translator.left_side(rule.left, call.arguments)])
        bindings = bindings_of(rule, call.arguments)
        place = _Place(call.within, bindings)
        for condition in rule.guard.conditions if rule.guard else ():
            if not _is_known(condition, bindings):
                continue
            if rule.guard and condition is rule.guard.when:
                way.noted_when.append(translator.condition(condition.expression, *place[:2]))
            elif isinstance(condition.expression, ex.Relating):
                way.noted_says.append(translator.condition(condition.expression, *place[:2]))
            else:
                way.printed.append(Printed(condition.expression, *place[:2]))
        if self._use.bit and not rule.is_plain:
            self._says(way, self._use.claimed(rule), place)
            way.claimed, way.shown = way.shown, []
        self._items(way, rule.right, place)
        return way

    def _items(self, way: RuleWay, items: Sequence[Item], place: _Place) -> None:
        within, bindings = place[:2]
        if self._use.bit:
            self._says(way, self._use.printed(items), place)
        for item in items:
            if isinstance(item, Nonterminal):
                self._call(way, item.relation, tuple(self._arguments(item, place)), place)
            elif not isinstance(item, Repeat):
                computed = (v for v in item.variables() if isinstance(v, Computed))
                known = (c for c in computed if _is_known(c, bindings) and not place.in_rest)
                way.printed += (Printed(c.expression, within, bindings) for c in known)
            elif item.source is None:
                self._items(way, item.right, place._replace(in_rest=True))
            elif _is_known(item.source, bindings):
                source = self._translator.value(item.source.expression, within, bindings)
                if item.keyword == "list" and not place.in_rest:
                    way.printed.append(Printed(item.source.expression, within, bindings))
                inner = place._replace(within=source, lists=(*place.lists, source))
                self._items(way, item.right, inner)
            else:
                self.is_whole = False

    def _arguments(self, call: Nonterminal, place: _Place) -> Iterator[Argument]:
        for at, argument in enumerate(call.arguments):
            if not isinstance(argument, Computed):
                yield argument if isinstance(argument, Value) else place.bindings.get(argument.name)
            elif _is_known(argument, place.bindings):
                value = self._translator.value(argument.expression, place.within, place.bindings)
                yield PassedValue(value, self._use.argument(call.relation, at), True)
            else:
                yield None

    def _says(self, way: RuleWay, fields: Iterable[Said], place: _Place) -> None:
        for key, outward in fields:
            within = place.within
            for _ in range(outward):
                within = within.within if within else None
            if within is None and not (
                place.lists or place.in_rest or (outward and not place.within)
            ):
                way.shown.append(key)
            if within is None or within.is_input_each:
                way.may_say.add(key)

    def _call(
        self, way: RuleWay, relation: str, arguments: tuple[Argument, ...], place: _Place
    ) -> None:
        if relation not in self._with_data and not any(type(a) is PassedValue for a in arguments):
            return
        if (key := (relation, place.within, arguments)) not in self._known:
            size = len(self._grammar.relations.get(relation, ()))
            if self._times[relation] >= _MOST_CALLS or self._times[""] + size > _MOST_WAYS:
                self.is_whole = False
                return
            self._times.update({relation: 1, "": size})
            self._known[key] = SymbolCall(relation, place.within, arguments)
            self.calls.append(self._known[key])
        way.below.append(child := CallBelow(self._known[key], place.lists, place.in_rest))
        child.call.callers.append((way, child))

    @cached_property
    def _with_data(self) -> set[str]:
        """The relations that have a condition or an expression, themselves or further down."""
        callers: dict[str, list[str]] = {}
        for rule in self._grammar.rules:
            for call in nonterminals(rule.right):
                callers.setdefault(call.relation, []).append(rule.left.relation)
        own = (rule.left.relation for rule in self._grammar.rules if not rule.is_plain)
        return set(reachable(own, lambda relation: callers.get(relation, ())))


def bindings_of(rule: Rule, arguments: Sequence[Argument]) -> Bindings:
    pairs = zip(rule.left.arguments, arguments, strict=True)
    return {wanted.name: given for wanted, given in pairs if not isinstance(wanted, Value)}


def _is_known(computed: Computed, bindings: Bindings) -> bool:
    return all(bindings.get(variable.name) is not None for variable in computed.reads)


def _expression(source: Field | Difference | Computed) -> Expression:
    if isinstance(source, Computed):
        return source.expression
    if isinstance(source, Difference):
        return ex.Arithmetic((_expression(source.first), _expression(source.second)), ("-",))
    name = FieldName(source.name, source.quoted)
    neighbour = FieldName("previous" if source.offset < 0 else "next")
    return ex.Member(neighbour, name) if source.offset else name
