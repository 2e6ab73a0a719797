"""Why a text has no full derivation."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import FORM, takes
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.failure import Clash, Failure, clash
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.terms import (
    UNTYPED,
    Item,
    Nonterminal,
    Terminal,
    Variable,
    flattened,
)
from pcru_studio.engine.grammar.values import Value, number
from pcru_studio.engine.graph import reachable
from .automaton import State
from .goals import Goal, Instance
from .left_corners import HOLE
from .other_data import OtherData
from .treebanker import Tokenisation, Treebanker
from .vocabulary import UnboundPlaceholder

Cause = Literal["input", "unfit", "data", "unsaid", "words", "order"]
CAUSES: dict[Cause, str] = {
    "words": "The grammar cannot say this: it lacks a word",
    "order": "The grammar cannot say this: it has the words, but no rule joins them so",
    "data": "The grammar can say this, but not from this row's data",
    "unsaid": "The text leaves out a field of the say line",
    "unfit": "The grammar has no text at all for this row's data",
    "input": "The row cannot be read",
}
END = "the end of the text"


class NearMiss(NamedTuple):
    """A rule that gives the words at which the parse stopped, but not for these arguments."""

    goal: Goal
    rule: int
    start: int  # in tokens
    end: int
    clashes: tuple[Clash, ...]


@dataclass(frozen=True)
class Diagnosis:
    tokenisation: Tokenisation
    reached: int  # how many tokens some derivation begins with
    expected: tuple[str, ...]  # the tokens that could have come next, and `END`
    placeholders: tuple[UnboundPlaceholder, ...]  # those that could have come next
    unknown: tuple[int, ...]  # tokens that neither a rule nor the input has
    misses: tuple[NearMiss, ...]  # the longest first
    failure: Failure | None  # why the input has no text at all
    unsaid: tuple[str, ...] = ()  # the `say` fields, if to leave them out is the text's only fault


class Diagnoser:
    def __init__(self, treebanker: Treebanker) -> None:
        self.treebanker = treebanker
        self._expander = Expander(treebanker.grammar)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        grammar, keys = self.treebanker.grammar, self.treebanker.vocabulary.keys
        items = [*grammar.start, *(item for rule in grammar.rules for item in rule.right)]
        texts = [*_fixed(items), *(value.text for value in grammar.named_values)]
        return frozenset(key for text in texts for key in keys(text))

    def cause(self, row: Row, raw: bool) -> Cause:
        return self.explain(row, raw)[0]

    def explain(self, row: Row, raw: bool) -> tuple[Cause, str]:
        """Why a row has no full derivation, and any other data that was found to give its text."""
        treebanker = self.treebanker
        tokenisations = treebanker.tokenisations(row.text)
        try:
            treebanker.goal(row, raw)
        except PcruError:
            return "input", ""
        if not (keys := tokenisations[0].keys):
            return "input", ""
        if self._unfit(row, raw):
            return "unfit", ""
        if self._unsaid(row, raw, keys):
            return "unsaid", ""
        unknown = self._unknown(row, raw, keys)
        if treebanker.is_bound(row, raw):
            if not self._has_open_values:
                if self._with_any_data(row, tokenisations):
                    return "data", ""
            elif data := self._other_data.find(treebanker.forms.of_row(row), keys, unknown):
                return "data", data
        return "words" if unknown else "order", ""

    @cached_property
    def _has_open_values(self) -> bool:
        """Whether a parse with no data proves nothing: a field, or a `Text`, takes any words."""
        grammar = self.treebanker.grammar
        used = (v for rule in grammar.rules for v in (*rule.left.variables(), *rule.values_used()))
        takes_text = (v.type.values.has_any_text for v in used if v.type is not UNTYPED)
        return grammar.has_expressions or any(takes_text)

    @cached_property
    def _other_data(self) -> OtherData:
        return OtherData(self.treebanker)

    def furthest(self, row: Row, raw: bool) -> tuple[Goal, Tokenisation, int]:
        """A row's goal, the tokenisation whose parse gets furthest, and how far that is."""
        goal = self.treebanker.goal(row, raw)
        reached = (
            (tokenisation, len(self.treebanker.chart(tokenisation.keys, [goal]).found) - 1)
            for tokenisation in self.treebanker.tokenisations(row.text)
        )
        return goal, *max(reached, key=lambda pair: pair[1])

    def diagnose(self, row: Row, raw: bool) -> Diagnosis:
        goal, tokenisation, reached = self.furthest(row, raw)
        keys = tokenisation.keys
        waiting = self.treebanker.chart([*keys[:reached], HOLE], [goal]).at_hole
        usable = self._usable(goal)
        words: dict[str, None] = {}
        placeholders: dict[UnboundPlaceholder, None] = {}
        for state, _ in waiting:
            for word, dotted in state.by_token.items():
                if any(instance in usable for instance, *_ in dotted):
                    words[word] = None
            placeholders.update(
                (below.placeholder, None) for below in state.by_goal if below.placeholder
            )
        may_end = any(state.goal is goal and state.finished for state, _ in waiting)
        return Diagnosis(
            tokenisation,
            reached,
            (*words, END) if may_end else tuple(words),
            tuple(placeholders),
            tuple(at for at in self._unknown(row, raw, keys) if at >= reached),
            tuple(sorted(self._misses(keys, reached, waiting), key=lambda m: m.start - m.end)),
            self._unfit(row, raw),
            self._unsaid(row, raw, keys),
        )

    def _unsaid(self, row: Row, raw: bool, keys: Sequence[str]) -> tuple[str, ...]:
        treebanker, use = self.treebanker, self.treebanker.matcher.use
        if not use.bit or not treebanker.is_bound(row, raw):
            return ()
        form = treebanker.forms.of_row(row)
        if len(form.tops) != 1:
            return ()
        goal = treebanker.goals.of_form(form, in_full=False)
        with suppress(PcruError):
            ends = treebanker.chart(keys, [goal]).found[len(keys) :]
            wanted = use.required(form.tops[0]) & ~(form.said[0] or 0)
            left = [wanted & ~found.said for end in ends for found, _ in end if found.goal is goal]
            return tuple(map(str, use.names(min(left, key=int.bit_count, default=0))))
        return ()

    def _unfit(self, row: Row, raw: bool) -> Failure | None:
        if self.treebanker.is_bound(row, raw):
            with suppress(PcruError):  # an input that is past a limit has many texts
                found = self._expander.attempt(self.treebanker.forms.of_row(row))
                return found if isinstance(found, Failure) else None
        return None

    def _with_any_data(self, row: Row, tokenisations: Sequence[Tokenisation]) -> bool:
        """Whether the text derives from `start`, or from its input with other arguments."""
        treebanker = self.treebanker
        if treebanker.derives(row, raw=True):
            return True
        items = tuple(_with_unbound_arguments(treebanker.forms.of_row(row).items))
        goal = treebanker.goals.of_form(Form(items), has_data=False)
        with suppress(PcruError):
            return any(treebanker.chart(keys, [goal]).forest(goal) for _, keys in tokenisations)
        return False

    def _unknown(self, row: Row, raw: bool, keys: Sequence[str]) -> list[int]:
        treebanker, texts = self.treebanker, []
        if treebanker.is_bound(row, raw):
            items = treebanker.forms.of_row(row).items
            arguments = (a for i in items if isinstance(i, Nonterminal) for a in i.arguments)
            texts = [*_fixed(items), *(a.text for a in arguments if isinstance(a, Value))]
        own = {key for text in texts for key in treebanker.vocabulary.keys(text)}
        if treebanker.grammar.has_expressions and treebanker.is_bound(row, raw):
            goals = treebanker.goals
            instances = (
                i for g in goals.below(treebanker.goal(row, raw)) for i in goals.instances(g)
            )
            own.update(part for each in instances for part in each.right if isinstance(part, str))
        return [
            at
            for at, key in enumerate(keys)
            if key not in self.vocabulary
            and key not in own
            and not number(key)
            and key not in treebanker.vocabulary.readings
        ]

    def _usable(self, top: Goal) -> set[Instance]:
        """The rules that some whole derivation of a goal could take."""
        live = self.treebanker.goals.live(top)
        goals = reachable([top], lambda goal: (c for i in live[goal] for c in i.children()))
        return {instance for goal in goals for instance in live[goal]}

    def _misses(
        self, keys: Sequence[str], reached: int, waiting: Sequence[tuple[State, int]]
    ) -> Iterator[NearMiss]:
        treebanker = self.treebanker
        begun = dict.fromkeys((state.goal, origin) for state, origin in waiting)
        seen: set[tuple[int, int]] = set()
        for goal, origin in begun:
            if not any(goal.bound) or goal.relation not in treebanker.grammar.relations:
                continue
            unbound = treebanker.unbound(goal.relation)
            try:
                uses = treebanker.chart(keys[origin:], [unbound]).uses
            except PcruError:
                continue
            compiled = {p.index: p for p in treebanker.matcher.patterns(goal.relation)}
            for rule, found, start, end in reversed(uses):
                if found is not unbound or start or origin + end <= reached or rule == FORM:
                    continue
                clashes = tuple(
                    clash(compiled[rule], position, value)
                    for position, value in enumerate(goal.bound)
                    if value and not takes(compiled[rule], position, value)
                )
                if clashes and (rule, origin) not in seen:
                    seen.add((rule, origin))
                    yield NearMiss(goal, rule, origin, origin + end, clashes)


def _fixed(items: Sequence[Item]) -> Iterator[str]:
    terminals = (item for item in flattened(items) if isinstance(item, Terminal))
    return (part for terminal in terminals for part in terminal.fixed)


def _with_unbound_arguments(items: Sequence[Item]) -> Iterator[Item]:
    for at, item in enumerate(items):
        if isinstance(item, Nonterminal):
            free = (Variable(f"_{at}_{i}", UNTYPED) for i in range(len(item.arguments)))
            item = Nonterminal(item.relation, tuple(free))
        yield item
