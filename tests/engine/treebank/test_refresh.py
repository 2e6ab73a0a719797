from random import Random

import pytest

from pcru_studio import Row, load_corpus, load_grammar
from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.engine.bundled import folder
from pcru_studio.engine.treebank.pool import summarise
from pcru_studio.engine.treebank.refresh import refresh
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.support.brute_force import small_grammars, written
from tests.support.grammars import GUSTS, grammar


def assert_as_cold(old, new, rows, raw):
    before = Treebanker(old).summaries(rows, raw=raw)
    warm = refresh(Treebanker(new), old, rows, before, raw=raw)
    for row, ours, cold in zip(rows, warm, Treebanker(new).summaries(rows, raw=raw), strict=True):
        note = old.sources, new.sources, row
        assert (ours.status, ours.derivations, ours.covered, ours.problem) == (
            (cold.status, cold.derivations, cold.covered, cold.problem)
        ), note
        assert ours.counts == pytest.approx(cold.counts), note


@pytest.mark.parametrize("raw", [False, True])
def test_any_rule_added_or_removed_gives_a_cold_runs_result(raw):
    compared = 0
    for case in small_grammars(20):
        whole, rules = grammar(case.text), case.rules
        pairs = [(s, words) for s in case.symbols("R0") for _, words in case.trees(s)]
        symbols, texts = zip(*case.random.choices(pairs, k=10), strict=True)
        # Half of the texts go with another's input, and so are partial.
        symbols += symbols[:5][::-1]
        rows = [
            Row(" ".join(t), written(s)) for s, t in zip(symbols, texts + texts[:5], strict=True)
        ]
        for _ in range(3):
            case.rules = case.random.sample(rules, len(rules) - 1)
            if fewer := check_text(case.text).grammar:
                assert_as_cold(whole, fewer, rows, raw)
                assert_as_cold(fewer, whole, rows, raw)
                compared += 1
    assert compared > 40


def test_phrases_of_the_wind_grammar():
    whole = load_grammar("wind")
    rows = Random(0).sample(load_corpus(folder("corpora") / "wind-synthetic.tsv").rows, 15)
    for phrase in ("increasing | ", "evening | late afternoon | ", "gusts | ", "Gradually | "):
        fewer = grammar(whole.sources["wind.pcru"].replace(f"-> {phrase}", "-> "))
        assert len(fewer.rules) < len(whole.rules)
        assert_as_cold(whole, fewer, rows, False)
        assert_as_cold(fewer, whole, rows, False)


def test_only_rows_that_hold_the_phrase_are_parsed_again():
    old, new = grammar(GUSTS), grammar(GUSTS + "GustTrans -> squalls of")
    rows = [Row("gusts 30"), Row("squalls of 30"), Row("squalls 30")]
    before = Treebanker(old).summaries(rows)
    after = refresh(Treebanker(new), old, rows, before)
    assert [was is now for was, now in zip(before, after, strict=True)] == [True, False, True]


def test_a_changed_type_reaches_the_rows():
    narrow = grammar(GUSTS.replace("Speed = Int", "Speed = 0..20"))
    assert_as_cold(narrow, grammar(GUSTS), [Row("gusts 30"), Row("gusts 10")], True)
    assert_as_cold(grammar(GUSTS), narrow, [Row("gusts 30"), Row("gusts 10")], True)


def test_several_processes_give_the_same_summaries():
    rules, rows = grammar(GUSTS), [Row(f"gusts {n % 300} soon"[: 9 + n % 7]) for n in range(600)]
    assert summarise(rules, rows, processes=2) == Treebanker(rules).summaries(rows)


def test_progress_counts_the_corpus_rows():
    old, new = grammar("start S\nS -> a"), grammar("start S\nS -> a | b")
    rows, steps = [Row(text="ab"[at % 2]) for at in range(30)], []
    before = Treebanker(old).summaries(rows)
    refresh(Treebanker(new), old, rows, before, progress=lambda *step: steps.append(step))
    assert {total for _, total in steps} == {30}
    assert steps == sorted(steps) and steps[-1] == (30, 30)
