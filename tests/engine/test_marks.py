"""[prefer], [instead] and [never] bind every mode, and leave parsing and training alone."""

import pytest

from pcru_studio import Model, Row, parse, train
from pcru_studio.authoring.editing.formatting import format_text
from pcru_studio.engine.loading import load_text
from pcru_studio.engine.model.modes import ALL_MODES
from pcru_studio.engine.systems.model_file import dump_model, parse_model
from tests.support.grammars import grammar, problems, texts

HEAD = "input columns -> S\n"


def test_a_preferred_rule_is_the_only_one_wherever_it_can_finish():
    rules = HEAD + "S -> plain | with {extra} [prefer] | other"
    assert texts(rules, "extra=milk") == ["with milk"]
    assert sorted(texts(rules, "size=2")) == ["other", "plain"]


def test_a_rule_said_instead_replaces_only_the_one_before_it_and_only_where_it_applies():
    rules = HEAD + "S -> a | b\nS when n > 1 -> c [instead]\nS when n > 2 -> d [instead]\nS -> e"
    assert [sorted(texts(rules, f"n={n}")) for n in (1, 2, 3)] == [
        ["a", "b", "e"],
        ["a", "c", "e"],
        ["a", "d", "e"],
    ]


def test_never_lets_an_otherwise_rule_apply_and_both_still_parse():
    rules = HEAD + "S -> old [never]\nS otherwise -> new"
    assert texts(rules, "n=1") == ["new"]
    for text in "old", "new":
        assert parse(grammar(rules), Row(text, columns={"n": "1"})).status == "full"


def test_the_say_line_decides_first_whether_a_preferred_rule_can_finish():
    rules = HEAD + "say a, b\nS -> only {a} [prefer] | both {a} {b} | all {a} {b} [prefer]"
    assert texts(rules, "a=1") == ["only 1"]
    assert texts(rules, "a=1, b=2") == ["all 1 2"]


def test_a_preferred_recursion_still_ends():
    model = Model(load_text("S -> very S [prefer] | good").require())
    assert all(model.generate("S", mode).endswith("good") for mode in ALL_MODES)


@pytest.mark.parametrize("decision_maker", ["paper", "context"])
@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        ("S -> rare | common | fixed [instead]", "fixed"),
        ("S -> rare [prefer] | common", "rare"),
        ("S -> rare | common [never]", "rare"),
    ],
)
def test_marks_outlast_training_and_saving(rules, wanted, decision_maker):
    rows = [Row(text, columns={"n": "1"}) for text in ["common"] * 30 + ["rare"] * 3]
    model = train(grammar(HEAD + rules), rows, decision_maker=decision_maker)
    assert model.training.full == len(rows)
    saved = parse_model(dump_model(model), "the model")
    assert [saved.generate("n=1", mode) for mode in ("greedy", "viterbi")] == [wanted] * 2
    assert "common" not in {saved.generate("n=1", m, s) for m in ALL_MODES for s in range(9)}


def test_instead_needs_an_earlier_rule():
    assert "replaces an earlier rule" in problems("S -> a [instead] | b")[0][2]


def test_marks_are_formatted_beside_a_weight():
    assert (
        format_text("S -> a [ 0.5 ,prefer ] | b [never]\n") == "S -> a [0.5, prefer] | b [never]\n"
    )
