import math

import pytest

from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.model.ngram import NgramModel
from pcru_studio.engine.model.rule_counts import RuleCounts
from tests.support.brute_force import small_grammars, written
from tests.support.grammars import grammar


def live(case):
    return [symbol for symbol in case.symbols("R0") if case.trees(symbol)][:4]


def test_viterbi_finds_the_likeliest_derivation():
    for case in small_grammars(60, free=False):
        rules = grammar(case.text)
        counts = [case.random.randint(0, 9) for _ in rules.rules]
        model = Model(rules, RuleCounts(rules, counts))
        for symbol in live(case):
            derivations = case.probabilities(symbol, counts)
            top = max(p for _, p in derivations)
            result = model.realise(written(symbol), "viterbi")
            assert result.text in {" ".join(w) for w, p in derivations if p == pytest.approx(top)}
            assert math.prod(dict(c.options)[c.rule] for c in result.choices) == pytest.approx(top)


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_ngram_finds_the_likeliest_string(order):
    for case in small_grammars(40):
        strings = sorted({words for s in live(case) for _, words in case.trees(s)}, key=len)
        ngram = NgramModel.train(case.random.choices(strings[len(strings) // 2 :], k=30), order)
        model = Model(grammar(case.text), ngram=ngram)

        def likelihood(words, ngram=ngram):
            padded = ("<s>", *words, "</s>")
            return math.prod(
                ngram.probability(padded[:i], padded[i]) for i in range(1, len(padded))
            )

        for symbol in live(case):
            options = {words for _, words in case.trees(symbol)}
            found = tuple(model.generate(written(symbol), "ngram").split())
            assert found in options
            assert likelihood(found) == pytest.approx(max(map(likelihood, options)), rel=1e-7)


def test_every_mode_stays_in_the_language():
    for case in small_grammars(40):
        model = Model(grammar(case.text))
        for symbol in live(case):
            language = {" ".join(words) for _, words in case.trees(symbol)}
            for seed, mode in enumerate(MODES):
                assert model.generate(written(symbol), mode, seed) in language
