"""Finding tokens that fit the rules, where writing has run terminals together.

`does n't` is written "doesn't", and the `Inc.` and `.` of a rule as one full stop. Such a text has
no derivation as it is usually split, so this searches all the ways to split it for one that has.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from pcru_studio.engine.corpus.tokens import Token, first_tokens, match_key, tokenise
from pcru_studio.engine.grammar.terms import NO_SPACE
from pcru_studio.engine.writing.punctuation import (
    ENDS,
    MOST_MARKS,
    dropped_after,
    dropped_before,
    kind,
)
from pcru_studio.engine.writing.spacing import may_touch
from .automaton import Automaton, FoundGoal, State
from .goals import Goal
from .left_corners import END
from .vocabulary import UnboundPlaceholder

_MAX_ITEMS = 200_000
_LONGEST_PIECE = 100  # characters of a terminal that is cut from a longer token


class _Place(NamedTuple):
    offset: int
    after: Literal["token", "join", "unwritten pause"] = "token"


class _Step(NamedTuple):
    key: str
    token: Token | None  # None for a join
    place: _Place


_TokenTree = tuple["_TokenTree", "_TokenTree"] | Token | None  # the tokens so far, as a tree
_Item = tuple[State, _Place, _Place]  # with where it starts, and how far it has read


def retokenise(automaton: Automaton, goal: Goal, text: str) -> list[Token] | None:
    """Tokens that a goal derives, where the usual ones failed. A left-out mark has no width."""
    paths = _Paths(automaton, text)
    if paths.has_only_usual():
        return None
    trails: dict[_Item, _TokenTree] = {}
    agenda = deque[_Item]()
    waiting: dict[tuple[Goal, _Place], list[_Item]] = {}
    found = defaultdict[tuple[Goal, _Place], dict[tuple[FoundGoal, _Place], _TokenTree]](dict)

    def add(state: State | None, origin: _Place, here: _Place, trail: _TokenTree) -> None:
        if state is not None and (state, origin, here) not in trails:
            trails[state, origin, here] = trail
            agenda.append((state, origin, here))

    def advance(item: _Item, result: FoundGoal, end: _Place, trail: _TokenTree) -> None:
        state = item[0]
        after = state.after[result] if result in state.after else automaton.advance(state, result)
        add(after, item[1], end, (trails[item], trail))

    def complete(result: FoundGoal, start: _Place, end: _Place, trail: _TokenTree) -> None:
        if (result, end) not in found[result.goal, start]:
            found[result.goal, start][result, end] = trail
            for item in waiting[result.goal, start]:
                advance(item, result, end, trail)

    def predict(below: Goal, here: _Place) -> None:
        waiting[below, here] = []
        if below.placeholder is None:
            add(automaton.starts.get(below) or automaton.start(below), here, here, None)
            return
        for keys, end, trail in paths.stretches(below.placeholder, here):
            if values := automaton.vocabulary.read(below.placeholder, keys):
                signature = (values,) if below.placeholder.reported else ()
                complete(automaton.found_goal(below, signature), here, end, trail)

    automaton.begin_sentence()
    predict(goal, _Place(0))
    while agenda and len(trails) < _MAX_ITEMS:
        state, origin, here = item = agenda.popleft()
        for _, result in state.finished:
            is_empty = origin.offset == here.offset
            if result.goal.width != "any" and (result.goal.width == "none") != is_empty:
                continue
            if result.goal is goal and paths.is_end(here):
                return _flattened(trails[item])
            complete(result, origin, here, trails[item])
        wanted: dict[Goal, None] = {}
        for key, token, end in paths.steps(here):  # `END` is among them, for what may be empty
            moves = state.moves[key] if key in state.moves else automaton.moves(state, key)
            if moves:
                add(moves[0], origin, end, (trails[item], token))
                wanted.update(dict.fromkeys(moves[1]))
        for below in wanted:
            if (below, here) not in waiting:
                predict(below, here)
            waiting[below, here].append(item)
            for (result, end), trail in list(found[below, here].items()):
                advance(item, result, end, trail)
    return None


class _Paths:
    """The tokens that can be read at each place in a text."""

    def __init__(self, automaton: Automaton, text: str) -> None:
        self._vocabulary, self._text = automaton.vocabulary, text
        usual = self._usual = tokenise(text)
        self._inner = {at for token in usual for at in range(token.start + 1, token.end)}
        self._end = usual[-1].end if usual else 0
        self.steps = cache(self._steps)
        self._written = cache(self._written_tokens)

    def has_only_usual(self) -> bool:
        """Whether the text can be split in no other way."""
        starts = [0, *(token.end for token in self._usual)]
        return all(
            [step.token for step in self.steps(_Place(at))] == [*self._usual[n : n + 1], None]
            for n, at in enumerate(starts)
        )

    def is_end(self, place: _Place) -> bool:
        return place.offset >= self._end and place.after != "unwritten pause"

    def stretches(
        self, placeholder: UnboundPlaceholder, start: _Place
    ) -> Iterator[tuple[list[str], _Place, _TokenTree]]:
        """The token runs that a value might take. Only their ends may be cut from longer tokens."""
        yield [], start, None
        longest = self._vocabulary.longest(placeholder)
        for key, token, place in self._written(start):
            keys = [key]
            trail: _TokenTree = token
            yield keys, place, trail
            while len(keys) < longest and (steps := self._written(place)):
                for step in steps:
                    yield [*keys, step.key], step.place, (trail, step.token)
                keys, trail, place = [*keys, steps[0].key], (trail, steps[0].token), steps[0].place

    def _steps(self, place: _Place) -> list[_Step]:
        at, text = place.offset, self._text
        steps = [*self._written(place), _Step(END, None, place)]
        if self._vocabulary.has_joins:
            steps.append(_Step(NO_SPACE, None, _Place(at, "join")))
        behind = reversed(text[max(0, at - MOST_MARKS) : at])
        last, stop = text[at - 1 : at], next((m for m in behind if kind(m) != "quote"), "")
        following = text[at:].lstrip()[:1]
        for mark in self._vocabulary.marks if kind(last) or kind(following) else ():
            unwritten = Token(at, at, mark)
            repeats = dropped_after(mark, stop if kind(mark) == "full stop" else last, following)
            if repeats or dropped_before(mark, following):
                steps.append(_Step(match_key(mark), unwritten, _Place(at)))
            elif dropped_before(mark, ".") and kind(stop) in ENDS:
                steps.append(_Step(match_key(mark), unwritten, _Place(at, "unwritten pause")))
        return steps

    def _written_tokens(self, place: _Place) -> list[_Step]:
        """The tokens that the text itself has at a place, the usual one first."""
        at, text = place.offset, self._text
        joined = place.after == "join" or self._may_cut(at)
        if place.after == "unwritten pause" or at >= self._end:
            return []
        if at in self._inner and not joined and text[at - 1 : at + 1].isalnum():
            return []
        tokens = first_tokens(text, at, len(text))
        start = tokens[0].start
        unbroken = text[start : start + _LONGEST_PIECE].split(maxsplit=1)[0]
        for size in range(len(unbroken), 0, -1):
            if size == len(unbroken) or self._vocabulary.has_joins or self._may_cut(start + size):
                tokens += first_tokens(text, start, start + size)
                if joined and start == at:  # a minus sign may follow whatever it was joined to
                    alone = first_tokens(unbroken, 0, size)
                    tokens += [Token(at + t.start, at + t.end, t.text) for t in alone]
        elided = self._vocabulary.joined(
            [tokens[0], *first_tokens(text, tokens[0].end, len(text))[:1]]
        )
        tokens.append(elided[0])
        return [
            _Step(self._vocabulary.key(t.text), t, _Place(t.end)) for t in dict.fromkeys(tokens)
        ]

    def _may_cut(self, at: int) -> bool:
        return at > 0 and may_touch(self._text[at - 1], self._text[at : at + 3])


def _flattened(trail: _TokenTree) -> list[Token]:
    tokens, pending = [], [trail]
    while pending:
        if isinstance(part := pending.pop(), Token):
            tokens.append(part)
        elif part:
            pending += reversed(part)
    return tokens
