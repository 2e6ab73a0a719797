"""Earley's algorithm over the automaton, building a packed forest as it goes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.forest.packed import JOIN, Edge, Forest
from .automaton import Automaton, FoundGoal, Moves, State
from .goals import Goal, Unbound
from .left_corners import END, HOLE
from .vocabulary import UnboundPlaceholder

MAX_EDGES = 2_000_000
HOLE_RULE = -2  # the index of the missing rule that would fill a hole
_LONGEST_VALUE = 4  # tokens that a hole in place of a printed variable may take

RuleUse = tuple[int, Goal, int, int]
"""What a label stands for: a rule, the goal that it meets, and where its tokens start and end."""

_Item = tuple[State, int, int]  # with its origin and its node


class Holes(NamedTuple):
    """Where a hole may lie: tokens that a nonterminal takes, as if it had a rule for them."""

    starts: range
    ends: range
    free_from: int  # before this, only nonterminals that can begin with their first token


class EarleyChart:
    """The chart of one text. It looks for goals at the first token, or `anywhere`.

    An edge that only packs has the label `~position`, for where its last part begins.

    The last key may be `HOLE`, to learn all that is expected there.
    """

    def __init__(
        self,
        automaton: Automaton,
        keys: Sequence[str],
        goals: Sequence[Goal],
        *,
        anywhere: bool,
        holes: Holes | None = None,
    ) -> None:
        self.edges: list[list[Edge]] = [[(JOIN, ())]]  # node 0 is "nothing read yet"
        self.uses: list[RuleUse] = []
        self.found: list[dict[tuple[FoundGoal, int], int]] = []  # nodes, by end and start
        self.at_hole: list[tuple[State, int]] = []  # with their origins
        self._automaton = automaton
        self._keys = keys
        self._holes = holes
        self._before_hole = keys[: keys.index(HOLE)] if HOLE in keys else keys
        self._waiting: list[dict[Goal, list[_Item]]] = []
        self._filled: defaultdict[int, list[tuple[FoundGoal, int, int]]] = defaultdict(list)
        self._size = 0
        automaton.begin_sentence()
        shifted: list[_Item] = []
        for position in range(len(keys) + 1):
            seeds = () if position else goals
            if anywhere:
                seeds = automaton.can_start(goals, keys[position]) if position < len(keys) else ()
            shifted = self._column(position, shifted, seeds)
            if not (shifted or self._filled or anywhere):
                break

    def forest(self, goal: Goal) -> Forest | None:
        """The trees in which a goal that reports no argument takes all the tokens."""
        last = self.found[-1] if len(self.found) > len(self._keys) else {}
        root = last.get((self._automaton.found_goal(goal, ()), 0))
        return None if root is None else Forest(self.edges, root)

    def _column(self, here: int, shifted: list[_Item], seeds: Sequence[Goal]) -> list[_Item]:
        """Do all that ends at one position, and return the items that read the next token."""
        automaton, edges, uses, columns = self._automaton, self.edges, self.uses, self._waiting
        token = self._keys[here] if here < len(self._keys) else END
        holes = self._holes if self._holes and here in self._holes.starts else None
        if holes and here >= holes.free_from:
            token = HOLE + token
        nodes: dict[tuple[State, int], int] = {}
        found: dict[tuple[FoundGoal, int], int] = {}
        waiting: dict[Goal, list[_Item]] = {}
        empty: dict[Goal, list[tuple[FoundGoal, int]]] = {}
        agenda: list[tuple[_Item, Moves]] = []
        following: list[_Item] = []
        self.found.append(found)
        columns.append(waiting)

        def add(state: State, origin: int, edge: Edge | None) -> None:
            moves = state.moves[token] if token in state.moves else automaton.moves(state, token)
            if moves is None:
                return
            if edge is None:
                agenda.append(((state, origin, 0), moves))
            elif (node := nodes.setdefault((state, origin), len(edges))) == len(edges):
                edges.append([edge])
                agenda.append(((state, origin, node), moves))
            else:
                edges[node].append(edge)

        def advance(items: Sequence[_Item], result: FoundGoal, start: int, child: int) -> None:
            # A value of one token packs as a word does, whether or not its variable was bound.
            below = (child,) if child or start != here - 1 else ()
            for state, origin, node in items:
                known = result in state.after
                after = state.after[result] if known else automaton.advance(state, result)
                if after is not None:
                    add(after, origin, (~start, (node, *below)))
            self._size += len(items)
            if self._size > MAX_EDGES:
                raise LimitError(f"The forest is over the limit of {MAX_EDGES:,} edges.")

        def complete(result: FoundGoal, start: int, node: int) -> None:
            if start == here:
                empty.setdefault(result.goal, []).append((result, node))
            advance(columns[start][result.goal], result, start, node)

        def predict(goal: Goal) -> None:
            waiting[goal] = []
            if goal.placeholder is None:
                add(automaton.starts.get(goal) or automaton.start(goal), here, None)
                return
            keys = self._before_hole if here <= len(self._before_hole) else self._keys
            for end, values in automaton.vocabulary.fill(goal.placeholder, keys, here):
                result = automaton.found_goal(goal, (values,) if goal.placeholder.reported else ())
                if end == here:
                    complete(result, here, 0)
                else:
                    self._filled[end].append((result, here, 0))

        def with_holes(ends: range) -> Iterator[tuple[_Item, Moves]]:
            """The agenda and then the holes, so that what follows one hole opens no other."""
            yield from agenda
            done = len(agenda)
            for goal in [goal for goal in waiting if goal not in seeds and not goal.hidden]:
                self._add_hole(goal, here, ends)
            for result, start, node in self._filled.pop(here, ()):
                complete(result, start, node)
            while done < len(agenda):
                yield agenda[done]
                done += 1

        for state, origin, node in shifted:
            add(state, origin, (~(here - 1), (node,)))
        filled = self._filled.pop(here, [])
        if holes:
            self._filled[here] = [each for each in filled if each[2]]
            filled = [each for each in filled if not each[2]]
        for result, start, node in filled:
            complete(result, start, node)
        for goal in seeds:
            predict(goal)

        for item, (after_token, goals) in with_holes(holes.ends) if holes else agenda:
            state, origin, node = item
            for rule, result in state.finished:
                if (width := result.goal.width) != "any" and (width == "none") != (origin == here):
                    continue
                edge = len(uses), (node,)
                uses.append((rule, result.goal, origin, here))
                if (whole := found.setdefault((result, origin), len(edges))) == len(edges):
                    edges.append([edge])
                    complete(result, origin, whole)
                else:
                    edges[whole].append(edge)
            if after_token is not None:
                following.append((after_token, origin, node))
            for goal in goals:
                if goal not in waiting:
                    predict(goal)
                waiting[goal].append(item)
                if goal in empty:
                    for result, child in empty[goal]:
                        advance([item], result, here, child)
        if token == HOLE:
            self.at_hole = [item[:2] for item, _ in agenda]
        return following

    def _add_hole(self, goal: Goal, here: int, ends: range) -> None:
        arguments = [goal.placeholder] if goal.placeholder else goal.arguments
        read = tuple(
            a.values
            for a in arguments
            if isinstance(a, Unbound | UnboundPlaceholder) and a.reported
        )
        said = self._automaton.goals.repeats.hole if goal.scope else 0
        result = self._automaton.found_goal(goal, read, said)
        for end in range(max(ends.start, here), ends.stop):
            if goal.placeholder and not 0 < end - here <= _LONGEST_VALUE:
                continue
            self._filled[end].append((result, here, len(self.edges)))
            self.edges.append([(len(self.uses), ())])
            self.uses.append((HOLE_RULE, goal, here, end))
