import tomllib

import pytest
import tomlkit

from pcru_studio import PcruError, Row, load_corpus
from pcru_studio.authoring.expectations import Expectation
from pcru_studio.engine.corpus.rows import Corpus
from pcru_studio.engine.records.numbers import known_amounts
from pcru_studio.evaluation.presentation.stored import (
    RIGHT,
    WRITTEN,
    WRONG,
    approved_rows,
    dump_examples,
    read_examples,
    read_labels,
    save_approved,
)


def through_toml(rows):
    return read_examples(tomllib.loads(tomlkit.dumps({"example": dump_examples(rows)})))


def test_examples_are_stored_without_their_empty_keys_and_read_back():
    rows = [Row(input="a[1]"), Row('say "é"\n', columns={"Home goals": "2"})]
    assert dump_examples(rows) == [
        {"input": "a[1]"},
        {"text": 'say "é"\n', "columns": {"Home goals": "2"}},
    ]
    assert through_toml(rows) == rows


def test_an_example_keeps_the_amount_that_a_decimal_comma_meant(tmp_path):
    (path := tmp_path / "c.csv").write_text("weight;text\n1,499;light\n2,5;heavy\n")
    [row] = through_toml(load_corpus(path).rows[:1])
    assert row.columns == {"weight": "1,499"}
    assert known_amounts(row.columns) == {"weight": "1.499"}


def test_a_project_need_have_no_examples_or_labels():
    assert read_examples({}) == [] and read_labels({}) == {}
    assert read_labels({"labels": {"low": "Lowest"}}) == {"low": "Lowest"}


@pytest.mark.parametrize(
    ("read", "extra", "advice"),
    [
        (read_examples, {"example": "a[1]"}, r"tables headed \[\[example\]\]"),
        (read_examples, {"example": [{"imput": "a[1]"}]}, "example 1 has the unknown key 'imput'"),
        (read_labels, {"labels": {"low": 1}}, 'low = "Lowest speed"'),
    ],
)
def test_a_mistyped_key_says_what_it_should_be(read, extra, advice):
    with pytest.raises(PcruError, match=advice):
        read(extra)


def test_only_what_the_expert_called_right_or_wrote_is_approved():
    expectations = [
        Expectation("a[1]", "right", note=RIGHT),
        Expectation("a[2]", "wrong", must=False, note=WRONG),
        Expectation("", "better", columns=(("a", "3"),), note=WRITTEN),
        Expectation("a[4]", "the author's own"),
    ]
    assert approved_rows(expectations) == [Row("right", "a[1]"), Row("better", "", {"a": "3"})]


def test_approved_texts_follow_the_corpus_and_repeat_none_of_its_rows(tmp_path):
    old = Corpus((Row("one", "a[1]", line=2),))
    save_approved(path := tmp_path / "c.csv", [Row("one", "a[1]"), Row("uno", "a[1]")], old)
    assert [(r.input, r.text) for r in load_corpus(path).rows] == [("a[1]", "one"), ("a[1]", "uno")]
    save_approved(path, [Row("uno", "a[1]")])
    assert [row.text for row in load_corpus(path).rows] == ["uno"]


def test_the_same_text_for_other_cells_is_a_new_row(tmp_path):
    old = Corpus((Row("a draw", columns={"goals": "1"}, line=2),))
    approved = [Row("a draw", columns={"goals": goals}) for goals in "12"]
    save_approved(path := tmp_path / "c.csv", approved, old)
    assert [row.columns["goals"] for row in load_corpus(path).rows] == ["1", "2"]
