import math

import pytest

from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.model.ngram import NgramModel
from pcru_studio.engine.model.rule_counts import RuleCounts
from tests.support.brute_force import small_grammars, written
from tests.support.grammars import grammar


def live(random):
    return [symbol for symbol in random.symbols("R0") if random.trees(symbol)][:4]


def test_viterbi_finds_the_likeliest_derivation():
    for random in small_grammars(60, free=False):
        rules = grammar(random.text)
        counts = [random.random.randint(0, 9) for _ in rules.rules]
        model = Model(rules, RuleCounts(rules, counts))
        for symbol in live(random):
            derivations = random.probabilities(symbol, counts)
            top = max(p for _, p in derivations)
            result = model.realise(written(symbol), "viterbi")
            assert result.text in {" ".join(w) for w, p in derivations if p == pytest.approx(top)}
            assert math.prod(dict(c.options)[c.rule] for c in result.choices) == pytest.approx(top)


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_ngram_finds_the_likeliest_string(order):
    for random in small_grammars(40):
        strings = sorted({words for s in live(random) for _, words in random.trees(s)}, key=len)
        ngram = NgramModel.train(random.random.choices(strings[len(strings) // 2 :], k=30), order)
        model = Model(grammar(random.text), ngram=ngram)

        def likelihood(words, ngram=ngram):
            padded = ("<s>", *words, "</s>")
            return math.prod(
                ngram.probability(padded[:i], padded[i]) for i in range(1, len(padded))
            )

        for symbol in live(random):
            options = {words for _, words in random.trees(symbol)}
            found = tuple(model.generate(written(symbol), "ngram").split())
            assert found in options
            assert likelihood(found) == pytest.approx(max(map(likelihood, options)), rel=1e-7)


def test_every_mode_stays_in_the_language():
    for random in small_grammars(40):
        model = Model(grammar(random.text))
        for symbol in live(random):
            language = {" ".join(words) for _, words in random.trees(symbol)}
            for seed, mode in enumerate(MODES):
                assert model.generate(written(symbol), mode, seed) in language
