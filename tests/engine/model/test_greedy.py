"""Greedy without a forest gives what greedy over the forest gives, errors too."""

import json
from random import Random

import pytest

from pcru_studio import Model, PcruError, load_corpus, load_grammar, train
from pcru_studio.engine.bundled import folder
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.loading import load_text
from pcru_studio.engine.model.context.weights import ContextWeights, outcome
from pcru_studio.engine.model.rule_counts import RuleCounts
from tests.support.brute_force import HEADER, RandomGrammar, written
from tests.support.data_brute_force import RandomDataGrammar
from tests.support.data_grammars import BRIEF, ELECTION, briefs, elections
from tests.support.football import match
from tests.support.grammars import grammar


@pytest.fixture
def forests(monkeypatch):
    """The forms that were expanded whole."""
    seen, expand = [], Expander.expand
    monkeypatch.setattr(Expander, "expand", lambda *both: seen.append(both[1]) or expand(*both))
    return seen


def result(work, data):
    try:
        found = work(data)
    except PcruError as error:
        return type(error), str(error)
    return getattr(found, "text", found)


def texts_without_forest(model, inputs, forests):
    count = 0
    for data in inputs:
        forests.clear()
        found = result(model.generate, data)
        count += not forests and isinstance(found, str)
        assert found == result(model.realise, data), (model.grammar.sources, data)
    return count


def random_model(rules, chance, with_context):
    counts = RuleCounts(rules, [chance.randint(0, 2) for _ in rules.rules])
    features = [f"it {how} {rule.text}" for how in ("follows", "stands in") for rule in rules.rules]
    features += ["argument 1 = p", "a = 1", "b is given"]
    weights = {
        outcome(rule): {name: chance.randint(-2, 2) for name in chance.sample(features, 6)}
        for rule in rules.rules
        if chance.random() < 0.7
    }
    return Model(rules, counts, context=ContextWeights({}, weights) if with_context else None)


def with_marks(line, chance):
    if " -> " not in line or line.startswith("input"):
        return line
    if "otherwise" not in line and chance.random() < 0.15:
        line = line.replace(" -> ", " otherwise -> ", 1)
    return line + chance.choice([""] * 9 + [" [prefer]", " [instead]", " [never]"])


@pytest.mark.parametrize("with_context", [False, True])
@pytest.mark.parametrize("options", [{"free": False}, {"free": False, "recursive": True}, {}])
def test_random_typed_grammars(forests, options, with_context):
    count = 0
    for seed in range(120):
        case = RandomGrammar(seed, **options)
        lines = case.text.removeprefix(HEADER).splitlines()
        lines = [with_marks(line, case.random) if seed % 2 else line for line in lines]
        if rules := load_text(HEADER + "\n".join(lines)).grammar:
            model = random_model(rules, case.random, with_context)
            count += texts_without_forest(model, map(written, case.symbols("R0")[:10]), forests)
    assert count > 30


@pytest.mark.parametrize("with_context", [False, True])
def test_random_grammars_that_read_good_and_bad_cells(forests, with_context):
    count = 0
    for seed in range(200):
        case = RandomDataGrammar(seed)
        case.say = []
        lines = [with_marks(line, case.random) for line in case.text.splitlines()]
        if rules := load_text("\n".join(lines)).grammar:
            records = [case.record(), case.record(), {**case.record(), "b": "n/a"}]
            model = random_model(rules, case.random, with_context)
            count += texts_without_forest(model, map(json.dumps, records), forests)
    assert count > 50


@pytest.mark.parametrize("decision_maker", ["paper", "context"])
def test_the_examples_need_no_forest(forests, decision_maker):
    chance = Random(0)
    rows = load_corpus(folder("corpora") / "wind-synthetic.tsv").rows[:60]
    cases = [
        (train(load_grammar("wind"), rows, decision_maker=decision_maker), rows),
        (Model(load_grammar("football")), [match(chance) for _ in range(60)]),
        (Model(grammar(BRIEF)), list(briefs(20))),
        (Model(grammar(ELECTION)), list(elections(20))),
    ]
    for model, inputs in cases:
        assert texts_without_forest(model, inputs, forests) == len(inputs)


def test_a_bad_cell_is_an_error_though_the_likeliest_rule_does_not_need_it():
    model = Model(grammar("input json -> S\nS -> fine | Price\nPrice -> {number(price)}"))
    assert model.generate({"price": 3}) == "fine"
    with pytest.raises(PcruError, match="price must be a number"):
        model.generate({"price": "n/a"})


def test_rules_that_greedy_passes_over_may_be_too_many_for_a_forest():
    model = Model(grammar("type Big = 1..999999\nS -> fine | {Big}"))
    assert model.generate("") == "fine"
    with pytest.raises(PcruError, match="over the limit"):
        model.generate("", "viterbi")


def test_a_derivation_deeper_than_the_stack_is_left_to_the_forest():
    chain = "\n".join(f"R{at} -> x R{at + 1}" for at in range(1500))
    assert Model(grammar(f"{chain}\nR1500 -> y")).generate("") == "x " * 1500 + "y"
