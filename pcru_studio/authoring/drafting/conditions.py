"""Conditions on a record, as a draft learns them and as its rules write them."""

from collections.abc import Iterable, Mapping
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

import regex

from .data_fields import DataField

SIGNS = {"<": lt, "<=": le, "=": eq, "!=": ne, ">=": ge, ">": gt}

_COMPARISON = regex.compile(r"(\S+) ([<>!]?=?) (-?[\d.]+)")


class Condition(NamedTuple):
    """That a field has one of some values, or has any but those, or else that a test holds."""

    field: str
    values: frozenset[str] = frozenset()
    negated: bool = False
    test: str = ""  # as a rule writes it
    if_given: bool = False  # it also holds where the field is missing

    @classmethod
    def among(cls, field: str, values: Iterable[str]) -> "Condition":
        return cls(field, frozenset(values))

    @classmethod
    def present(cls, field: str, but: Iterable[str] = ()) -> "Condition":
        return cls(field, frozenset(but), negated=True)

    def text(self, fields: Mapping[str, DataField]) -> str:
        if self.test:
            return self.test
        if self.if_given:
            return f"not ({Condition.among(self.field, self.values).text(fields)})"
        field = fields[self.field]
        if not self.values and self.negated:
            return f"has({field.syntax})"
        constants = [field.constant(key) for key in field.values if key in self.values]
        signs = ("!=", "not in") if self.negated else ("=", "in")
        if len(constants) == 1:
            return f"{field.syntax} {signs[0]} {constants[0]}"
        if field.is_list:  # `in` would ask for one item
            each = [f"{field.syntax} {signs[0]} {constant}" for constant in constants]
            return " and ".join(each) if self.negated else f"({' or '.join(each)})"
        return f"{field.syntax} {signs[1]} [{', '.join(constants)}]"


def merged(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """With one condition on the values of each field, and in a fixed order."""
    tests, by_field = set(), dict[str, Condition]()
    for each in conditions:
        if each.test:
            tests.add(each)
        elif (other := by_field.get(each.field)) is None:
            by_field[each.field] = each
        elif each.negated and other.negated:
            if_given = each.if_given and other.if_given
            by_field[each.field] = each._replace(
                values=each.values | other.values, if_given=if_given
            )
        else:
            allowed, second = (other, each) if each.negated else (each, other)
            kept = allowed.values - second.values if second.negated else each.values & other.values
            by_field[each.field] = Condition.among(each.field, kept)
    every = [*by_field.values(), *_needed(sorted(tests, key=lambda each: each.test))]
    return tuple(sorted(every, key=lambda each: (each.field, each.test)))


def comparison_in(condition: Condition) -> tuple[str, str, float] | None:
    """The two sides and the sign of a test such as `count(x) > 1`."""
    found = _COMPARISON.fullmatch(condition.test)
    return (found[1], found[2], float(found[3])) if found else None


def _needed(tests: list[Condition]) -> list[Condition]:
    """Without the comparisons that others imply, as `x > 1` does `x != 0`."""
    parsed = {each: found for each in tests if (found := comparison_in(each))}
    points = {number + step for *_, number in parsed.values() for step in (-1e-6, 0, 1e-6)}
    for each, (left, sign, number) in list(parsed.items()):
        others = [own[1:] for other, own in parsed.items() if other != each and own[0] == left]
        allowed = (x for x in points if all(SIGNS[s](x, n) for s, n in others))
        if others and all(SIGNS[sign](x, number) for x in allowed):
            del parsed[each]
            tests.remove(each)
    return tests
