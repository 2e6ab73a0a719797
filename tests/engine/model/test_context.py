import itertools
import math
from collections import Counter
from random import Random

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import logsumexp

import pcru_studio
from pcru_studio import Row
from pcru_studio.engine.model.context import optimiser
from tests.support.grammars import grammar

# Nothing in these rules ties a wording to the data.
RULES = """
input json -> Step(time)
Step(Int) -> Verb by When(Int)
Verb -> arrive | leave
When(Int) -> midday | evening
"""


def steps(*times, who="a"):
    return "[" + ", ".join(f'{{"time": {time}, "who": "{who}"}}' for time in times) + "]"


def top_features(model, relation):
    found = model.context.top_features(model.grammar)
    return [found[rule] for rule in model.grammar.relations[relation]]


def rows():
    """The time decides the time phrase, and the next record's time decides the verb."""
    found = []
    for times in list(itertools.product((1200, 1800), repeat=2)) * 15:
        verbs = ("leave" if times[1] == 1800 else "arrive", "arrive")
        names = ("midday" if time == 1200 else "evening" for time in times)
        text = " ".join(f"{verb} by {name}" for verb, name in zip(verbs, names, strict=True))
        found.append(Row(text, steps(*times)))
    return found


@pytest.fixture(scope="module")
def model():
    return pcru_studio.train(grammar(RULES), rows(), decision_maker="context")


@pytest.mark.parametrize("mode", ["greedy", "viterbi", "consensus"])
def test_it_learns_from_arguments_and_neighbours_what_the_counts_cannot(model, mode):
    paper = pcru_studio.train(grammar(RULES), rows())
    assert [model.generate(row, mode) for row in rows()[:4]] == [row.text for row in rows()[:4]]
    assert len({paper.generate(row) for row in rows()[:4]}) == 1


def test_roulette_follows_its_probabilities(model):
    choice = model.realise(steps(1200)).choices[-1]
    drawn = Counter(model.generate(steps(1200), "roulette", seed)[-6:] for seed in range(600))
    assert 0.7 < choice.options[0].probability < 1
    assert drawn["midday"] / 600 == pytest.approx(choice.options[0].probability, abs=0.04)


def test_a_reason_names_the_field_behind_an_argument(model):
    when = model.realise(steps(1200, 1800)).choices[2]
    assert (when.symbol, when.reasons[0].feature) == ("When(1200)", "time = 1200")
    midday, evening = top_features(model, "When")
    assert (midday[0].feature, evening[0].feature) == ("time = 1200", "time = 1800")


def test_noise_earns_no_weight():
    random = Random(0)
    texts = ["arrive by midday", "leave by midday"]
    noise = [Row(texts[n % 2], steps(1200, who=random.choice("abcdefgh"))) for n in range(40)]
    model = pcru_studio.train(grammar(RULES), noise, decision_maker="context")
    assert not any(top_features(model, "Verb"))


def test_viterbi_is_exact_although_choices_depend_on_earlier_ones():
    rules = grammar("S -> A B A\nA -> a | b | B c\nB -> d | e")
    language = list(pcru_studio.expand(rules).realisations())
    for seed in range(8):
        random = Random(seed)
        texts = random.choices(language, [random.random() ** 6 for _ in language], k=300)
        model = pcru_studio.train(rules, map(Row, texts), decision_maker="context")

        def every(forced, model=model):
            """Each derivation, by forcing one choice after another."""
            result = model.realise("", forced=forced)
            if len(forced) == len(result.choices):
                yield result
                return
            for option in result.choices[len(forced)].options:
                yield from every(
                    forced | {result.place(len(forced)): rules.rules[option.rule].text}
                )

        odds = {r.text: math.prod(dict(c.options)[c.rule] for c in r.choices) for r in every({})}
        assert len(odds) == len(language)
        assert sum(odds.values()) == pytest.approx(1)
        assert odds[model.generate("", "viterbi")] == pytest.approx(max(odds.values()))


def test_it_is_stored_whole_and_always_as_the_same_bytes(model, tmp_path):
    again = pcru_studio.train(grammar(RULES), rows(), decision_maker="context")
    paths = [tmp_path / "one.pcrumodel", tmp_path / "two.pcrumodel"]
    pcru_studio.save_model(model, paths[0])
    pcru_studio.save_model(again, paths[1])
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert pcru_studio.load_model(paths[0]).realise(steps(1800, 5)) == model.realise(steps(1800, 5))


@pytest.mark.parametrize("settings", [{"raw": True}, {"estimator": "em"}])
def test_it_trains_on_raw_text_and_after_em(settings):
    rules = grammar(RULES + "start Step(Int) Step(Int2)")
    model = pcru_studio.train(rules, rows(), decision_maker="context", **settings)
    assert model.generate(steps(1200, 1200)).count(" by ") == 2


def test_a_corpus_that_shows_no_choice_leaves_the_counts_to_decide():
    model = pcru_studio.train(grammar("S -> a | b"), [Row("c")], decision_maker="context")
    assert model.generate("") == "a"


@pytest.mark.parametrize("seed", range(3))
def test_the_optimiser_reaches_scipys_minimum(seed, monkeypatch):
    monkeypatch.setattr(optimiser, "_SETTLED", 1e-10)
    random = np.random.default_rng(seed)
    features = (random.random((60, 4)) < 0.4).astype(float)
    odds = np.exp(features @ (random.normal(size=(4, 3)) * [[2], [1], [0], [0]]))
    counts = np.array([random.multinomial(3, row / row.sum()) for row in odds], dtype=float)
    centred = features - features.mean(axis=0)

    def loss(flat):
        own, shared = flat[:3], flat[3:].reshape(4, 3)
        scores = centred @ shared + own
        ridge = optimiser.OWN_RIDGE * own @ own + optimiser.RIDGE * (shared**2).sum()
        lasso = optimiser.LASSO * np.sqrt((shared**2).sum(axis=1) + 1e-12).sum()
        fit = (counts * (logsumexp(scores, axis=1, keepdims=True) - scores)).sum()
        return fit + ridge / 2 + lasso

    problem = optimiser.Problem(
        sparse.csr_array(features),
        np.arange(60)[None],
        np.full(60, 3),
        np.tile(np.arange(3), 60),
        counts.ravel(),
        np.arange(3),
    )
    own, shared = optimiser.optimise(problem, lambda: None)
    ours = loss(np.concatenate([own + features.mean(axis=0) @ shared, shared.ravel()]))
    assert ours == pytest.approx(minimize(loss, np.full(15, 0.1)).fun, abs=0.01)


def test_a_reason_spells_a_field_as_the_input_line_does():
    rules = grammar(RULES.replace("Step(time)", "Step(Time)"))
    model = pcru_studio.train(rules, rows(), decision_maker="context")
    assert top_features(model, "When")[0][0].feature == "Time = 1200"
    assert any("next.Time" in each.feature for own in top_features(model, "Verb") for each in own)
