import os
from collections import Counter
from contextlib import suppress
from functools import cache
from math import isclose, prod

import pytest

from pcru_studio import Model, Row
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.model.modes import ALL_MODES
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.model.training import train
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.data_brute_force import TooManyError, data_cases
from tests.support.grammars import grammar

GRAMMARS = int(os.environ.get("PCRU_RANDOM_GRAMMARS", "250"))


@cache
def cases():
    loaded = cache(grammar)
    return [(source, loaded(source.text), *rest) for source, *rest in data_cases(GRAMMARS)]


def with_texts():
    return [case for case in cases() if case[-1]]


def rules_of(derivation):
    return tuple(choice for choice in derivation.choices if isinstance(choice, int))


def test_the_cases_have_every_feature():
    used = [source.rules[at] for source, *_, found in cases() for d in found for at in rules_of(d)]
    for feature in "rest", "each", "list", "variable", "sum":
        assert sum(feature in repr(rule.right) for rule in used) > 20
    assert (
        min(sum(bool(getattr(r, name)) for r in used) for name in ("says", "when", "otherwise"))
        > 20
    )
    assert sum(len(found[0].said) > 1 for *_, found in with_texts()) > 20


def test_counts_and_texts():
    for source, rules, data, _, expected in cases():
        model = Model(rules)
        found = model.expander.attempt(model.form(data))
        if isinstance(found, Failure):
            assert not expected, (source.text, data, found.message)
        else:
            assert found.count() == len(expected), (source.text, data)
            assert set(found.realisations()) == {each.text for each in expected}


@pytest.mark.parametrize("mode", ALL_MODES)
def test_each_choice_is_among_the_rules_that_can_finish(mode):
    for source, rules, data, _, expected in with_texts()[:: 5 if mode == "consensus" else 1]:
        model, options = Model(rules), source.options(expected)
        realised = model.realise(data, mode, seed=1, with_closed=True)
        assert realised.text == model.generate(data, mode, seed=1)
        made = [(c.rule, {option.rule for option in c.options}) for c in realised.choices]
        fitting = [each for each in expected if each.text == realised.text]
        assert made in [
            [(c, options[d.choices[:at]]) for at, c in enumerate(d.choices) if isinstance(c, int)]
            for d in fitting
        ], (source.text, data)


def test_viterbi_finds_the_likeliest_derivation():
    for source, rules, data, _, expected in with_texts():
        options = source.options(expected)
        odds = [
            prod(1 / len(options[d.choices[:at]]) for at in range(len(d.choices))) for d in expected
        ]
        best = {d.text for d, p in zip(expected, odds, strict=True) if isclose(p, max(odds))}
        assert Model(rules).generate(data, "viterbi") in best, (source.text, data)


def test_any_option_can_be_forced():
    for _, rules, data, _, expected in with_texts():
        model = Model(rules)
        realised = model.realise(data)
        for at, choice in enumerate(realised.choices[:6]):
            text = rules.rules[choice.options[-1].rule].text
            forced = model.realise(data, forced={realised.place(at): text})
            assert rules.rules[forced.choices[at].rule].text == text
            assert forced.text in {each.text for each in expected}


@pytest.mark.parametrize("raw", [False, True])
def test_its_own_texts_parse(raw):
    for source, rules, data, _, expected in with_texts():
        parser = Treebanker(rules)
        for text in [*filter(None, dict.fromkeys(each.text for each in expected))][:6]:
            if not raw or len(text) < 40:
                parse = parser.parse(Row(text, data), raw=raw)
                assert parse.status == "full", (source.text, data, text, parse.problem)


def test_a_text_parses_just_if_it_says_each_field_once_in_some_order():
    refused = 0
    for source, rules, data, record, _ in cases():
        if source.say and any(rule.otherwise for rule in source.rules):
            continue  # which of those apply depends on the order
        with suppress(TooManyError):
            fitting = source.derivations(record, in_order=False)
            tried = source.derivations(record, in_order=False, once=False)
            counts, parser = Counter(each.text for each in fitting), Treebanker(rules)
            # Turns with no words are counted in one order only.
            below = [rule.right for rule in source.rules if rule.relation]
            is_exact = not source.say or all(
                any(i[0] in ("word", "field") for i in r) for r in below
            )
            for text in [*filter(None, dict.fromkeys(each.text for each in tried))][:12]:
                found = parser.count(Row(text, data))
                assert bool(found) == bool(counts[text]), (source.text, data, text)
                assert found == counts[text] or not is_exact, (source.text, data, text)
                refused += not found
    assert refused > 50


@pytest.mark.parametrize("settings", [("context", "equal"), ("paper", "em"), ("context", "em")])
def test_a_trained_model_gives_only_those_texts(settings):
    for _, rules, data, _, expected in with_texts()[::6]:
        texts = [each.text for each in expected]
        if rows := [Row(text, data) for text in texts[:5] if text] + [Row("u v nonsense", data)]:
            model = train(rules, rows, Settings(False, 2, *settings))
            assert {model.generate(data, mode) for mode in ALL_MODES[:5]} <= set(texts)
