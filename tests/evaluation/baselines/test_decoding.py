"""With a beam that prunes nothing, each search finds what trying everything finds."""

import random
from itertools import permutations, product

import numpy as np
import pytest

from pcru_studio.engine.model.ngram import NgramModel
from pcru_studio.evaluation.baselines import mert, phrases
from pcru_studio.evaluation.baselines.chart import ChartDecoder
from pcru_studio.evaluation.baselines.meaning import Fact, Meaning
from pcru_studio.evaluation.baselines.rules import TranslationRule
from pcru_studio.evaluation.baselines.scoring import DerivationFeatures, LanguageModel

WORDS = "uvwxyz"
seeded = pytest.mark.parametrize("seed", range(15))


def setting(chance):
    texts = [chance.choices(WORDS, k=chance.randint(1, 6)) for _ in range(60)]
    weights = DerivationFeatures(*(chance.uniform(0.1, 1) for _ in range(7)))
    return LanguageModel(NgramModel.train(texts, 3)), weights


def rule(chance, gaps=()):
    target = [*gaps, *chance.choices(WORDS, k=chance.randint(0, 2))]
    chance.shuffle(target)
    return TranslationRule(tuple(target), *(-3 * chance.random() for _ in range(4)))


def score(weights, model, rules, words):
    features = [*map(sum, list(zip(*rules, strict=True))[1:]), len(words), model.text(words)]
    return sum(weight * feature for weight, feature in zip(weights[:6], features, strict=True))


@seeded
def test_the_beam_decoder(seed):
    chance = random.Random(seed)
    model, weights = setting(chance)
    symbols = tuple("abcd")
    spans = [(at, at + 1) for at in range(4)] + [(0, 2), (1, 3), (1, 4)]
    table = {symbols[a:b]: [rule(chance), rule(chance)] for a, b in spans}
    scores = []
    for size in range(1, 5):
        for order in permutations(spans, size):
            if sorted(at for a, b in order for at in range(a, b)) != [0, 1, 2, 3]:
                continue
            ends = [0, *(b for _, b in order)]
            jumps = sum(abs(a - end) for (a, _), end in zip(order, ends, strict=False))
            for rules in product(*(table[symbols[a:b]] for a, b in order)):
                words = tuple(word for each in rules for word in each.target)
                scores.append(score(weights, model, rules, words) - weights.distortion * jumps)
    assert phrases.decode(symbols, table, model, weights, 10_000)[1] == pytest.approx(max(scores))


@seeded
def test_the_chart_decoder(seed):
    chance = random.Random(seed)
    model, weights = setting(chance)
    a, b, c = (Fact(name, "1", 0) for name in "abc")
    meaning = Meaning(("top(", a, "in(", b, c, ")", ")"))
    symbols = ["top(", "a", "in(", "b", "c", ")", ")"]
    sources = {
        "top": ["top( [a] [in] )", "top( a [in] )", "top( [a] in( b [c] ) )"],
        "in": ["in( [b] [c] )", "in( b c )"],
        **{name: [name] for name in "abc"},
    }
    table = {}
    for source in (tuple(each.split()) for own in sources.values() for each in own):
        gaps = [at for at, symbol in enumerate(source) if symbol[0] == "["]
        table[source] = [rule(chance, gaps), rule(chance, gaps)]

    def derivations(label):
        for source in (tuple(each.split()) for each in sources[label]):
            for own in table[source]:
                parts = [
                    [((), (part,))] if isinstance(part, str) else derivations(source[part][1:-1])
                    for part in own.target
                ]
                for below in product(*parts):
                    yield sum((r for r, _ in below), (own,)), sum((w for _, w in below), ())

    best = max(score(weights, model, *each) for each in derivations("top"))
    decoder = ChartDecoder(table, model)
    found = decoder.decode(meaning, symbols, weights, 10_000)[0]
    assert found.score == pytest.approx(best)
    assert np.dot(decoder.features(found), weights) == pytest.approx(best)


@seeded
def test_the_line_search_is_no_worse_than_any_step_of_a_grid(seed):
    chance = np.random.default_rng(seed)
    lists = [
        mert.Candidates(
            chance.normal(size=(6, 3)),
            np.hstack([chance.integers(1, 8, (6, 4)), np.full((6, 5), 8)]).astype(float),
        )
        for _ in range(5)
    ]
    weights, direction = chance.normal(size=(2, 3))

    def bleu_at(step):
        moved = weights + step * direction
        return mert.bleu_of(
            sum(each.statistics[(each.features @ moved).argmax()] for each in lists)
        )

    step, best = mert.line_search(lists, weights, direction)
    assert bleu_at(step) == pytest.approx(best)
    assert best >= max(map(bleu_at, np.linspace(-20, 20, 401))) - 1e-12
