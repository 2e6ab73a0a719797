"""Where a parse stops, the conditions and the computed values that have a part in it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.compiled import Symbol
from pcru_studio.engine.expansion.data_rules import DataRule
from pcru_studio.engine.expansion.failure import why_not_for
from pcru_studio.engine.grammar.terms import Computed, Nonterminal, Terminal
from pcru_studio.engine.grammar.values import Value
from .diagnosis import Diagnosis
from .goals import Goal
from .left_corners import HOLE
from .treebanker import Treebanker


class DataMisses(NamedTuple):
    closed: dict[int, str]  # the rules that have the words, each with what keeps it out
    values: dict[str, tuple[Computed, str]]  # by an expected token: whose it is, and all its text


def data_misses(treebanker: Treebanker, row: Row, raw: bool, found: Diagnosis) -> DataMisses:
    misses = DataMisses({}, {})
    if not (treebanker.grammar.has_expressions and treebanker.is_bound(row, raw)):
        return misses
    keys, reached = found.tokenisation.keys, found.reached
    waiting = treebanker.chart([*keys[:reached], HOLE], [treebanker.goal(row, raw)]).at_hole
    begun = dict.fromkeys((state.goal, origin) for state, origin in waiting)
    # A symbol whose rules are all closed is waited for, but never begun.
    begun |= dict.fromkeys((below, reached) for state, _ in waiting for below in state.by_goal)
    for goal, origin in begun:
        values = tuple(each for each in goal.arguments if isinstance(each, Value))
        if goal.placeholder or len(values) < len(goal.arguments):
            continue
        symbol: Symbol = goal.relation, values, goal.scope
        with suppress(PcruError):
            for compiled in _data_rules(treebanker, goal):
                if reason := why_not_for(compiled, symbol):
                    if _has_words(treebanker, compiled, symbol, keys[origin:], reached - origin):
                        misses.closed.setdefault(compiled.index, reason)
                    continue
                for computed, text in _printed(compiled, symbol):
                    if fit := _expected(treebanker.vocabulary.keys(text), found):
                        misses.values.setdefault(fit, (computed, text))
    return misses


def _data_rules(treebanker: Treebanker, goal: Goal) -> list[DataRule]:
    if goal.relation.partition(" ")[0] not in treebanker.grammar.relations:
        return []
    matched = treebanker.matcher.match(treebanker.goals.repeats.relation_of(goal), goal.bound)
    return [each for each in matched if isinstance(each, DataRule)]


def _has_words(
    treebanker: Treebanker, compiled: DataRule, symbol: Symbol, keys: Sequence[str], reached: int
) -> bool:
    """Whether, with other data, a rule would take the parse past the token that stopped it."""
    if compiled.hidden:
        return False
    if not any(isinstance(item, Nonterminal) or item.fixed for item in compiled.right):
        # With no data, a lone placeholder would match any word.
        texts = (text for _, text in _printed(compiled, symbol))
        return any(treebanker.vocabulary.keys(text)[:1] == (*keys[:1],) for text in texts)
    unbound = treebanker.unbound(symbol[0])
    return any(
        rule == compiled.index and goal is unbound and not start and end > reached
        for rule, goal, start, end in treebanker.chart(keys, [unbound]).uses
    )


def _printed(compiled: DataRule, symbol: Symbol) -> Iterator[tuple[Computed, str]]:
    terminals = (item for item in compiled.right if isinstance(item, Terminal))
    shown = [v for terminal in terminals for v in terminal.variables() if isinstance(v, Computed)]
    for pool in compiled.pools(symbol[1]) if symbol[2] else ():
        for each in shown:
            if symbol[2] and (value := compiled.compute(each, symbol[2], compiled.variables(pool))):
                yield each, value.text


def _expected(own: Sequence[str], found: Diagnosis) -> str:
    """The token of a value that is expected next, if the text has all those before it."""
    keys, reached = found.tokenisation.keys, found.reached
    fitting = (
        key
        for at, key in enumerate(own[: reached + 1])
        if key in found.expected and [*own[:at]] == keys[reached - at : reached]
    )
    return next(fitting, "")
