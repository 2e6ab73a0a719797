"""Making goals, and specialising rules to them."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import repeat

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expansion.compiled import FORM, CompiledRule, Values
from pcru_studio.engine.expansion.data_rules import DataRule, FormRule, is_hidden, refuse_endless
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.expansion.matching import Matcher
from pcru_studio.engine.expansion.said_once import record_parts
from pcru_studio.engine.expressions.scope import RecordScope, blank_scope
from pcru_studio.engine.forest.packed import Edge
from pcru_studio.engine.forest.prune import prune
from pcru_studio.engine.grammar.terms import Computed, Nonterminal, Repeat, Terminal
from pcru_studio.engine.grammar.values import Value
from .binding import Binding
from .goals import Arguments, Goal, Instance, Need, Width
from .left_corners import LeftCorners
from .otherwise import OtherwiseRules
from .record_rules import RecordRules
from .repeats import Repeats
from .terminal_goals import TerminalGoals
from .vocabulary import GrammarVocabulary


class Goals:
    """Makes each goal once, so that rows share the work."""

    def __init__(
        self, matcher: Matcher, vocabulary: GrammarVocabulary, corners: LeftCorners
    ) -> None:
        self._matcher, self._use = matcher, matcher.use
        self._vocabulary, self._corners = vocabulary, corners
        self._goals: dict[Hashable, Goal] = {}
        self._plain_needs: dict[str, Need] = {}  # of the relations with no arguments
        self._plain_words: dict[object, tuple[str, ...]] = {}  # of the terminals with no values
        # Whether a rule was tried for each value of a variable, which may give a tree twice.
        self.has_enumerated = False
        self._made = self._computed = 0
        self._terminals = TerminalGoals(vocabulary, matcher.grammar)
        self.repeats = Repeats(self.goal, vocabulary, len(matcher.grammar.say), corners.empty)
        self.otherwise = OtherwiseRules(matcher.grammar)
        self._records = RecordRules(matcher, vocabulary, self.goal, self.otherwise)

    def __len__(self) -> int:
        return len(self._goals) + self._made // 2  # an instance takes about half the room

    def goal(
        self,
        relation: str,
        arguments: Arguments,
        scope: RecordScope | None = None,
        ignored: int = 0,
        width: Width = "any",
    ) -> Goal:
        key = relation, arguments, scope, ignored, width
        if (goal := self._goals.get(key)) is None:
            goal = Goal(relation, arguments, scope=scope, ignored=ignored, width=width)
            goal.corner = self._corners.number(relation)
            self._goals[key] = goal
        return goal

    def of_form(self, form: Form, *, has_data: bool = True, in_full: bool = True) -> Goal:
        """The goal of a sentential form. Without data, its fields are unbound.

        Unless `in_full`, a text may leave out fields of the `say` line.
        """
        compiled = self._matcher.of_form(form) if has_data else FormRule(form.items)
        self.otherwise.note(form)
        self._computed = 0
        goal, binding = Goal(compiled.rule.left.relation), Binding(compiled)
        if not binding.match(()) or (has_data and None in form.said):
            goal.instances = []
            return goal
        right = self._right(compiled, binding, compiled.scopes, 0)
        if has_data and in_full and form.said:
            right = list(self._by_record(form, right))
        goal.instances = [binding.instance(FORM, right)]
        return goal

    def _by_record(self, form: Form, right: Sequence[str | Need]) -> Iterator[str | Need]:
        places = [at for at, part in enumerate(right) if not isinstance(part, str)]
        after = [0, *(at + 1 for at in places)]
        for top, (start, stop, fields) in zip(
            form.tops, record_parts(self._use, form, 0), strict=True
        ):
            yield self.repeats.record(right[after[start] : after[stop]], top, fields)
        yield from right[after[-1] :]

    def instances(self, goal: Goal) -> list[Instance]:
        if goal.instances is None:
            if not goal.arguments and (plain := self._without_arguments(goal.relation)) is not None:
                goal.instances = plain
                return plain
            if (direct := self._records.instances(goal)) is not None:
                goal.instances = direct
                self._made += len(direct)
                return direct
            matched = self._matcher.match(self.repeats.relation_of(goal), goal.bound)
            values = tuple(a for a in goal.arguments if isinstance(a, Value))
            instances: list[Instance] = []
            for compiled in matched:
                is_unbound = compiled.free or len(values) < len(goal.arguments)
                self.has_enumerated |= bool(is_unbound and not compiled.is_simple)
                if compiled.repeat:
                    with suppress(InputError):
                        instances += self.repeats.instances(compiled, goal)
                    break
                if isinstance(compiled, DataRule):
                    instances += self._with_data(compiled, goal)
                elif is_unbound or compiled.equal:
                    binding = Binding(compiled)
                    if binding.match(goal.arguments):
                        right = self._right(compiled, binding, repeat(None), 0)
                        instances.append(binding.instance(compiled.index, right))
                else:
                    instances.append(self._fully_bound(compiled, values + compiled.constants))
            goal.instances = instances
            self._made += len(instances)
        return goal.instances

    def _without_arguments(self, relation: str) -> list[Instance] | None:
        """A short cut for rules with no argument or variable, which need no matching."""
        if relation in self._use.reading or is_hidden(relation):
            return None
        grammar, instances = self._matcher.grammar, []
        needs, words = self._plain_needs, self._plain_words
        for index in grammar.relations.get(relation, ()):
            if (rule := grammar.rules[index]).guard:
                return None
            right: list[str | Need] = []
            for item in rule.right:
                if isinstance(item, Nonterminal):
                    if item.arguments:
                        return None
                    if item.relation not in needs:
                        needs[item.relation] = self.goal(item.relation, ()), ()
                    right.append(needs[item.relation])
                elif isinstance(item, Repeat):
                    return None
                elif keys := words.get(word := (item.parts, item.is_relation)):
                    right += keys
                elif item.variables():
                    return None
                else:
                    words[word] = self._vocabulary.fixed_keys(item)
                    right += words[word]
            instances.append(Instance(index, tuple(right), (), ()))
        return instances

    def below(self, *tops: Goal) -> list[Goal]:
        """Every other goal that some goals can lead to, but for placeholders."""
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
        for item in compiled.right:
            if isinstance(item, Terminal):
                right += self._vocabulary.terminal_keys(item, partial(compiled.value, pool))
            else:
                relation, arguments = next(children)
                right.append((self.goal(relation, arguments(pool)), ()))
        return Instance(compiled.index, tuple(right), (), ())

    def _with_data(self, compiled: DataRule, goal: Goal) -> Iterator[Instance]:
        """The instances of a rule whose conditions hold or, where a value is unbound, may hold."""
        binding, scope = Binding(compiled), goal.scope
        if (said := compiled.fields(scope)) is None or not binding.match(goal.arguments):
            return
        left = compiled.rule.left
        for bound in binding.enumerated([*compiled.tested, *left.variables() * compiled.otherwise]):
            if not self._settle(compiled, bound, scope):
                continue
            has_data = scope or left.relation not in self._use.reading
            if compiled.otherwise and has_data and bound.knows(left.variables()):
                values = tuple(
                    a if isinstance(a, Value) else bound.values[a.name] for a in left.arguments
                )
                if not self.otherwise.applies(compiled.index, (left.relation, values, scope)):
                    continue
            scopes = (scope if scoped else None for scoped in compiled.scoped)
            right = self._right(compiled, bound, scopes, goal.ignored | said[1])
            yield bound.instance(
                FORM if compiled.hidden else compiled.index, right, said[0] & ~goal.ignored
            )

    def _settle(self, compiled: DataRule, binding: Binding, scope: RecordScope | None) -> bool:
        """Bind the computed values that are known. False if the rule cannot apply."""

        def known(values: Sequence[Computed]) -> Iterator[Computed]:
            return (v for v in values if (scope or not v.reads_fields) and binding.knows(v.reads))

        record = scope or blank_scope()
        try:
            if not all(
                compiled.holds(c, record, binding.values) for c in known(compiled.conditions)
            ):
                return False
            for each in known(compiled.computed):
                if (value := compiled.compute(each, record, binding.values)) is None:
                    return False
                binding.values[each.name] = value
        except InputError:  # generation says what is wrong, if the row needs this rule
            return False
        self._computed += compiled.computes_arguments
        refuse_endless(compiled, self._computed)
        return True

    def _right(
        self,
        compiled: CompiledRule,
        binding: Binding,
        scopes: Iterable[RecordScope | None],
        ignored: int,
    ) -> list[str | Need]:
        right: list[str | Need] = []
        own = iter(scopes)
        for item in compiled.right:
            if isinstance(item, Terminal):
                right += self._terminals.parts(item, binding)
            else:
                passed, scope = tuple(map(binding.argument, item.arguments)), next(own)
                goal = self.goal(item.relation, passed, scope, ignored if scope else 0)
                right.append((goal, binding.places(item.variables())))
        return right
