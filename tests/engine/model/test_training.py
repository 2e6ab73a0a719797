import math

import pytest

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.model import observing, training
from pcru_studio.engine.model.rule_table import rule_table
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.model.training import train, trained
from pcru_studio.engine.progress import Cancelled, no_progress
from tests.support.grammars import GUSTS, grammar

# Belz 2008, section 4.3, with the counts that give those figures.
PAPER = {
    "gusts": (207, -0.1513),
    "with gusts to": (21, -2.3978),
    "risk gusts to": (3, -4.1026),
    "with gusts": (3, -4.1026),
    "gusts to": (1, -4.7957),
    "gusting": (0, -5.4889),
    "in gusts": (0, -5.4889),
}


def table(text, rows, **options):
    return {
        entry.rule: entry
        for entry in rule_table(train(grammar(text), rows, Settings(**options)).counts)
    }


@pytest.mark.parametrize("raw", [False, True])
def test_the_papers_log_probabilities(raw):
    rows = [
        Row(f"{phrase} {30 + i}", f"Gusts({30 + i}, n, n)")
        for phrase, (count, _) in PAPER.items()
        for i in range(count)
    ]
    found = table(GUSTS, rows, raw=raw)
    for phrase, (count, logarithm) in PAPER.items():
        entry = found[f"GustTrans -> {phrase}"]
        assert entry.count == count
        assert math.log(entry.probability) == pytest.approx(logarithm, abs=1e-4)


def test_each_of_n_derivations_adds_one_nth():
    found = table("S -> A A | B\nA -> a\nB -> a a | a A", [Row("a a")])
    counts = {rule: entry.count for rule, entry in found.items()}
    assert counts == pytest.approx(
        {"S -> A A": 1 / 3, "S -> B": 2 / 3, "A -> a": 1, "B -> a a": 1 / 3, "B -> a A": 1 / 3}
    )


def test_members_of_a_relation_count_as_rules():
    text = "relation Turn = Back | Veer\nBack(Int) -> backing {Int}\nVeer(Int) -> veering {Int}"
    found = table(text, [Row("veering 5")])
    assert found["Turn(...) -> Veer(...)"].probability == pytest.approx(2 / 3)


def test_partial_derivations_train_too():
    model = train(grammar(GUSTS), [Row("with gusts of 30"), Row("calm")])
    assert (model.training.full, model.training.partial, model.training.none) == (0, 1, 1)
    assert model.generate("Gusts(30, n, n)") == "with gusts 30"


def test_a_general_rule_that_swamps_a_specific_one_is_shown():
    rows = [Row("one", "S(1)"), Row("2", "S(2)"), Row("3", "S(3)")]
    found = table("S(1) -> one\nS(Int) -> {Int}\nS(Int2) -> number {Int2}", rows)
    assert [entry.swamped_by for entry in found.values()] == [1, None, None]
    assert [entry.probability for entry in found.values()] == [1, 0.75, 0.25]


def test_training_can_be_cancelled():
    def stop(done, total):
        if done == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        train(grammar(GUSTS), [Row("gusts 30")] * 5, progress=stop)


def test_a_corpus_without_texts_is_refused():
    with pytest.raises(InputError, match="no row has a text"):
        train(grammar(GUSTS), [Row("", "Gusts(30, n, n)")])


def test_context_training_stops_after_many_rows_that_fail(monkeypatch):
    for module in observing, training:
        monkeypatch.setattr(module, "MAX_FAILED", 150)
    rows = [
        Row("gusts" if n % 2 else f"gusts {n}", f"Gusts({n % 190 + 1}, n, n)") for n in range(900)
    ]
    found = trained(grammar(GUSTS), rows, Settings(decision_maker="context"), no_progress)
    assert 150 <= len(found.rows) == len(found.summaries) < 450
    assert len({row.input for row in found.rows} & {row.input for row in rows[100:190]}) > 5


def test_context_training_gives_the_same_model_on_several_cores(monkeypatch):
    monkeypatch.setattr(observing, "_ROWS_PER_PROCESS", 100)
    monkeypatch.setattr(observing, "cores", lambda: 2)
    rules = grammar("input columns -> S\nS -> Verb {speed}\nVerb -> gusts | gusting")
    speeds = [n % 60 + 10 for n in range(240)]
    rows = [Row(f"{'gusts' if n > 40 else 'gusting'} {n}", f"speed={n}") for n in speeds]
    settings, texts = Settings(decision_maker="context"), []
    for in_parallel in False, True:
        model = trained(rules, rows, settings, no_progress, in_parallel=in_parallel).model
        texts.append([model.generate(row.input, "roulette", seed=1) for row in rows[:60]])
        assert model.generate("speed=12") == "gusting 12"
        assert model.generate("speed=66") == "gusts 66"
    assert texts[0] == texts[1]
