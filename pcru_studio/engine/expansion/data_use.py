"""Which relations read their record, and which of the `say` line's fields each rule says."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

from pcru_studio.engine.expressions.data import is_present
from pcru_studio.engine.expressions.evaluator import Evaluator
from pcru_studio.engine.expressions.reading import Said, subjects
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import Expression, Relating
from pcru_studio.engine.grammar.terms import (
    Computed,
    Item,
    Nonterminal,
    Repeat,
    Rule,
    Variable,
    flattened,
    nonterminals,
)
from pcru_studio.engine.graph import reachable
from .argument_reader import ArgumentReader

_Place = tuple[str, int]  # a relation, and the position of one of its arguments


class DataUse:
    """A set of the `say` line's fields is an integer, with the first field as its lowest bit."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.evaluator = Evaluator(grammar)
        self.argument = cache(lambda *place: ArgumentReader(grammar.argument_type(*place)))
        self.bit = {key: 1 << at for at, key in enumerate(grammar.say)}

    @cached_property
    def reading(self) -> set[str]:
        """The relations whose texts depend on their record."""
        return self._with_callers(filter(reads_record, self.grammar.rules))

    @cached_property
    def computing(self) -> set[str]:
        """The relations that may work out an expression, and so may meet a bad cell."""
        return self._with_callers(r for r in self.grammar.rules if r.computed or reads_record(r))

    @cached_property
    def saying(self) -> set[str]:
        """The relations that may say a field of the `say` line."""

        def says(rule: Rule) -> bool:
            items = list(flattened(rule.right))
            is_rest = any(isinstance(item, Repeat) and not item.source for item in items)
            return is_rest or bool(self.printed(items) or self.claimed(rule))

        return self._with_callers(filter(says, self.grammar.rules if self.bit else ()))

    @cached_property
    def outermost(self) -> set[str]:
        """The relations that only the input calls, and whose `otherwise` the `say` line decides."""
        rules = self.grammar.rules
        falling_back = {rule.left.relation for rule in rules if rule.is_otherwise}
        return {name for name in falling_back & self.saying if not self._callers.get(name)}

    def required(self, scope: RecordScope) -> int:
        """The fields that the record has, and that its text must therefore say."""
        memo = self.evaluator.memo(top := scope.top)
        if "required" not in memo:
            given = (
                k for k, f in self.grammar.say.items() if is_present(self.evaluator.value(f, top))
            )
            memo["required"] = sum(map(self.bit.__getitem__, given))
        found: int = memo["required"]
        return found

    def fields(self, said: Iterable[Said], scope: RecordScope) -> int | None:
        """The required fields that are said with this record current; None if one is twice."""
        bits, required = 0, self.required(scope)
        for key, outward in said:
            holder: RecordScope | None = scope
            while holder and (outward or key in holder.inherited):
                holder, outward = holder.outer, max(outward - 1, 0)
            if holder and not holder.outer and (bit := self.bit[key] & required):
                if bits & bit:
                    return None
                bits |= bit
        return bits

    def names(self, bits: int) -> list[Expression]:
        return [field for key, field in self.grammar.say.items() if self.bit[key] & bits]

    def said_by(self, expression: Expression, *, as_list: bool = False) -> list[Said]:
        found = subjects(expression, self.grammar.lets, as_list=as_list) if self.bit else []
        return [said for said in found if isinstance(said, Said) and said.key in self.bit]

    def printed(self, items: Iterable[Item]) -> list[Said]:
        """The fields that some items print or hand to a relation that prints them, once a time.

        Different placeholders in one rule are one statement, as a weekday and its date are.
        """
        shown: Counter[tuple[Said, str]] = Counter()
        handed: list[Said] = []
        for item in items:
            if isinstance(item, Nonterminal):
                computed = (a for a in self._printed_arguments(item) if isinstance(a, Computed))
                handed += dict.fromkeys(
                    s for each in computed for s in self.said_by(each.expression)
                )
                continue
            is_list = isinstance(item, Repeat)
            for each in (
                [item.source] if isinstance(item, Repeat) else dict.fromkeys(item.variables())
            ):
                if isinstance(each, Computed):
                    shown.update(
                        (s, each.name) for s in self.said_by(each.expression, as_list=is_list)
                    )
        times: dict[Said, int] = {}
        for (said, _), count in shown.items():
            times[said] = max(count, times.get(said, 0))
        return [*Counter(times).elements(), *handed]

    def claimed(self, rule: Rule) -> list[Said]:
        """The fields after a rule's `says`."""
        conditions = (each.expression for each in (rule.guard.says if rule.guard else ()))
        return list(dict.fromkeys(s for each in conditions for s in self.said_by(said_field(each))))

    def is_printed(self, relation: str, position: int) -> bool:
        return (relation, position) in self._printed_places

    def _printed_arguments(self, call: Nonterminal) -> Iterator[object]:
        return (a for at, a in enumerate(call.arguments) if self.is_printed(call.relation, at))

    @cached_property
    def _printed_places(self) -> set[_Place]:
        """The arguments that some rule prints, itself or through the symbols below it."""
        printed: list[_Place] = []
        fed_by: defaultdict[_Place, list[_Place]] = defaultdict(list)
        for rule in self.grammar.rules:
            own = {
                a.name: (rule.left.relation, at)
                for at, a in enumerate(rule.left.arguments)
                if isinstance(a, Variable)
            }
            for item in flattened(rule.right) if own else ():
                if isinstance(item, Nonterminal):
                    for at, argument in enumerate(item.arguments):
                        fed_by[item.relation, at] += self._places(argument, own)
                else:
                    shown = [item.source] if isinstance(item, Repeat) else item.variables()
                    printed += (place for each in shown for place in self._places(each, own))
        return set(reachable(printed, fed_by.__getitem__))

    def _places(self, value: object, own: dict[str, _Place]) -> list[_Place]:
        names: Sequence[object] = [value.name] if isinstance(value, Variable) else []
        if isinstance(value, Computed):
            names = subjects(value.expression, self.grammar.lets, as_list=True)
        return [own[name] for name in names if isinstance(name, str) and name in own]

    def _with_callers(self, rules: Iterable[Rule]) -> set[str]:
        if not self.grammar.has_expressions:
            return set()
        return set(reachable((rule.left.relation for rule in rules), self._callers.__getitem__))

    @cached_property
    def _callers(self) -> defaultdict[str, list[str]]:
        callers = defaultdict(list)
        for rule in self.grammar.rules:
            for call in nonterminals(rule.right):
                callers[call.relation].append(rule.left.relation)
        return callers


def reads_record(rule: Rule) -> bool:
    if rule.is_plain:
        return False
    repeats = any(isinstance(item, Repeat) for item in rule.right)
    return repeats or any(each.reads_fields for each in rule.computed)


def said_field(condition: Expression) -> Expression:
    """The field in one part of a `says`: `mac` in `mac = "no"`."""
    return condition.operands[0] if isinstance(condition, Relating) else condition
