"""The right sides of a goal's rules as a deterministic automaton, built as sentences need it.

A state is all the rules that fit what has been read, so each tree takes exactly one path.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.expansion.matching import Matcher
from pcru_studio.engine.grammar.placeholder import ANY_TOKEN
from .goal_table import Goals
from .goals import Goal, Instance
from .left_corners import HOLE, LeftCorners
from .openings import Openings
from .signatures import Signature, project, unify
from .vocabulary import GrammarVocabulary

MAX_SIGNATURES = 100_000  # the most that one sentence may add

_Dotted = tuple[Instance, int, Signature, int]  # with the `say` fields that it has said
_Lookahead = tuple[tuple[str, ...], Sequence[int], bool]  # keys, viable goals, whether at a hole


@dataclass(eq=False, slots=True)
class FoundGoal:
    """A goal that was found, with what its trees require of the unbound arguments."""

    goal: Goal
    signature: Signature
    said: int = 0


@dataclass(eq=False, slots=True)
class State:
    goal: Goal
    finished: list[tuple[int, FoundGoal]] = field(default_factory=list)  # with the rule
    by_token: dict[str, list[_Dotted]] = field(default_factory=dict)
    by_goal: dict[Goal, list[_Dotted]] = field(default_factory=dict)
    moves: "dict[str, Moves | None]" = field(default_factory=dict)
    after: "dict[FoundGoal, State | None]" = field(default_factory=dict)
    only_moves: "Moves | None" = None  # if they are the same before every token


Moves = tuple[State | None, Sequence[Goal]]
"""Before a token: the state after reading it, and the goals worth looking for."""


class Automaton:
    def __init__(
        self, matcher: Matcher, vocabulary: GrammarVocabulary, corners: LeftCorners
    ) -> None:
        self.vocabulary = vocabulary
        self.corners = corners
        self.goals = Goals(matcher, vocabulary, corners)
        self.starts: dict[Goal, State] = {}
        self.openings: Openings[Any] = Openings()  # for the charts
        self._states: dict[tuple[_Dotted, ...], State] = {}
        self._found_goals: dict[tuple[Goal, Signature, int], FoundGoal] = {}
        self._firsts: dict[Goal, set[str]] = {}
        self._signatures_left = MAX_SIGNATURES
        self._lookaheads: dict[str, _Lookahead] = {}  # of this sentence

    def __len__(self) -> int:
        return len(self._states) + len(self.goals)

    def begin_sentence(self) -> None:
        self._signatures_left = MAX_SIGNATURES
        self._lookaheads = {}

    def start(self, goal: Goal) -> State:
        dotted = [(i, 0, i.cells, i.says) for i in self.goals.instances(goal)]
        self.starts[goal] = self._state(goal, dotted) or State(goal)
        return self.starts[goal]

    def can_start(self, goals: Sequence[Goal], token: str) -> list[Goal]:
        """The goals that may start with a token."""
        viable = self.corners.viable(token)
        possible = [goal for goal in goals if viable[goal.corner]]
        self._find_firsts([goal for goal in possible if goal not in self._firsts])
        keys = (token, ANY_TOKEN, *self.vocabulary.readings.get(token, ()))
        return [goal for goal in possible if not self._firsts[goal].isdisjoint(keys)]

    def _find_firsts(self, goals: Sequence[Goal]) -> None:
        firsts, empty = self._firsts, self.corners.empty
        new, above = list(goals), defaultdict(set)
        firsts.update((goal, set()) for goal in new)
        for goal in new:
            own = firsts[goal]
            if goal.placeholder:
                own.add(ANY_TOKEN)
                continue
            for instance in self.goals.instances(goal):
                for item in instance.right:
                    if isinstance(item, str):
                        own.add(item)
                        break
                    if item[0] not in firsts:
                        firsts[item[0]] = set()
                        new.append(item[0])
                    above[item[0]].add(goal)
                    if item[0].relation not in empty and not item[0].hidden:
                        break
        grown = list(above)
        while grown:
            tokens = firsts[child := grown.pop()]
            for parent in above.get(child, ()):
                if not tokens <= firsts[parent]:
                    firsts[parent] |= tokens
                    grown.append(parent)

    def found_goal(self, goal: Goal, signature: Signature, said: int = 0) -> FoundGoal:
        result = self._found_goals.get((goal, signature, said))
        if result is None:
            result = self._found_goals[goal, signature, said] = FoundGoal(goal, signature, said)
        return result

    def moves(self, state: State, token: str) -> Moves | None:
        """A state's moves before a token, or None if it is useless there. At `HOLE`, none is."""
        keys, viable, at_hole = self._lookaheads.get(token) or self._lookahead(token)
        shifted = None
        if state.by_token and not state.by_token.keys().isdisjoint(keys):
            reading = []
            for key in keys:
                for instance, dot, cells, said in state.by_token.get(key, ()):
                    reading.append((instance, dot + 1, cells, said))
            shifted = self._state(state.goal, reading)
        goals = []
        for goal in state.by_goal:
            if viable[goal.corner]:
                goals.append(goal)
        useful = shifted or goals or state.finished or at_hole
        moves = state.moves[token] = (shifted, goals) if useful else None
        return moves

    def _lookahead(self, token: str) -> _Lookahead:
        key = token.removeprefix(HOLE)
        keys = key, *self.vocabulary.readings.get(key, ())
        found = self._lookaheads[token] = keys, self.corners.viable(token), key != token
        return found

    def advance(self, state: State, result: FoundGoal) -> State | None:
        """The state after a constituent, or None if its signature fits no rule."""
        dotted, repeats = [], self.goals.repeats
        fields = result.said & repeats.fields
        for instance, dot, cells, said in state.by_goal[result.goal]:
            if said & fields or (
                instance.is_turn and dot and not (fields or result.said & repeats.hole)
            ):
                continue
            said |= result.said
            if not result.signature:
                dotted.append((instance, dot + 1, cells, said))
                continue
            need = instance.right[dot]
            assert not isinstance(need, str)
            if (unified := unify(cells, need[1], result.signature)) is not None:
                kept = project(unified, instance.still_read(dot + 1))
                dotted.append((instance, dot + 1, kept, said))
        if result.signature or fields:
            self._signatures_left -= 1
            if self._signatures_left < 0:
                what = "unbound arguments" if result.signature else "say fields"
                raise LimitError(
                    f"The {what} of {state.goal} combine in too many ways: "
                    f"over the limit of {MAX_SIGNATURES:,} signatures."
                )
        state.after[result] = self._state(state.goal, dotted)
        return state.after[result]

    def _state(self, goal: Goal, dotted: Iterable[_Dotted]) -> State | None:
        if not (key := tuple(dotted)):
            return None
        state = State(goal, [], {}, {}, {}, {})
        if (known := self._states.setdefault(key, state)) is not state:
            return known
        for entry in key:
            instance, dot, cells, said = entry
            if dot == len(instance.right):
                signature = project(cells, instance.reported) if instance.reported else ()
                said = said if instance.required is None else 0
                state.finished.append((instance.rule, self.found_goal(goal, signature, said)))
            elif isinstance(item := instance.right[dot], str):
                state.by_token.setdefault(item, []).append(entry)
            elif not item[0].is_end:
                state.by_goal.setdefault(item[0], []).append(entry)
            elif end := self.goals.repeats.unsaid(item[0], instance, said):
                state.by_goal.setdefault(end, []).append(entry)
        if state.finished and not (state.by_token or state.by_goal):
            state.only_moves = None, ()
        return state
