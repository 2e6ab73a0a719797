"""The rules of one relation, looked up by the values of their arguments."""

from bisect import bisect_right
from collections.abc import Hashable, Sequence

from pcru_studio.engine.grammar.terms import Variable
from pcru_studio.engine.grammar.value_set import only
from pcru_studio.engine.grammar.values import MISSING, Key, Value
from .compiled import CompiledRule, takes

_MOST_KEYS = 256  # that an argument remembers, beyond those that its rules name


class RuleTable:
    """A set of its rules is an integer, with the first rule as its lowest bit."""

    def __init__(self, rules: list[CompiledRule]) -> None:
        self.rules = rules
        self._arguments: list[_Argument] = []
        self._matches: dict[int, list[CompiledRule]] = {}

    def taking(self, values: Sequence[Value | None]) -> int:
        """The rules that take some arguments (None is unbound). Repeated variables go unchecked."""
        while len(self._arguments) < len(values):
            self._arguments.append(_Argument(self.rules, len(self._arguments)))
        bits = -1
        for value, argument in zip(values, self._arguments):  # noqa: B905  (which is slower)
            if value is not None:
                known = argument.by_key.get(value[0])
                bits &= argument.taking(value) if known is None else known
        return bits

    def members(self, bits: int) -> list[CompiledRule]:
        if (found := self._matches.get(bits)) is None:
            found = self._matches[bits] = [p for i, p in enumerate(self.rules) if bits >> i & 1]
        return found


class _Argument:
    """One position. Values that its patterns cannot tell apart are matched once for all."""

    def __init__(self, rules: list[CompiledRule], position: int) -> None:
        self._rules, self._position = rules, position
        patterns = [rule.rule.left.arguments[position] for rule in rules]
        types = {p.type.values for p in patterns if isinstance(p, Variable)}
        types.update(only([p]) for p in (MISSING, *patterns) if isinstance(p, Value))
        self._named = {key for t in types for key in t.constants.keys | t.strings.keys}
        self._cuts = sorted({cut for t in types for cut in t.whole + t.fractions})
        self._by_class: dict[Hashable, int] = {}
        self.by_key: dict[Key, int] = {}

    def taking(self, value: Value) -> int:
        key = value.key
        if not isinstance(key, str):
            alike: Hashable = isinstance(key, int), bisect_right(self._cuts, (key, 0))
        else:
            alike = key if key in self._named else key[:1] == '"'
        if (bits := self._by_class.get(alike)) is None:
            taken = (i for i, rule in enumerate(self._rules) if takes(rule, self._position, value))
            bits = self._by_class[alike] = sum(1 << i for i in taken)
        if alike is key or len(self.by_key) < _MOST_KEYS:
            self.by_key[key] = bits
        return bits
