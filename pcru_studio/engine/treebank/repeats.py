"""The goals of `each`, `list` and `rest`, and of saying each of a record's fields once.

A tree carries the set of `say` fields that it says, and two that share a field cannot be joined.
The text drives the order, so any order is taken. Above the fields' bits, a set has one for a hole,
and one for each `rest` in the tree whose right side may have no words.
"""

from collections.abc import Container, Iterator, Sequence
from typing import Protocol

from pcru_studio.engine.expansion.compiled import FORM, CompiledRule
from pcru_studio.engine.expansion.data_rules import ListRule
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.terms import Nonterminal, Repeat, Terminal
from .binding import Binding
from .goals import Arguments, Goal, Instance, Need, Unbound, Width
from .vocabulary import GrammarVocabulary

_MIDDLE = " middle"  # names the items of a list between its first and its last


class GoalMaker(Protocol):
    def __call__(
        self,
        relation: str,
        arguments: Arguments,
        scope: RecordScope | None = None,
        ignored: int = 0,
        width: Width = "any",
    ) -> Goal: ...


class Repeats:
    def __init__(
        self, goal: GoalMaker, vocabulary: GrammarVocabulary, fields: int, empty: Container[str]
    ) -> None:
        self._goal, self._vocabulary, self._empty = goal, vocabulary, empty
        self.fields = (1 << fields) - 1
        self.hole = 1 << fields if fields else 0
        self._wordless: dict[RecordScope, list[Goal]] = {}  # right sides, by record
        self._unsaid: dict[tuple[Goal, int], Goal] = {}

    def relation_of(self, goal: Goal) -> str:
        return goal.relation.removesuffix(_MIDDLE)

    def instances(self, compiled: CompiledRule, goal: Goal) -> Iterator[Instance]:
        binding, variables = Binding(compiled), compiled.rule.left.variables()
        # Twice, so that the items agree on a variable that is unbound.
        if not (repeat := compiled.repeat) or not binding.match(goal.arguments, variables * 2):
            return
        tested = repeat.source.reads if repeat.source else ()
        for bound in binding.enumerated(tested):
            passed = tuple(map(bound.argument, variables))
            places, body = bound.places(variables), f"{self.relation_of(goal)} body"

            def need(name: str, scope: RecordScope | None, width: Width = "any") -> Need:
                return self._goal(name, passed, scope, goal.ignored, width), places  # noqa: B023

            rights: list[Sequence[str | Need]]
            says = 0
            if not isinstance(compiled, ListRule):
                rights = [[], [need(goal.relation, goal.scope), need(body, goal.scope, "some")]]
                says = self._mark(repeat, goal, body, passed)
            elif goal.scope and bound.knows(tested):
                items = [need(body, each) for each in compiled.items(bound.values, goal.scope)]
                rights = (
                    [self._joined(compiled, items)] if items or repeat.keyword == "each" else []
                )
            elif repeat.keyword == "each":
                rights = [[], [need(goal.relation, None), need(body, None, "some")]]
            else:
                item, middle = (
                    need(body, None, "some"),
                    need(self.relation_of(goal) + _MIDDLE, None),
                )
                rights = self._any_list(compiled, goal, item, middle)
            for right in rights:
                is_turn = bool(right) and not repeat.source and goal.scope is not None
                yield bound.instance(FORM, right, says=0 if right else says, is_turn=is_turn)

    def record(self, right: Sequence[str | Need], scope: RecordScope, fields: int) -> Need:
        """The goal of one record's part of an input, which is to say just these fields."""
        end = Goal("the end of a record", scope=scope, is_end=True)
        end.instances = [Instance(FORM, (), (), ())]
        goal = Goal("a record", scope=scope)
        goal.instances = [Instance(FORM, (*right, (end, ())), (), (), required=fields)]
        return goal, ()

    def unsaid(self, end: Goal, instance: Instance, said: int) -> Goal | None:
        """What stands at a record's end: a `rest`'s turns that say the other fields in no words.

        Taken in any order at any place, there would be no end of ways to fit those in.
        """
        assert instance.required is not None and end.scope
        if said & self.hole:
            return end
        if said & self.fields & ~instance.required or instance.due & ~said:
            return None
        missing = instance.required & self.fields & ~said
        marks = (instance.required | said) & ~self.fields
        if not missing or not marks:
            return None if missing else end
        if (end, missing | marks) not in self._unsaid:
            goal = self._unsaid[end, missing | marks] = Goal("the unsaid fields", scope=end.scope)
            goal.instances = [
                Instance(
                    FORM,
                    ((body, ()), (end, ())),
                    (),
                    (),
                    required=missing | marks,
                    due=missing & -missing,
                )
                for at, body in enumerate(self._wordless[end.scope], 1)
                if marks & self.hole << at
            ]
        return self._unsaid[end, missing | marks]

    def _mark(self, repeat: Repeat, goal: Goal, body: str, passed: Arguments) -> int:
        """The bit of a `rest` whose right side may have no words, and else 0."""
        if goal.scope is None or not all(map(self._may_be_wordless, repeat.right)):
            return 0
        unreported = tuple(
            a._replace(reported=False) if isinstance(a, Unbound) else a for a in passed
        )
        bodies = self._wordless.setdefault(goal.scope.top, [])
        if (
            wordless := self._goal(body, unreported, goal.scope, goal.ignored, "none")
        ) not in bodies:
            bodies.append(wordless)
        return self.hole << bodies.index(wordless) + 1

    def _may_be_wordless(self, item: object) -> bool:
        if isinstance(item, Nonterminal):
            return item.relation in self._empty
        return not isinstance(item, Terminal) or self._vocabulary.may_be_silent(item)

    def _joined(self, compiled: ListRule, items: Sequence[Need]) -> list[str | Need]:
        right: list[str | Need] = []
        for word, item in zip(compiled.separators(len(items)), items, strict=True):
            right += (*(self._vocabulary.word_keys(word) if word else ()), item)
        return right

    def _any_list(
        self, compiled: ListRule, goal: Goal, item: Need, middle: Need
    ) -> list[Sequence[str | Need]]:
        _, first, inner, last = (
            (w and self._vocabulary.word_keys(w)) or () for w in compiled.separators(4)
        )
        if goal.relation.endswith(_MIDDLE):
            return [[item], [middle, *inner, item]]
        return [[item], self._joined(compiled, [item, item]), [item, *first, middle, *last, item]]
