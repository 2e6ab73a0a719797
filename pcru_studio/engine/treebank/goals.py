"""Rules specialised to what the parser is looking for, where arguments may be unbound."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from pcru_studio.engine.corpus.tokens import LETTER, match_key
from pcru_studio.engine.expansion.matching import CompiledRule, Matcher, Values
from pcru_studio.engine.forest.packed import Edge
from pcru_studio.engine.forest.prune import prune
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.terms import NO_SPACE, Terminal, Variable, write_term
from pcru_studio.engine.grammar.value_set import ValueSet, only
from pcru_studio.engine.grammar.values import Value
from .signatures import Signature
from .vocabulary import GrammarVocabulary, UnboundPlaceholder

_LEADING = regex.compile(rf"{LETTER}*")
_TRAILING = regex.compile(rf"(?r){LETTER}*$")


class Unbound(NamedTuple):
    """An argument that may take any of some values."""

    values: ValueSet
    reported: bool  # whether anything above reads it; if not, it stays out of the signature


Arguments = tuple[Value | Unbound, ...]


@dataclass(eq=False, slots=True)
class Goal:
    """A nonterminal to look for, or a placeholder to fill from the text."""

    relation: str
    arguments: Arguments = ()
    placeholder: UnboundPlaceholder | None = None
    instances: "list[Instance] | None" = None
    children: "tuple[Goal, ...] | None" = None  # of all its instances

    @property
    def bound(self) -> tuple[Value | None, ...]:
        return tuple(a if isinstance(a, Value) else None for a in self.arguments)

    def __str__(self) -> str:
        shown = [_shown(a.values) if isinstance(a, Unbound) else a for a in self.arguments]
        return write_term(self.relation, shown if any(a != "_" for a in shown) else [])


Need = tuple[Goal, tuple[int, ...]]
"""A goal on a right side, with the cell of each argument that it reports."""


@dataclass(eq=False, slots=True)
class Instance:
    """A rule applied to a goal. Each unbound variable has a cell in the signature."""

    rule: int
    right: tuple[str | Need, ...]  # tokens and goals
    cells: Signature
    reported: tuple[int, ...]

    def children(self) -> list[Goal]:
        return [x[0] for x in self.right if not isinstance(x, str) and not x[0].placeholder]

    def still_read(self, dot: int) -> list[int | None]:
        """The cells that matter from a place on, with None for the others."""
        read = {cell for item in self.right[dot:] if not isinstance(item, str) for cell in item[1]}
        return [c if c in read or c in self.reported else None for c in range(len(self.cells))]


class Goals:
    """Makes each goal once, so that rows share the work."""

    def __init__(self, matcher: Matcher, vocabulary: GrammarVocabulary) -> None:
        self._matcher = matcher
        self._vocabulary = vocabulary
        self._goals: dict[tuple[str, Arguments] | UnboundPlaceholder, Goal] = {}
        self._made = 0

    def __len__(self) -> int:
        return len(self._goals) + self._made // 2  # an instance takes about half the room

    def goal(self, relation: str, arguments: Arguments) -> Goal:
        goal = self._goals.get((relation, arguments))
        if goal is None:
            goal = self._goals[relation, arguments] = Goal(relation, arguments)
        return goal

    def of_form(self, form: CompiledRule) -> Goal:
        """The goal of a sentential form. Any variables on its left side are reported."""
        left = form.rule.left
        goal = Goal(left.relation, tuple(Unbound(v.type.values, True) for v in left.variables()))
        goal.instances = list(self._specialise(form, goal.arguments))
        return goal

    def instances(self, goal: Goal) -> list[Instance]:
        if goal.instances is None:
            if not goal.arguments and (plain := self._without_arguments(goal.relation)) is not None:
                goal.instances = plain
                return plain
            matched = self._matcher.match(goal.relation, goal.bound)
            values = tuple(a for a in goal.arguments if isinstance(a, Value))
            goal.instances = []
            for compiled in matched:
                if compiled.free or compiled.equal or len(values) < len(goal.arguments):
                    goal.instances += self._specialise(compiled, goal.arguments)
                else:
                    goal.instances.append(self._fully_bound(compiled, values + compiled.constants))
            self._made += len(goal.instances)
        return goal.instances

    def _without_arguments(self, relation: str) -> list[Instance] | None:
        """A short cut for rules with no argument or variable, which need no matching."""
        grammar, instances = self._matcher.grammar, []
        for index in grammar.relations.get(relation, ()):
            right: list[str | Need] = []
            for item in grammar.rules[index].right:
                if isinstance(item, Terminal):
                    if item.variables():
                        return None
                    right += self._vocabulary.keys("".join(item.fixed))
                elif item.arguments:
                    return None
                else:
                    right.append((self.goal(item.relation, ()), ()))
            instances.append(Instance(index, tuple(right), (), ()))
        return instances

    def below(self, *tops: Goal) -> list[Goal]:
        """Every other nonterminal that some goals can lead to."""
        found, seen = list(tops), set(tops)
        for goal in found:
            if goal.children is None:
                each = (child for i in self.instances(goal) for child in i.children())
                goal.children = tuple(dict.fromkeys(each))
            for child in goal.children:
                if child not in seen:
                    seen.add(child)
                    found.append(child)
        return found[len(tops) :]

    def live(self, *tops: Goal) -> dict[Goal, list[Instance]]:
        """These goals and all below them, each with the rules that lead to no dead end."""
        node = {goal: index for index, goal in enumerate([*tops, *self.below(*tops)])}
        edges: list[Sequence[Edge]] = [
            [(n, tuple(map(node.__getitem__, i.children()))) for n, i in enumerate(instances)]
            for instances in map(self.instances, node)
        ]
        prune(edges)
        return {goal: [self.instances(goal)[n] for n, _ in edges[at]] for goal, at in node.items()}

    def _fully_bound(self, compiled: CompiledRule, pool: Values) -> Instance:
        """A short cut for a rule whose variables all have values."""
        right: list[str | Need] = []
        children = iter(compiled.children)
        for item in compiled.rule.right:
            if isinstance(item, Terminal):
                right += self._vocabulary.keys(compiled.spelled(item, pool))
            else:
                relation, arguments = next(children)
                right.append((self.goal(relation, arguments(pool)), ()))
        return Instance(compiled.index, tuple(right), (), ())

    def _specialise(self, compiled: CompiledRule, arguments: Arguments) -> Iterator[Instance]:
        binding = _Binding(compiled)
        if not binding.match(arguments):
            return
        right: list[str | Need] = []
        for item in compiled.rule.right:
            if isinstance(item, Terminal):
                right += self._tokens(item, binding)
            else:
                passed = tuple(map(binding.argument, item.arguments))
                right.append((self.goal(item.relation, passed), binding.places(item.variables())))
        yield Instance(compiled.index, tuple(right), tuple(binding.cells), tuple(binding.reported))

    def _tokens(self, terminal: Terminal, binding: "_Binding") -> Iterator[str | Need]:
        texts = [""]
        unbound: list[tuple[Placeholder[Variable], Unbound]] = []
        for part in terminal.parts:
            if isinstance(part, str):
                texts[-1] += part
            elif isinstance(value := binding.argument(part.content), Value):
                texts[-1] += part.format.write(value)
            else:
                unbound.append((part, value))
                texts.append("")
        join = NO_SPACE if self._vocabulary.has_joins else ""
        for index, (part, value) in enumerate(unbound):
            prefix, suffix = _affix(_TRAILING, texts[index]), _affix(_LEADING, texts[index + 1])
            before, after = texts[index].removesuffix(prefix), texts[index + 1].removeprefix(suffix)
            yield from self._vocabulary.keys(before + join if before or index else "")
            texts[index + 1] = join + after if after else ""
            affixes = match_key(prefix), match_key(suffix)
            placeholder = UnboundPlaceholder(*value, *affixes, part.format)
            goal = self._goals.setdefault(placeholder, Goal("", placeholder=placeholder))
            yield goal, binding.places([part.content])
        yield from self._vocabulary.keys(texts[-1])


class _Binding:
    """The variables of one rule against one goal: each has a value, or else a cell."""

    def __init__(self, compiled: CompiledRule) -> None:
        self.cells: list[ValueSet] = []
        self.reported: list[int] = []
        self._compiled = compiled
        self._values: dict[str, Value] = {}
        self._places: dict[str, int] = {}
        self._reads: Counter[int] | None = None

    def match(self, arguments: Arguments) -> bool:
        """Bind the left side, if it fits. The matcher has checked each bound argument alone."""
        pairs = list(zip(self._compiled.rule.left.arguments, arguments, strict=True))
        for wanted, given in pairs:
            if isinstance(wanted, Variable) and isinstance(given, Value):  # noqa: SIM102
                if self._values.setdefault(wanted.name, given).key != given.key:
                    return False
        for wanted, given in pairs:
            if isinstance(given, Unbound):
                known = (
                    self._values.get(wanted.name, wanted) if type(wanted) is Variable else wanted
                )
                cell = self._cell(known)
                self.cells[cell] = self.cells[cell].intersection(given.values)
                self.reported += [cell] if given.reported else []
        for variable in self._compiled.free:
            self._cell(variable)
        if self._places:
            used = (v.name for item in self._compiled.rule.right for v in item.variables())
            self._reads = Counter(self._places[name] for name in used if name in self._places)
            self._reads.update(self.reported)
        return not any(values.is_empty for values in self.cells)

    def argument(self, written: Value | Variable) -> Value | Unbound:
        if isinstance(written, Value):
            return written
        if self._reads is None or written.name in self._values:
            return self._values[written.name]
        cell = self._places[written.name]
        return Unbound(self.cells[cell], self._reads[cell] > 1)

    def places(self, variables: list[Variable]) -> tuple[int, ...]:
        """The cells of those variables that are read more than once."""
        if self._reads is None:
            return ()
        cells = (self._places[v.name] for v in variables if v.name in self._places)
        return tuple(cell for cell in cells if self._reads[cell] > 1)

    def _cell(self, held: Value | Variable) -> int:
        if isinstance(held, Value):
            self.cells.append(only([held]))
            return len(self.cells) - 1
        if held.name not in self._places:
            self._places[held.name] = len(self.cells)
            self.cells.append(self._compiled.values_of(held))
        return self._places[held.name]


def _affix(letters: regex.Pattern[str], text: str) -> str:
    found = letters.search(text)
    return found[0] if found else ""


def _shown(values: ValueSet) -> str:
    return str(next(values.members())) if values.size == 1 else "_"
