"""The units that a grammar's rules write their fields in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from pcru_studio.engine.grammar import expression as ex
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.input_line import Each, Field, InputPart, Template
from pcru_studio.engine.grammar.terms import (
    NO_SPACE,
    Computed,
    Item,
    Nonterminal,
    Repeat,
    Terminal,
    Variable,
    flattened,
    nonterminals,
)
from pcru_studio.engine.grammar.values import Value
from pcru_studio.engine.graph import reachable
from pcru_studio.engine.records.fields import key_of
from .unit_names import CURRENCIES, unit_named

_SAME_AMOUNT = ("number", "fixed", "round", "abs", "words", "compact")
_MULTIPLES = ("k", "m", "bn", "thousand", "million", "billion")
_RANGE_WORDS = ("to", "-", "–")
_UNREAD = regex.compile(rf"</?\w+>|[*_{NO_SPACE}]")  # emphasis may part a number from its unit
_TOKEN = regex.compile(r"°[CF]\b|\w+(?:/\w+)?|\S")


class WrittenUnit(NamedTuple):
    name: str = ""
    is_fraction: bool = False  # the data has 0.12 for 12%
    is_stated: bool = False  # by a function or a currency's sign, and not by the next word


Holder = str | tuple[str, int]
"""A field's key, or a relation and the position of one of its arguments."""

Units = Mapping[Holder, WrittenUnit]
_Piece = str | Variable | Nonterminal | Repeat


@lru_cache(maxsize=1)
def grammar_units(grammar: Grammar) -> Units:
    """The unit of each field and argument, where all the rules that write it agree."""
    written: defaultdict[Holder, set[WrittenUnit]] = defaultdict(set)
    passed: defaultdict[Holder, set[Holder]] = defaultdict(set)
    for template in _templates(grammar.input.items if grammar.input else ()):
        for at, source in enumerate(template.arguments):
            if isinstance(source, Field) and key_of(source) not in grammar.lets:
                passed[key_of(source)].add((template.relation, at))
            elif isinstance(source, Computed):
                for holder in _holders(source.expression, None, grammar):
                    passed[holder].add((template.relation, at))
    for rule in grammar.rules:
        for call in nonterminals(rule.right):
            for at, argument in enumerate(call.arguments):
                if isinstance(argument, Variable):
                    for holder in _holders(_expression(argument), rule.left, grammar):
                        passed[holder].add((call.relation, at))
        inner = (each.right for each in flattened(rule.right) if isinstance(each, Repeat))
        for items in rule.right, *inner:
            for amount, unit in _amounts(list(_pieces(items)), grammar):
                for holder in _holders(amount, rule.left, grammar):
                    written[holder].add(unit)
    units = {}
    for holder in {*written, *passed}:
        below = reachable([holder], lambda each: passed.get(each, ()))
        found = {unit for each in below for unit in written.get(each, ())}
        found = {unit for unit in found if unit.is_stated} or found
        if len(found) == 1 and (unit := found.pop()).name:
            units[holder] = unit
    return units


def _templates(parts: Iterable[InputPart]) -> Iterator[Template]:
    for part in parts:
        if isinstance(part, Template):
            yield part
        elif isinstance(part, Each):
            yield from _templates(part.items)


def _expression(variable: Variable) -> ex.Expression:
    return variable.expression if isinstance(variable, Computed) else ex.VariableName(variable.name)


def _holders(amount: ex.Expression, left: Nonterminal | None, grammar: Grammar) -> list[Holder]:
    """What holds an amount. Nothing does once it is computed with, which may change its unit."""
    match amount:
        case ex.VariableName(name) if left:
            own = (at for at, each in enumerate(left.arguments) if isinstance(each, Variable))
            return [(left.relation, at) for at in own if str(left.arguments[at]) == name]
        case ex.FunctionCall(parts, name) if name in _SAME_AMOUNT:
            return _holders(parts[0], left, grammar)
        case ex.Bracketed(parts) | ex.Negative(parts):
            return _holders(parts[0], left, grammar)
        case ex.Member(ex.Index(), name):
            return _holders(name, left, grammar)
    path = ex.field_path(amount)
    keys = [key for name in path if (key := key_of(name)) not in (ex.OUTER, *ex.NEIGHBOURS)]
    return ["_".join(keys)] if keys and keys[0] not in grammar.lets else []


def _pieces(items: Iterable[Item]) -> Iterator[_Piece]:
    for item in items:
        if not isinstance(item, Terminal):
            yield item
            continue
        for part in item.parts:
            if isinstance(part, str):
                yield from _TOKEN.findall(_UNREAD.sub(" ", part))
            else:
                yield part.content


def _amounts(
    pieces: Sequence[_Piece], grammar: Grammar
) -> Iterator[tuple[ex.Expression, WrittenUnit]]:
    """What each placeholder writes, and in which unit."""
    for at, piece in enumerate(pieces):
        if not isinstance(piece, Variable):
            continue
        amount, before, after = _expression(piece), pieces[at - 1] if at else "", pieces[at + 1 :]
        multiple = f" {after[0]}" if after and after[0] in _MULTIPLES else ""
        match amount:
            case ex.FunctionCall((inner, *_), "percent"):
                yield inner, WrittenUnit("%", is_fraction=True, is_stated=True)
            case ex.FunctionCall((inner, ex.Constant(Value() as code), *_), "money"):
                sign = CURRENCIES.get(code.text.upper(), code.text)
                yield inner, WrittenUnit(sign + multiple, is_stated=True)
            case ex.FunctionCall((inner, ex.Constant(Value() as unit), *_), "unit"):
                name = unit_named(unit.text) or unit.text.replace("-", " ")
                yield inner, WrittenUnit(name, is_stated=True)
            case _ if before in CURRENCIES.values():
                yield amount, WrittenUnit(f"{before}{multiple}", is_stated=True)
            case _:
                yield amount, WrittenUnit(_leading_unit(after, grammar))


def _leading_unit(pieces: Sequence[_Piece], grammar: Grammar | None) -> str:
    """The unit that the pieces start with. With no grammar, it is not sought in other rules."""
    match pieces:
        case [str(word), Variable(), *rest] if word in _RANGE_WORDS:
            return _leading_unit(rest, grammar)
        case ["per", "cent", *_]:
            return "%"
        case [str(word), "per", str(other), *_] if unit_named(word):
            return f"{unit_named(word)} per {other}"
        case [str(word), *_]:
            return unit_named(word)
        case [Nonterminal(relation), *_] if grammar:
            rules = grammar.rules_of(relation)
            found = {_leading_unit(list(_pieces(rule.right)), None) for rule in rules}
            return found.pop() if len(found) == 1 else ""
    return ""
