import json
from pathlib import Path

import pytest

from pcru_studio import Row, load_grammar, load_model, save_model, train
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.systems.model_file import dump_model, parse_model
from tests.support.grammars import GUSTS, grammar

ROWS = [Row("with gusts 30"), Row("with gusts 31 in any showers"), Row("gusts 4-8")]


def test_a_saved_model_generates_the_same_and_saves_the_same(tmp_path):
    model = train(grammar(GUSTS), ROWS, ngram_order=3)
    save_model(model, tmp_path / "风 model.pcrumodel")
    loaded = load_model(tmp_path / "风 model.pcrumodel")
    for seed, mode in enumerate(MODES):
        assert loaded.generate("Gusts(9, n, s)", mode, seed) == model.generate(
            "Gusts(9, n, s)", mode, seed
        )
    assert dump_model(loaded) == dump_model(train(grammar(GUSTS), ROWS[::-1], ngram_order=3))


def test_a_model_holds_its_included_files(tmp_path):
    (tmp_path / "main.pcru").write_text('S -> A\ninclude "more.pcru"')
    (tmp_path / "more.pcru").write_text("A -> a | b")
    text = dump_model(train(load_grammar(tmp_path / "main.pcru"), [Row("b")]))
    assert tmp_path.name not in text
    assert parse_model(text, "model").generate("S") == "b"


def test_version_1_still_opens():
    model = load_model(Path(__file__).with_name("version-1.pcrumodel"))
    assert model.generate("Gusts(9, n, s)") == "with gusts 9 in any showers"
    assert model.generate("Gusts(9, n, n)", "ngram") == "with gusts 9"
    assert model.training.full == 3


def test_version_1_with_a_table_and_conditions_still_opens():
    model = load_model(Path(__file__).with_name("version-1-with-table.pcrumodel"))
    text = model.generate({"kind": "bag", "price": 9, "extras": ["Gurt", "Band"]})
    assert text == "<p>Die Tasche kostet 9,00\xa0€. Mit Gurt und Band.</p>"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 99}, "format version 99"),
        ({"format": "other"}, "not a pCRU model"),
        ({"system": "future"}, "no system future"),
        ({"grammar": []}, "holds no grammar"),
        ({"grammar": [{"file": "g", "text": 'include "/x"'}]}, "not among the grammar's files"),
        ({"settings": {}}, "settings has no ngram_order"),
        ({"settings": None}, "not of the right kind"),
        ({"parameters": {"rule_counts": {"X -> y": 1}, "ngram_counts": {}}}, "X -> y"),
        ({"parameters": {"rule_counts": {"GustTrans -> gusts": -1}, "ngram_counts": {}}}, "from 0"),
    ],
)
def test_an_edited_model_gets_a_clear_message(change, cause):
    document = json.loads(dump_model(train(grammar(GUSTS), ROWS))) | change
    with pytest.raises(FileError, match=cause):
        parse_model(json.dumps(document), "model")


def test_a_truncated_model_gets_a_clear_message():
    with pytest.raises(FileError, match="damaged: its JSON breaks off"):
        parse_model(dump_model(train(grammar(GUSTS), ROWS))[:900], "model")
