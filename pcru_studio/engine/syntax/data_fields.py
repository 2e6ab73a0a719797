"""The fields that a grammar's rules read from its data."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pcru_studio.engine.expressions.reading import FieldRead, fields_read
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


def data_reads(grammar: Grammar) -> list[DataRead]:
    """Every use of a field by the rules, by the `say` line, and in the `input` line's braces."""
    if not grammar.has_expressions:
        return []
    lets, depths = grammar.lets, relation_depths(grammar)
    found = [DataRead(r, None) for field in grammar.say.values() for r in fields_read(field, lets)]
    for computed, depth in grammar.input.computed if grammar.input else ():
        found += (DataRead(_at(r, depth), None) for r in fields_read(computed.expression, lets))
    for field in fields_in(grammar.input.items) if grammar.input else ():
        if let := lets.get(key_of(field)):
            found += (DataRead(read, None) for read in fields_read(let.expression, lets))
    for index, rule in enumerate(grammar.rules):
        if not rule.computed:
            continue
        uses: list[tuple[Computed, int, ValueKind]] = list(_computed(rule.right, 0))
        if guard := rule.guard:
            uses += ((each, 0, "any") for each in guard.says)
            uses += [(guard.when, 0, "truth")] if guard.when else []
        for computed, inside, kind in uses:
            reads = fields_read(computed.expression, lets, kind)
            for depth in depths.get(rule.left.relation, [0]):
                found += (DataRead(_at(read, depth + inside), index) for read in reads)
    return list(dict.fromkeys(found))


def with_outer_fields(grammar: Grammar) -> Grammar:
    """The grammar, with each `let` knowing the fields that show whose record it is about."""
    direct = data_reads(replace(grammar, lets={}))
    of_items = {key_of(each.read.path[0]) for each in direct if each.read.level > 0} | {ITEM}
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


def _computed(items: Iterable[Item], depth: int) -> Iterator[tuple[Computed, int, ValueKind]]:
    for item in items:
        if isinstance(item, Repeat):
            if item.source:
                yield item.source, depth, "list"
            yield from _computed(item.right, depth + bool(item.source))
        else:
            yield from ((v, depth, "any") for v in item.variables() if isinstance(v, Computed))
