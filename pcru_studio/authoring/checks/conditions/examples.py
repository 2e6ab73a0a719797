"""Making an input for which a formula holds, and trying it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache, cached_property, reduce
from itertools import chain, islice
from typing import NamedTuple

from pcru_studio.authoring.checks.field_uses import FieldUses
from pcru_studio.engine.errors import InputError, PcruError
from pcru_studio.engine.expansion.expander import Expander, Expansion
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.expressions.data import shown
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import Expression
from pcru_studio.engine.graph import reachable
from .calls import CallGraph, RuleWay, SymbolCall
from .example_data import ExampleData, UsualCells
from .formulas import Allowed, Among, Formula, Solution, Solver, all_of
from .samples import MISSING_BIT, OTHER_BIT, PRESENT_BITS
from .tested import PassedValue, TestedValue
from .translation import Translator
from .trial_cells import trial_cells

_MAX_EDGES = 30_000
_MOST_SOLUTIONS = 12  # that are tried for one formula
_MOST_TRIALS = 40  # cells for one value
_MOST_VALUES = 2_500  # that are worked out in all
_MOST_INPUTS = 24  # that are expanded in all
_MOST_FILLED = 24  # values that only make an example whole. More would bury its point
_MOST_NAMED = 4
_SIGNS = {0: "=", 1: ">", -1: "<"}


class Example(NamedTuple):
    data: ExampleData
    solution: Solution

    def facts(self, values: Iterable[TestedValue]) -> str:
        """What it has for some values, as in `growth = 0 and note is missing`."""
        return " and ".join(self._fact(value) for value in values if value in self.solution)

    def _fact(self, value: TestedValue) -> str:
        datum, samples = self.data.datum(value), value.samples
        if value.aspect == "order":
            first, second = value.expression.operands
            differs = self.solution[value].bit_count() > 1 and shown(datum) != "0"
            return f"{first} {'!=' if differs else _SIGNS[int(shown(datum))]} {second}"
        if value.aspect == "truth":
            return f"{value.written} is {shown(datum)}"
        if (bit := samples.bit(datum)) == MISSING_BIT:
            return f"{value.written} is missing"
        if bit != OTHER_BIT or (value.closed and samples.string_bits):
            return f"{value.written} = {shown(datum)}"
        places = samples.best_first(samples.string_bits & ~self.solution[value])
        texts = [f'"{samples.texts[at]}"' for at in places[:_MOST_NAMED]]
        texts += [f"{len(places) - _MOST_NAMED} more"] if places[_MOST_NAMED:] else []
        listed = " or ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))
        return f"{value.written} is anything but {listed}" if texts else f"{value.written} is there"


class ExampleSearch:
    """Its work is bounded, whatever the grammar. Past the bounds it finds no more examples."""

    def __init__(self, grammar: Grammar, uses: FieldUses) -> None:
        self.grammar, self.uses = grammar, uses
        self.expander = Expander(grammar, _MAX_EDGES)
        self.use = self.expander.matcher.use
        self.translator = Translator(self.use, uses)
        self.graph = CallGraph(self.use, self.translator)
        self.solver = Solver()
        self._values = self._inputs = 0

    def examples(
        self, formula: Formula, allowed: Allowed, to: SymbolCall, ways: Sequence[RuleWay] = ()
    ) -> Iterator[Example]:
        """Inputs for which a formula holds, with what some rules and those above a call print."""
        return self.inputs_for(self.solver.solutions(formula, cache(allowed)), to, ways)

    def inputs_for(
        self, solutions: Iterable[Solution], to: SymbolCall, ways: Sequence[RuleWay] = ()
    ) -> Iterator[Example]:
        for solution in islice(solutions, _MOST_SOLUTIONS):
            if self._values > _MOST_VALUES or self._inputs >= _MOST_INPUTS:
                return
            data: ExampleData | None = ExampleData(self._usual, {})
            met: Solution = {}
            # A field before what is computed from it, which can still be met through its others.
            for value in sorted(solution, key=lambda value: len(value.paths[1])):
                data = data and self._at_boundary(data, met, value, solution[value])
            if data:
                wishes = self._wishes(reduce(self._printed, ways, solution), to)
                for value, bits in wishes.items():
                    if bits != met.get(value):
                        data = self._meeting(data, met, value, bits) or data
                yield Example(data, solution)

    def using(self, way: RuleWay, fields: Iterable[Expression]) -> Example | None:
        """An input to which a rule applies, and that has some fields."""
        given = (Among(self.translator.value(each, None, {}), PRESENT_BITS) for each in fields)
        formula = all_of([self.graph.can_be_used(way), *given])
        return next(self.examples(formula, likely, way.call, [way]), None)

    def outcome(self, data: ExampleData) -> Expansion | Failure | InputError | None:
        """What generation makes of an input. None if it cannot be read, or is over a limit."""
        self._inputs += 1
        with suppress(PcruError):
            form = self.expander.forms.read(data.text)
            try:
                return self.expander.attempt(form)
            except InputError as error:
                return error
        return None

    @cached_property
    def _usual(self) -> UsualCells:
        return UsualCells(self.use, self.uses)

    def _at_boundary(
        self, data: ExampleData, met: Solution, value: TestedValue, bits: int
    ) -> ExampleData | None:
        """Like `_meeting`, with a number beside one that the grammar names if that can be had."""
        if (numbers := bits & value.samples.number_bits) and value.aspect == "value":
            best = 1 << value.samples.best_first(numbers)[0]
            if found := self._meeting(data, met, value, best, is_exact=True):
                met[value] = bits
                return found
        return self._meeting(data, met, value, bits)

    def _meeting(
        self,
        data: ExampleData,
        met: Solution,
        value: TestedValue,
        bits: int,
        *,
        is_exact: bool = False,
    ) -> ExampleData | None:
        """The data, changed so that a value is among some samples and those `met` still are."""
        first = data.filled(value)
        trials = (first.changed(cells) for cells in trial_cells(first, value, bits))
        for trial in chain([] if is_exact else [first], islice(trials, _MOST_TRIALS)):
            changed = {
                path for path, cell in trial.cells.items() if data.cells.get(path, "") != cell
            }
            wanted = {v: b for v, b in met.items() if not changed.isdisjoint(trial.paths_of(v))}
            if self._values > _MOST_VALUES:
                break
            if self._has(trial, {value: bits}) and self._has(trial, wanted):
                met[value] = bits
                return trial
        return None

    def _has(self, data: ExampleData, wanted: Mapping[TestedValue, int]) -> bool:
        self._values += len(wanted)
        return all(data.bit(value) & bits for value, bits in wanted.items())

    def _wishes(self, solution: Solution, to: SymbolCall) -> Solution:
        """What else an input needs for one whole text, so that it has only the one fault."""
        above = reachable([to], lambda call: (way.call for way, _ in call.callers))
        leading = {way for call in above for way, _ in call.callers}
        pending, wishes = [self.graph.top], solution
        for call in pending:
            for way in sorted(call.ways, key=lambda way: way not in leading):
                if (
                    found := next(self.solver.solutions(way.applies, likely, wishes), None)
                ) is None:
                    continue
                wishes = self._printed(found, way)
                made = (c for c in way.below if not c.in_rest and all(map(wishes.get, c.lists)))
                pending += {child.call: None for child in made if child.call not in pending}
                break
            if len(wishes) > len(solution) + _MOST_FILLED:
                return solution
        return wishes

    def _printed(self, known: Solution, way: RuleWay) -> Solution:
        """A solution that also has the values which a rule prints or is given."""
        known = dict(known)
        for each in way.printed:
            if each.within is way.call.within or each.within in known:
                known.setdefault(self.translator.value(*each), PRESENT_BITS)
        for given in way.call.arguments:
            if isinstance(given, PassedValue) and known.get(given.value, 0) & PRESENT_BITS:
                known[given.value] &= PRESENT_BITS
        return known


def likely(value: TestedValue) -> int:
    return value.samples.likely


def named(value: TestedValue) -> int:
    """The likely samples, without a string or a code number that is made up."""
    samples = value.samples
    if value.closed is not None or not (value.strings or value.numbers):
        return samples.likely
    if value.is_ordered:
        return samples.likely & ~OTHER_BIT
    numbers = {0, 1} if value.numbers and value.numbers <= {0, 1} else value.numbers
    own = sum({samples.bit(Decimal(each)) for each in numbers})
    return samples.likely & (own | samples.string_bits | MISSING_BIT)
