"""The fields that a grammar's rules read from its data."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pcru_studio.engine.expressions.reading import FieldRead, Lets, fields_read
from pcru_studio.engine.expressions.registry import ValueKind
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import ITEM
from pcru_studio.engine.grammar.input_line import Each, InputPart, Template, fields_in
from pcru_studio.engine.grammar.terms import Computed, Item, Nonterminal, Repeat
from pcru_studio.engine.graph import reachable
from pcru_studio.engine.records.fields import key_of

_DEEPEST = 4  # lists within lists that are told apart


class DataRead(NamedTuple):
    """A field's use. Its level is 0 for a record of the input, and above 0 for an item."""

    read: FieldRead
    rule: int | None  # None in a directive


_Use = tuple[Computed, ValueKind, int]  # with how many lists lie around it


def data_reads(grammar: Grammar) -> list[DataRead]:
    """Every use of a field by the rules, by the `say` line, and in the `input` line's braces."""
    found = [DataRead(read, None) for read in _directive_reads(grammar, grammar.lets)]
    for rule, uses in _rule_uses(grammar):
        found += (DataRead(read, rule) for use in uses for read in _reads(use, grammar.lets))
    return list(dict.fromkeys(found))


class DistinctReads:
    """As `data_reads` without their rules, so that an expression that recurs is read once."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        uses = (use for _, uses in _rule_uses(grammar) for use in uses)
        distinct = {(use[0].name, use[1], use[2]): use for use in uses}
        self._by_use = [(use, _reads(use, {})) for use in distinct.values()]

    def through(self, lets: Lets) -> list[FieldRead]:
        found = list(_directive_reads(self._grammar, lets))
        for use, direct in self._by_use:
            found += _reads(use, lets) if lets and _names_let(direct, lets) else direct
        return list(dict.fromkeys(found))


def with_outer_fields(grammar: Grammar, used: DistinctReads) -> Grammar:
    """The grammar, with each `let` knowing the fields that show whose record it is about."""
    of_items = {key_of(read.path[0]) for read in used.through({}) if read.level > 0} | {ITEM}
    lets = {}
    for key, let in grammar.lets.items():
        reads = [read for read in fields_read(let.expression, grammar.lets) if read.level <= 0]
        fields = {name for read in reads for name in (read.key, key_of(read.path[0]))}
        is_for_items = fields & of_items or any(read.level or read.offset for read in reads)
        lets[key] = let if is_for_items else replace(let, outer_fields=frozenset(fields))
    return replace(grammar, lets=lets)


def relation_depths(grammar: Grammar) -> dict[str, list[int]]:
    """For each relation that an input can reach, how many lists may lie around it."""

    def below(place: tuple[str, int]) -> Iterator[tuple[str, int]]:
        for rule in grammar.rules_of(place[0]):
            yield from _calls(rule.right, place[1])

    tops = _templates(grammar.input.items, 0) if grammar.input else _calls(grammar.start, 0)
    depths = defaultdict(list)
    for relation, depth in reachable(tops, below):
        depths[relation].append(depth)
    return dict(depths)


def _directive_reads(grammar: Grammar, lets: Lets) -> Iterator[FieldRead]:
    for said in grammar.say.values():
        yield from fields_read(said, lets)
    for computed, depth in grammar.input.computed if grammar.input else ():
        yield from (_at(read, depth) for read in fields_read(computed.expression, lets))
    for field in fields_in(grammar.input.items) if grammar.input else ():
        if let := lets.get(key_of(field)):
            yield from fields_read(let.expression, lets)


def _rule_uses(grammar: Grammar) -> Iterator[tuple[int, list[_Use]]]:
    """The expressions of each rule that has some."""
    if not grammar.has_expressions:
        return
    depths = relation_depths(grammar)
    for index, rule in enumerate(grammar.rules):
        if rule.is_plain:
            continue
        uses = _computed(rule.right, 0)
        if guard := rule.guard:
            uses += [(each, "any", 0) for each in guard.says]
            uses += [(guard.when, "truth", 0)] if guard.when else []
        if (around := depths.get(rule.left.relation, [0])) != [0]:
            uses = [(each, kind, inside + depth) for each, kind, inside in uses for depth in around]
        yield index, uses


def _reads(use: _Use, lets: Lets) -> list[FieldRead]:
    computed, kind, depth = use
    reads = fields_read(computed.expression, lets, kind)
    return [_at(read, depth) for read in reads] if depth else reads


def _names_let(reads: Iterable[FieldRead], lets: Lets) -> bool:
    return not lets.keys().isdisjoint([key_of(name) for read in reads for name in read.path])


def _at(read: FieldRead, depth: int) -> FieldRead:
    return read._replace(level=read.level + depth)


def _templates(parts: Iterable[InputPart], depth: int) -> Iterator[tuple[str, int]]:
    for part in parts:
        if isinstance(part, Template):
            yield part.relation, depth
        elif isinstance(part, Each):
            yield from _templates(part.items, depth + 1)


def _calls(items: Iterable[Item], depth: int) -> Iterator[tuple[str, int]]:
    for item in items:
        if isinstance(item, Nonterminal):
            yield item.relation, min(depth, _DEEPEST)
        elif isinstance(item, Repeat):
            yield from _calls(item.right, depth + bool(item.source))


def _computed(items: Iterable[Item], depth: int) -> list[_Use]:
    uses: list[_Use] = []
    for item in items:
        if isinstance(item, Repeat):
            uses += [(item.source, "list", depth)] if item.source else []
            uses += _computed(item.right, depth + bool(item.source))
        elif isinstance(item, Nonterminal):
            for argument in item.arguments:
                if isinstance(argument, Computed):
                    uses.append((argument, "any", depth))
        else:
            for part in item.parts:
                if not isinstance(part, str) and isinstance(part.content, Computed):
                    uses.append((part.content, "any", depth))
    return uses
