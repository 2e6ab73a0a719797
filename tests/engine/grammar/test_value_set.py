import operator
from decimal import Decimal
from random import Random

from pcru_studio.engine.grammar.value_set import (
    EVERYTHING,
    INT,
    NUMBER,
    TEXT,
    ValueSet,
    between,
    only,
)
from pcru_studio.engine.grammar.values import constant, number, string

PROBES = [constant("a"), constant("b"), string("a"), string("b"), string("zz"), constant("zz")]
PROBES += [number(str(n / 4)) for n in range(-14, 15)]
NAMED = PROBES[:4] + PROBES[12:28:2]
OPERATIONS = [
    (ValueSet.union, operator.or_),
    (ValueSet.intersection, operator.and_),
    (ValueSet.without, operator.sub),
]


def random_set(random):
    """A value set, with the probes that it should hold."""
    roll = random.random()
    if roll < 0.3:
        values = random.sample(NAMED, 4)
        return only(values), set(values)
    if roll < 0.4:
        return TEXT, {probe for probe in PROBES if probe.is_string}
    if roll < 0.5:
        return EVERYTHING, set(PROBES)
    low, high = sorted(number(str(random.randint(-4, 4) / 2)).key for _ in range(2))
    low, high = random.choice([(low, high), (None, high), (low, None)])
    fractions = random.random() < 0.5
    return between(low, high, fractions=fractions), {
        probe
        for probe in PROBES[6:]
        if (low is None or low <= probe.key) and (high is None or probe.key <= high)
        if fractions or probe.key == int(probe.key)
    }


def test_operations_agree_with_plain_sets():
    random = Random(0)
    for _ in range(400):
        values, expected = random_set(random)
        for _ in range(3):
            (other, theirs), (ours, plain) = random_set(random), random.choice(OPERATIONS)
            values, expected = ours(values, other), plain(expected, theirs)
            assert set(filter(values.has, PROBES)) == expected
            assert values.is_empty == (not expected)
            if values.size is not None:
                assert {value.key for value in values.members()} == {v.key for v in expected}


def test_sizes():
    assert between(0, 10, fractions=False).without(only([number("1")])).size == 10
    assert between(0, Decimal("0.5"), fractions=True).size is None
    assert [values.size for values in (INT, NUMBER, TEXT)] == [None] * 3
