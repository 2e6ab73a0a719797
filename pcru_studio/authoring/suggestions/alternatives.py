"""The new alternatives that could fill a hole, written with variables for the row's values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from math import log
from typing import NamedTuple

import regex

from pcru_studio.engine.expansion.compiled import takes
from pcru_studio.engine.expressions.scope import RecordScope
from pcru_studio.engine.grammar.placeholder import Placeholder
from pcru_studio.engine.grammar.terms import (
    Nonterminal,
    Rule,
    Terminal,
    Variable,
    flattened,
    nonterminals,
    plain_variables,
)
from pcru_studio.engine.grammar.value_set import NOTHING, ValueSet
from pcru_studio.engine.grammar.values import MISSING, Value, escape, number
from pcru_studio.engine.syntax.braces import masked
from pcru_studio.engine.syntax.lexemes import WORD
from pcru_studio.engine.treebank.goals import Goal
from pcru_studio.engine.treebank.reach import values_of
from pcru_studio.engine.treebank.treebanker import Tokenisation, Treebanker
from .field_placeholders import FieldPlaceholders
from .holes import Hole

MOST_WORDS = 6  # fixed words in a new rule: more would be storing a sentence

# What makes a rule less likely to be the missing one, in nats.
_WORD, _CALL, _EMPTY, _IGNORED, _NEW_LEFT = 1.5, 3.0, 4.0, 1.0, 4.0
_UNCONDITIONAL = 1.0

_BARE = regex.compile(WORD)


@dataclass(frozen=True)
class Alternative:
    left: str
    right: str
    beside: int = field(compare=False)  # a rule of the same relation, to be written after
    phrases: tuple[str, ...] = field(compare=False)  # tokens that a text must have to use it

    @property
    def rule(self) -> str:
        return f"{self.left} -> {self.right}"


class Proposal(NamedTuple):
    alternative: Alternative
    cost: float
    ignores: bool  # whether it drops an argument that the rules beside it say or hand on
    # For each argument that other rules tell apart and this one does not: its position, the
    # row's value, and how many values they name.
    merged: tuple[tuple[int, Value, int], ...]


class _Piece(NamedTuple):
    start: int
    end: int
    item: Nonterminal | Variable | None  # None for a fixed word

    @property
    def variables(self) -> list[Variable]:
        if isinstance(self.item, Nonterminal):
            return self.item.variables()
        return [self.item] if self.item else []


class Proposer:
    def __init__(self, treebanker: Treebanker) -> None:
        self._treebanker, self._grammar = treebanker, treebanker.grammar
        self._keys = treebanker.vocabulary.keys
        self._placeholders = FieldPlaceholders(treebanker)

    def propose(self, hole: Hole, tokenised: Tokenisation, data: set[str]) -> Iterator[Proposal]:
        """Rules for a hole. `data` holds the row's values' tokens, which may not be fixed words."""
        goal, keys = hole.goal, tokenised.keys[hole.start : hole.end]
        if goal.placeholder or not self._required(goal) <= set(keys):
            return
        for left, beside, matches in self._lefts(goal):
            model = self._grammar.rules[beside]
            rules = self._grammar.rules_of(goal.relation)
            siblings = [r for r in rules if (r.left, r.guard) == (model.left, model.guard)]
            # The new words may hold only where the words beside them do.
            guard = f" {model.guard}" if model.guard else ""
            pieces = self._cover(goal, left, siblings, keys)
            words = tuple(keys[piece.start] for piece in pieces if piece.item is None)
            whole = len(words) == len(tokenised.keys) > 3
            if goal.scope and (self.field_tokens(goal.scope) - self.words).intersection(words):
                continue
            if len(words) > MOST_WORDS or whole or data.intersection(words):
                continue
            right = self._write(pieces, tokenised, hole.start)
            used = {v for piece in pieces for v in piece.variables}
            handed_on = {v for rule in siblings for item in rule.right for v in item.variables()}
            values = dict(zip(left.arguments, goal.bound, strict=True))
            ignored = handed_on.intersection(values) - used
            cost = hole.cost + _novelty(siblings, pieces) + _NEW_LEFT * (not matches)
            cost += _IGNORED * len(ignored)
            cost += _UNCONDITIONAL * (not guard and any(rule.guard for rule in rules))
            # That a missing value goes unsaid is no sign that any other may.
            left = _pinned(left, {v: MISSING for v in ignored if values[v] == MISSING})
            merged = tuple(self._merged(goal, left))
            yield Proposal(
                Alternative(f"{left}{guard}", right, beside, words), cost, bool(ignored), merged
            )
            pins = {left.arguments[at]: value for at, value, _ in merged}
            if pins and used.isdisjoint(pins):
                made = Alternative(f"{_pinned(left, pins)}{guard}", right, beside, words)
                yield Proposal(made, cost - _IGNORED / 2, bool(ignored - pins.keys()), ())

    def data(self, values: Sequence[Value]) -> set[str]:
        """The tokens of those values that some rule could print."""
        printed = (value for value in values if value != MISSING and self._printed.has(value))
        return {key for value in printed for key in self._keys(value.text) if key[0].isalnum()}

    @cached_property
    def words(self) -> set[str]:
        """The tokens that rules have as fixed words."""
        vocabulary, rules = self._treebanker.vocabulary, self._grammar.rules
        if self._grammar.has_expressions:
            items = (item for rule in rules for item in flattened(rule.right))
            return {
                key for i in items if isinstance(i, Terminal) for key in vocabulary.fixed_keys(i)
            }
        return {key for rule in rules for phrase in vocabulary.phrases(rule) for key in phrase}

    @cached_property
    def _printed(self) -> ValueSet:
        terminals = (i for r in self._grammar.rules for i in r.right if isinstance(i, Terminal))
        kinds = {v.type.values for item in terminals for v in plain_variables(item.variables())}
        return reduce(ValueSet.union, kinds, NOTHING)

    def _required(self, top: Goal) -> set[str]:
        """The tokens of a goal's values that each of its present derivations says."""
        wanted = self.data([value for value in top.bound if value])
        live = self._treebanker.goals.live(top) if wanted else {}
        if not live.get(top):
            return set()
        said = dict.fromkeys(live, wanted)
        while True:
            before = dict(said)
            for goal, instances in reversed(live.items()):
                for instance in instances:
                    words = {item for item in instance.right if isinstance(item, str)}
                    below = (said[child] for child in instance.children())
                    said[goal] = said[goal] & words.union(*below)
            if said == before:
                return said[top]

    def _lefts(self, goal: Goal) -> Iterator[tuple[Nonterminal, int, bool]]:
        """Each left side that fits a goal, with its last rule; or else the nearest, adapted."""
        rules = self._grammar.rules
        patterns = self._treebanker.matcher.patterns(goal.relation)
        written = [pattern for pattern in patterns if not pattern.rule.is_member]
        applying = (rules[each.rule] for each in self._treebanker.goals.instances(goal))
        fitting = {(rule.left, rule.guard) for rule in applying}
        sides = (((p.rule.left, p.rule.guard), p.index) for p in written)
        lasts = {side: index for side, index in sides if side in fitting}
        yield from ((left, index, True) for (left, _), index in lasts.items())
        # Which condition a new rule should have is for the author to say.
        if written and not lasts and not any(pattern.rule.guard for pattern in written):
            clashes = {
                pattern.index: {
                    at: value
                    for at, value in enumerate(goal.bound)
                    if value and not takes(pattern, at, value)
                }
                for pattern in reversed(written)
            }
            nearest = min(clashes, key=lambda index: len(clashes[index]))
            wanted = rules[nearest].left.arguments
            # A value outside a type calls for a wider type, and not for a rule of its own.
            if all(
                isinstance(wanted[at], Value) or v == MISSING for at, v in clashes[nearest].items()
            ):
                arguments = (clashes[nearest].get(at, a) for at, a in enumerate(wanted))
                yield Nonterminal(goal.relation, tuple(arguments)), nearest, False

    def _merged(self, goal: Goal, left: Nonterminal) -> Iterator[tuple[int, Value, int]]:
        others = [r.left for r in self._grammar.rules_of(goal.relation) if _within(r.left, left)]
        for at, (own, value) in enumerate(zip(left.arguments, goal.bound, strict=True)):
            named = {other.arguments[at] for other in others} - {own}
            if value and isinstance(own, Variable) and any(isinstance(n, Value) for n in named):
                yield at, value, len(named)

    def _cover(
        self, goal: Goal, left: Nonterminal, siblings: Sequence[Rule], keys: Sequence[str]
    ) -> list[_Piece]:
        """Cover the tokens with the siblings' nonterminals, values and the fewest fixed words."""
        found = [
            *self._calls(goal, left, siblings, keys),
            *self._values(goal, left, keys),
            *self._fields(goal, keys),
        ]
        best: list[tuple[float, list[_Piece]]] = [(0, [])]
        for end in range(1, len(keys) + 1):
            ways = [(best[end - 1][0] + 1.1, [*best[end - 1][1], _Piece(end - 1, end, None)])]
            for piece in found:
                cost, before = best[piece.start] if piece.end == end else (0, None)
                # The same unbound variable twice would have to be the same value twice.
                if before is not None and all(piece.item != other.item for other in before):
                    ways.append((cost + 1, [*before, piece]))
            best.append(min(ways, key=lambda way: way[0]))
        return best[-1][1]

    def _calls(
        self, goal: Goal, left: Nonterminal, siblings: Sequence[Rule], keys: Sequence[str]
    ) -> Iterator[_Piece]:
        rules, own = self._grammar.rules, set(left.variables())
        calls: dict[Goal, Nonterminal] = {}
        for instance in self._treebanker.goals.instances(goal):
            if (rule := rules[instance.rule]) in siblings:
                items = (item for item in rule.right if not isinstance(item, Terminal))
                for child, call in zip(instance.children(), items, strict=True):
                    if isinstance(call, Nonterminal) and own >= {
                        *plain_variables(call.variables())
                    }:
                        calls[child] = call
        if calls and keys:
            chart = self._treebanker.chart(keys, list(calls), anywhere=True)
            for end, answers in enumerate(chart.found):
                found = ((a.goal, start) for a, start in answers if a.goal in calls and start < end)
                yield from (_Piece(start, end, calls[child]) for child, start in found)

    def _values(self, goal: Goal, left: Nonterminal, keys: Sequence[str]) -> Iterator[_Piece]:
        for variable, value in zip(left.arguments, goal.bound, strict=True):
            if not isinstance(variable, Variable):
                continue
            for start, key in enumerate(keys):
                if value is None and (amount := number(key)) and variable.type.values.has(amount):
                    yield _Piece(start, start + 1, variable)
                elif value and self.data([value]):
                    spelled = self._keys(value.text)
                    if tuple(keys[start : start + len(spelled)]) == spelled:
                        yield _Piece(start, start + len(spelled), variable)

    def _fields(self, goal: Goal, keys: Sequence[str]) -> Iterator[_Piece]:
        for computed, spelled in self._placeholders.printed(goal.scope) if goal.scope else ():
            for start in range(len(keys)):
                if tuple(keys[start : start + len(spelled)]) == spelled:
                    yield _Piece(start, start + len(spelled), computed)

    def field_tokens(self, scope: RecordScope) -> set[str]:
        """The tokens that a record's fields can print as."""
        printed = self._placeholders.printed(scope)
        return {key for _, keys in printed for key in keys if key[0].isalnum()}

    def _write(self, pieces: Sequence[_Piece], tokenised: Tokenisation, offset: int) -> str:
        """The pieces as a right side. Tokens that touch in the text stay one word."""
        tokens = tokenised.tokens[offset:]
        all_capitals = all(token.text == token.text.upper() for token in tokenised.tokens)
        lower = all_capitals or "upper_case" in self._grammar.output
        items: list[str | list[str]] = []
        for piece in pieces:
            if isinstance(piece.item, Nonterminal):
                items.append(str(piece.item))
                continue
            text = tokens[piece.start].text
            opens = not (offset + piece.start) or tokenised.keys[offset + piece.start - 1] in ".!?"
            if lower or (opens and "sentence_case" in self._grammar.output):
                text = text.lower()
            text = str(Placeholder(piece.item)) if piece.item else escape(text)
            touches = piece.start and tokens[piece.start - 1].end == tokens[piece.start].start
            if touches and isinstance(items[-1], list):
                items[-1].append(text)
            else:
                items.append([text])
        return " ".join(i if isinstance(i, str) else _word("".join(i)) for i in items) or '""'


def _novelty(siblings: Sequence[Rule], pieces: Sequence[_Piece]) -> float:
    calls = sum(isinstance(piece.item, Nonterminal) for piece in pieces)
    cost = _WORD * sum(p.item is None for p in pieces) + _CALL * calls + _EMPTY * (not pieces)
    # A list of phrases is likelier to lack a phrase than a list of structures is.
    alike = sum(any(nonterminals(rule.right)) == bool(calls) for rule in siblings)
    return cost - log((alike + 0.5) / (len(siblings) + 1))


def _word(text: str) -> str:
    plain = _BARE.fullmatch(masked(text, "form")) and "\\" not in text and text not in ",;:.!?"
    return text if plain else f'"{text}"'


def _pinned(left: Nonterminal, values: Mapping[Value | Variable, Value]) -> Nonterminal:
    return Nonterminal(left.relation, tuple(values.get(a, a) for a in left.arguments))


def _within(narrow: Nonterminal, wide: Nonterminal) -> bool:
    return all(
        values_of(a).without(values_of(b)).is_empty
        for a, b in zip(narrow.arguments, wide.arguments, strict=True)
    )
