"""The variables of one rule against one goal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import product

from pcru_studio.engine.expansion.compiled import CompiledRule
from pcru_studio.engine.grammar.terms import Computed, Variable, plain_variables
from pcru_studio.engine.grammar.value_set import EVERYTHING, ValueSet, only
from pcru_studio.engine.grammar.values import Value
from .goals import Arguments, Instance, Need, Unbound

_MOST_ENUMERATED = 2_000


class Binding:
    """Each variable has a value, or else a cell."""

    def __init__(self, compiled: CompiledRule) -> None:
        self.cells: list[ValueSet] = []
        self.reported: list[int] = []
        self._compiled = compiled
        self.values: dict[str, Value] = {}
        self._places: dict[str, int] = {}
        self._reads: Counter[int] | None = None

    def match(self, arguments: Arguments, used: Sequence[Variable] | None = None) -> bool:
        """Bind the left side, if it fits. The matcher has checked each bound argument alone."""
        pairs = list(zip(self._compiled.rule.left.arguments, arguments, strict=True))
        for wanted, given in pairs:
            if isinstance(wanted, Variable) and isinstance(given, Value):  # noqa: SIM102
                if self.values.setdefault(wanted.name, given).key != given.key:
                    return False
        for wanted, given in pairs:
            if isinstance(given, Unbound):
                known = self.values.get(wanted.name, wanted) if type(wanted) is Variable else wanted
                cell = self._cell(known)
                self.cells[cell] = self.cells[cell].intersection(given.values)
                self.reported += [cell] if given.reported else []
        for variable in self._compiled.free:
            self._cell(variable)
        if self._places:
            if used is None:
                used = [variable for item in self._compiled.right for variable in item.variables()]
            names = (variable.name for variable in plain_variables(used))
            self._reads = Counter(self._places[name] for name in names if name in self._places)
            self._reads.update(self.reported)
        return not any(values.is_empty for values in self.cells)

    def argument(self, written: Value | Variable) -> Value | Unbound:
        if isinstance(written, Value):
            return written
        if written.name in self.values:
            return self.values[written.name]
        if self._reads is None or isinstance(written, Computed):
            return Unbound(EVERYTHING, reported=False)
        cell = self._places[written.name]
        return Unbound(self.cells[cell], self._reads[cell] > 1)

    def places(self, variables: list[Variable]) -> tuple[int, ...]:
        """The cells of those variables that are read more than once."""
        if self._reads is None:
            return ()
        names = (v.name for v in variables if v.name not in self.values)
        cells = (self._places[name] for name in names if name in self._places)
        return tuple(cell for cell in cells if self._reads[cell] > 1)

    def knows(self, variables: Iterable[Variable]) -> bool:
        return all(variable.name in self.values for variable in variables)

    def enumerated(self, variables: Iterable[Variable]) -> Iterator["Binding"]:
        """A binding for each choice of values for those of some variables that have few."""
        choices: dict[str, list[Value]] = {}
        ways = 1
        for variable in variables:
            if variable.name not in self.values and variable.name not in choices:
                values = self.cells[self._places[variable.name]]
                if values.size is not None and ways * values.size <= _MOST_ENUMERATED:
                    ways *= values.size
                    spelled = {value.key: value for value in variable.type.listed}
                    choices[variable.name] = [spelled.get(v.key, v) for v in values.members()]
        for chosen in product(*choices.values()):
            bound = copy(self)
            bound.cells, bound.values = list(self.cells), dict(self.values)
            for name, value in zip(choices, chosen, strict=True):
                bound.values[name], bound.cells[self._places[name]] = value, only([value])
            yield bound

    def instance(
        self, rule: int, right: Iterable[str | Need], says: int = 0, *, is_turn: bool = False
    ) -> Instance:
        return Instance(rule, tuple(right), tuple(self.cells), tuple(self.reported), says, is_turn)

    def _cell(self, held: Value | Variable) -> int:
        if isinstance(held, Value):
            self.cells.append(only([held]))
            return len(self.cells) - 1
        if held.name not in self._places:
            self._places[held.name] = len(self.cells)
            self.cells.append(self._compiled.values_of(held))
        return self._places[held.name]
