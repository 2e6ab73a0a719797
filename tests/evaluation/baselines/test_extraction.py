import math
import random
from itertools import combinations, product

import pytest

from pcru_studio.evaluation.baselines import phrases, synchronous
from pcru_studio.evaluation.baselines.lexicon import Pair
from pcru_studio.evaluation.baselines.meaning import Fact, Meaning
from pcru_studio.evaluation.baselines.rules import estimate, weigh


def aligned(symbols, words, links, copies=None):
    return weigh([Pair(tuple(symbols), tuple(words), copies or {})], [links])[0]


@pytest.mark.parametrize("seed", range(30))
def test_phrases_are_the_spans_that_no_link_leaves(seed):
    chance = random.Random(seed)
    symbols, words = "abcde", "UVWXYZ"
    links = sorted(chance.sample(list(product(range(5), range(6))), chance.randint(1, 6)))
    wanted = []
    for (a, b), (c, d) in product(combinations(range(6), 2), combinations(range(7), 2)):
        inside = [(a <= i < b, c <= j < d) for i, j in links]
        if (True, True) in inside and all(x == y for x, y in inside) and max(b - a, d - c) <= 4:
            wanted.append((tuple(symbols[a:b]), tuple(words[c:d])))
    found = phrases.extract(aligned(symbols, words, links), longest=4)
    assert sorted(each[:2] for each in found) == sorted(wanted)


def test_the_four_features_by_hand():
    pairs = [Pair((s,), (w,), {}) for s, w in ("aX", "aX", "aY", "bX", "bX", "bX")]
    table = estimate(i for each in weigh(pairs, [[(0, 0)]] * 6) for i in phrases.extract(each))
    target, *features = table["a",][0]
    assert target == ("X",)
    assert list(map(math.exp, features)) == pytest.approx([2 / 5, 2 / 3, 2 / 5, 2 / 3], abs=1e-3)


WIND = Meaning(
    ("wind(", Fact("way", "S", 0), "speed(", Fact("low", "8", 0), Fact("trend", "up", 0), ")", ")")
)
SYMBOLS = ("way=s", "<low>", "trend=up")


def rules(words, links, joined):
    example = aligned(SYMBOLS, words, links, {words.index("<low>"): 1})
    return {(" ".join(i.source), i.target) for i in synchronous.extract(WIND, example, joined)}


def test_minimal_rules_by_hand():
    words = ["rising", "to", "<low>", "from", "south"]
    assert rules(words, [(0, 4), (1, 2), (2, 0)], joined=1) == {
        ("wind( [way] [speed] )", (2, "from", 1)),
        ("way=s", ("south",)),
        ("speed( [low] [trend] )", (2, "to", 1)),
        ("<low>", (0,)),
        ("trend=up", ("rising",)),
    }


def test_composed_rules_fill_the_gaps():
    case = ["rising", "to", "<low>", "from", "south"], [(0, 4), (1, 2), (2, 0)]
    assert rules(*case, joined=2) - rules(*case, joined=1) == {
        ("wind( way=s [speed] )", (2, "from", "south")),
        ("wind( [way] speed( [low] [trend] ) )", (4, "to", 3, "from", 1)),
        ("speed( <low> [trend] )", (2, "to", 1)),
        ("speed( [low] trend=up )", ("rising", "to", 1)),
    }


def test_a_constituent_that_other_words_interrupt_is_no_gap():
    found = rules(["rising", "south", "<low>"], [(0, 1), (1, 2), (2, 0)], joined=1)
    assert ("wind( [way] speed( [low] [trend] ) )", (4, 1, 3)) in found
    assert not any(source.startswith("speed(") for source, _ in found)
