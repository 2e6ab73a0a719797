import random
from itertools import product

import numpy as np
import pytest

from pcru_studio.evaluation.baselines.alignment import NULL, align, hmm_posteriors, symmetrise
from pcru_studio.evaluation.baselines.lexicon import Pair


@pytest.mark.parametrize("seed", range(5))
def test_the_hmm_agrees_with_a_sum_over_every_path(seed):
    chance = np.random.default_rng(seed)
    sources, targets = 3, 4
    emissions = chance.random((1, targets, sources + 1))
    jumps = chance.random((sources + 1, sources))
    posteriors, expected = np.zeros((targets, sources + 1)), np.zeros_like(jumps)
    for path in product(range(sources + 1), repeat=targets):
        weight, place, steps = 1.0, 0, []
        for target, source in enumerate(path):
            weight *= emissions[0, target, source]
            if source == sources:
                weight *= NULL
            else:
                weight *= (1 - NULL) * jumps[place, source] / jumps[place].sum()
                steps.append((place, source))
                place = source + 1
        posteriors[range(targets), path] += weight
        for step in steps:
            expected[step] += weight
    total = posteriors[0].sum()
    found = hmm_posteriors(
        emissions, np.ones((1, sources), bool), np.ones((1, targets), bool), jumps
    )
    assert found[0][0] == pytest.approx(posteriors / total)
    assert found[1] == pytest.approx(expected / total)


def test_grow_diag_final_by_hand():
    both = {(0, 0), (2, 2)}
    # (1, 1) is a neighbour, (4, 4) links what nothing else does, and (0, 2) adds nothing new.
    links = symmetrise(both | {(1, 1), (0, 2)}, both | {(4, 4)})
    assert links == [(0, 0), (1, 1), (2, 2), (4, 4)]


def test_a_planted_dictionary_is_found_in_any_order():
    chance = random.Random(0)
    pairs = []
    for _ in range(300):
        symbols = chance.sample("abcdefghij", 3)
        words = [symbol.upper() for symbol in chance.sample(symbols, 3)]
        pairs.append(Pair(tuple(symbols), tuple(words), {}))
    for pair, links in zip(pairs, align(pairs), strict=True):
        assert links == [(i, pair.words.index(s.upper())) for i, s in enumerate(pair.symbols)]
