import itertools
from collections import defaultdict

import pytest

from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.brute_force import RandomGrammar, mean_rule_counts, small_grammars, written
from tests.support.grammars import grammar


def by_words(case, symbols, *bounds):
    found = defaultdict(set)
    for symbol in symbols:
        for tree, words in case.trees(symbol, *bounds):
            found[words].add(tree)
    return found


def assert_agrees(parse, trees, note):
    assert (parse.status, parse.derivations) == ("full", len(trees)), note
    assert parse.summary().counts == pytest.approx(mean_rule_counts([[t] for t in trees])), note


def rules_of(tree):
    return [
        tree[0],
        *(r for child in tree[1] if not isinstance(child, str) for r in rules_of(child)),
    ]


@pytest.mark.parametrize("free", [False, True])
def test_against_an_input_and_raw(free):
    for case in small_grammars(40, free=free):
        treebanker = Treebanker(grammar(case.text))
        raw = by_words(case, case.symbols("R0"))
        sentences = case.random.sample(sorted(filter(None, raw)), min(6, len(raw) - 1))
        for words in sentences:
            parse = treebanker.parse(Row(" ".join(words)))
            assert_agrees(parse, raw[words], (case.text, words))
            ranked = [[node.rule for node in parse.tree(rank)] for rank in range(parse.trees)]
            assert sorted(ranked) == sorted(map(rules_of, raw[words]))
        for symbol in case.symbols("R0")[:7]:
            own = by_words(case, [symbol])
            for words in sentences:
                parse = treebanker.parse(Row(" ".join(words), written(symbol)))
                if words in own:
                    assert_agrees(parse, own[words], (case.text, symbol, words))
                else:
                    assert parse.status != "full"


def test_recursive_grammars():
    compared = 0
    for seed in range(150):
        case = RandomGrammar(seed, recursive=True)
        if (checked := check_text(case.text).grammar) is None:
            continue
        try:
            raw = by_words(case, case.symbols("R0"), 3, 14)
        except OverflowError:
            continue
        treebanker = Treebanker(checked)
        for words in itertools.product(["a", "b", "p", "1"], repeat=3):
            parse = treebanker.parse(Row(" ".join(words)))
            if words in raw:
                assert_agrees(parse, raw[words], (case.text, words))
                compared += 1
            else:
                assert parse.status != "full", (case.text, words)
    assert compared > 100


def covers(constituents, words):
    """Every way to cover some of the words, as (words covered, trees)."""
    if not words:
        return [(0, ())]
    found = [(covered, (None, *trees)) for covered, trees in covers(constituents, words[1:])]
    for length in range(1, len(words) + 1):
        for tree in constituents.get(words[:length], ()):
            rest = covers(constituents, words[length:])
            found += [(length + covered, (tree, *trees)) for covered, trees in rest]
    return found


def test_maximal_partial_derivations():
    compared = 0
    for case in small_grammars(40):
        treebanker = Treebanker(grammar(case.text))
        constituents = by_words(case, [s for r in case.arity for s in case.symbols(r)], 4)
        for _ in range(5):
            words = tuple(case.random.choices(["a", "b", "c", "p", "1", "zz"], k=4))
            parse = treebanker.parse(Row(" ".join(words)))
            if parse.status == "full":
                continue
            every = [(n, [t for t in trees if t]) for n, trees in covers(constituents, words)]
            top = max((n, -len(trees)) for n, trees in every)
            best = [trees for n, trees in every if (n, -len(trees)) == top]
            assert (parse.status, parse.covered) == ("partial" if top[0] else "none", top[0])
            if top[0]:
                assert parse.trees == len(best), (case.text, words)
                assert parse.summary().counts == pytest.approx(mean_rule_counts(best))
                compared += 1
    assert compared > 100
