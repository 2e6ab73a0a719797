"""Earley's algorithm over the automaton, building a packed forest as it goes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pcru_studio.engine.errors import LimitError
from pcru_studio.engine.forest.packed import JOIN, Edge, Forest
from .automaton import Automaton, FoundGoal, Moves, State
from .goals import Goal, Unbound
from .left_corners import END, HOLE
from .openings import LONGEST, Openings
from .vocabulary import UnboundPlaceholder

MAX_EDGES = 2_000_000
HOLE_RULE = -2  # the index of the missing rule that would fill a hole
_LONGEST_VALUE = 4  # tokens that a hole in place of a printed variable may take

RuleUse = tuple[int, Goal, int, int]
"""What a label stands for: a rule, the goal that it meets, and where its tokens start and end."""

_Item = tuple[State, int, int, Moves]  # with its origin and its node
_Shifted = tuple[State, int, int]


class _Column(NamedTuple):
    """What one position adds to a chart. Nothing changes it afterwards."""

    edges: list[list[Edge]]
    uses: list[RuleUse]
    found: dict[tuple[FoundGoal, int], int]
    waiting: dict[Goal, list[_Item]]
    following: list[_Shifted]
    size: int  # of the chart up to here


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
        # Whether each column so far follows from just the goals, and the tokens up to its next one.
        self._is_shareable = not (anywhere or holes or HOLE in keys)
        automaton.begin_sentence()
        shifted: list[_Shifted] = []
        for position in range(len(keys) + 1):
            seeds = () if position else goals
            if anywhere:
                seeds = automaton.can_start(goals, keys[position]) if position < len(keys) else ()
            if position < LONGEST and self._is_shareable:
                shifted = self._opening_column(position, shifted, tuple(goals))
            else:
                shifted = self._column(position, shifted, seeds)
            if not (shifted or self._filled or anywhere):
                break

    def forest(self, goal: Goal) -> Forest | None:
        """The trees in which a goal that reports no argument takes all the tokens."""
        last = self.found[-1] if len(self.found) > len(self._keys) else {}
        root = last.get((self._automaton.found_goal(goal, ()), 0))
        return None if root is None else Forest(self.edges, root)

    def _opening_column(
        self, here: int, shifted: list[_Shifted], goals: tuple[Goal, ...]
    ) -> list[_Shifted]:
        """As `_column`, but taken from an earlier text that opened with the same tokens."""
        openings: Openings[_Column] = self._automaton.openings
        tokens = (*self._keys[:LONGEST], END)[: here + 1]
        if known := openings.get(goals, tokens):
            self.edges += known.edges
            self.uses += known.uses
            self.found.append(known.found)
            self._waiting.append(known.waiting)
            self._size = known.size
            return known.following
        nodes, labels = len(self.edges), len(self.uses)
        following = self._column(here, shifted, () if here else goals)
        if self._is_shareable:
            edges, uses, waiting = self.edges[nodes:], self.uses[labels:], self._waiting[-1]
            column = _Column(edges, uses, self.found[-1], waiting, following, self._size)
            openings.keep(goals, tokens, column, len(edges) + len(waiting))
        return following

    def _column(self, here: int, shifted: list[_Shifted], seeds: Sequence[Goal]) -> list[_Shifted]:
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
        agenda: list[_Item] = []
        following: list[_Shifted] = []
        starts, step, find_moves = automaton.starts, automaton.advance, automaton.moves
        self.found.append(found)
        columns.append(waiting)

        def advance(items: Sequence[_Item], result: FoundGoal, start: int, child: int) -> None:
            # A value of one token packs as a word does, whether or not its variable was bound.
            has_child = child or start != here - 1
            for state, origin, node, _ in items:
                after = state.after.get(result)
                if not after and (result in state.after or not (after := step(state, result))):
                    continue
                moves = after.only_moves or after.moves.get(token)
                if not moves and (token in after.moves or not (moves := find_moves(after, token))):
                    continue
                edge, new = (~start, (node, child) if has_child else (node,)), len(edges)
                if (joined := nodes.setdefault((after, origin), new)) == new:
                    edges.append([edge])
                    agenda.append((after, origin, new, moves))
                else:
                    edges[joined].append(edge)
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
                state = starts.get(goal) or automaton.start(goal)
                known = state.moves
                if moves := known[token] if token in known else find_moves(state, token):
                    agenda.append((state, here, 0, moves))
                return
            self._is_shareable = False  # a value may take in later tokens
            keys = self._before_hole if here <= len(self._before_hole) else self._keys
            for end, values in automaton.vocabulary.fill(goal.placeholder, keys, here):
                result = automaton.found_goal(goal, (values,) if goal.placeholder.reported else ())
                if end == here:
                    complete(result, here, 0)
                else:
                    self._filled[end].append((result, here, 0))

        def with_holes(ends: range) -> Iterator[_Item]:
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
            known = state.moves
            moves = state.only_moves or (
                known[token] if token in known else find_moves(state, token)
            )
            if moves:
                if (joined := nodes.setdefault((state, origin), len(edges))) == len(edges):
                    edges.append([])
                    agenda.append((state, origin, joined, moves))
                edges[joined].append((~(here - 1), (node,)))
        filled = self._filled.pop(here, [])
        if holes:
            self._filled[here] = [each for each in filled if each[2]]
            filled = [each for each in filled if not each[2]]
        for result, start, node in filled:
            complete(result, start, node)
        for goal in seeds:
            predict(goal)

        for item in with_holes(holes.ends) if holes else agenda:
            state, origin, node, (after_token, goals) = item
            for rule, result in state.finished:
                goal = result.goal
                if goal.width != "any" and (goal.width == "none") != (origin == here):
                    continue
                edge, new = (len(uses), (node,)), len(edges)
                uses.append((rule, goal, origin, here))
                if (whole := found.setdefault((result, origin), new)) != new:
                    edges[whole].append(edge)
                    continue
                edges.append([edge])
                if origin == here:
                    complete(result, origin, new)
                else:
                    advance(columns[origin][goal], result, origin, new)
            if after_token is not None:
                following.append((after_token, origin, node))
            for goal in goals:
                if goal in waiting:
                    waiting[goal].append(item)
                elif first := starts.get(goal):  # as `predict` does, without the call
                    waiting[goal], known = [item], first.moves
                    if moves := known[token] if token in known else find_moves(first, token):
                        agenda.append((first, here, 0, moves))
                else:
                    predict(goal)
                    waiting[goal].append(item)
                if empty and goal in empty:
                    for result, child in empty[goal]:
                        advance([item], result, here, child)
        if token == HOLE:
            self.at_hole = [item[:2] for item in agenda]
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
