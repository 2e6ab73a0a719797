import pytest

from pcru_studio.engine.errors import NoRealisationError
from pcru_studio.engine.model.generator import Model
from tests.support.brute_force import small_grammars, written
from tests.support.grammars import grammar


@pytest.mark.parametrize("free", [False, True])
def test_counts_and_realisations(free):
    for case in small_grammars(60, free=free):
        model = Model(grammar(case.text))
        for symbol in case.symbols("R0"):
            trees, form = case.trees(symbol), model.form(written(symbol))
            if not trees:
                with pytest.raises(NoRealisationError):
                    model.expander.expand(form)
                continue
            expansion = model.expander.expand(form)
            assert expansion.count() == len(trees), (case.text, symbol)
            listed = list(expansion.realisations())
            assert sorted(listed) == sorted({" ".join(words) for _, words in trees})
            assert listed == sorted(listed, key=lambda text: len(text.split()))
