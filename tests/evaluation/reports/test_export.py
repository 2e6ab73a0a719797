import io
import json
import shlex
from pathlib import Path

import pytest

from pcru_studio import Model, Row, load_corpus, load_model, save_model
from pcru_studio.engine.systems.serving import serve_lines
from pcru_studio.evaluation.reports.export import export_summary
from pcru_studio.evaluation.studies.study_file import save_study
from tests.evaluation.cafes import FERN, MODEL
from tests.evaluation.reports.pages import study
from tests.support.grammars import grammar

FILE = Path("m.pcrumodel")


def test_the_code_uses_the_first_example_that_has_a_text():
    examples = [Row(input="name[Inn], eatType[pub]"), FERN, Row(input="name[Moss], eatType[cafe]")]
    summary = export_summary(MODEL, "", FILE, examples, [])
    assert summary.code.splitlines() == [
        "import pcru_studio",
        'model = pcru_studio.load_model("m.pcrumodel")',
        'print(model.generate("name[Fern], eatType[cafe], stars[4]"))',
    ]
    assert (summary.text, summary.rated) == (FERN.text, "")
    assert export_summary(MODEL, "", FILE, examples[:1], []).text == ""


@pytest.mark.parametrize(
    ("reader", "row", "value"),
    [
        ("json", Row(input='{"a": "it\'s \\"é\\" \\\\ 🌧"}'), 'it\'s "é" \\ 🌧'),
        ("slots", Row(input="a[C:\\new]"), "C:\\new"),
        ("columns", Row(columns={"a": 'the "Mill"', "b": ""}), 'the "Mill"'),
        ("columns", Row(input="a=typed"), "typed"),
    ],
)
def test_the_code_runs_and_prints_the_text_that_is_promised(reader, row, value, tmp_path, capsys):
    model = Model(grammar(f"input {reader} -> S(a)\nS(Text) -> at {{Text}}"))
    save_model(model, file := tmp_path / "Ann's model.pcrumodel")
    summary = export_summary(model, "", file, [row], [])
    exec(summary.code, {})
    assert capsys.readouterr().out == f"{summary.text}\n" == f"at {value}\n"


def test_a_mode_other_than_the_default_is_in_the_code():
    summary = export_summary(MODEL, "", FILE, [FERN], [], "random")
    assert summary.code.endswith('stars[4]", mode="random"))')
    assert summary.text == MODEL.generate(FERN, "random")


def test_it_says_whether_this_very_model_was_rated(tmp_path):
    paths = [tmp_path / f"{name}.pcrustudy" for name in ("first", "second", "missing")]
    save_study(study([(7, 5)], "aaa"), paths[0])
    save_study(study([], "bbb"), paths[1])
    assert export_summary(MODEL, "aaa", FILE, [], paths).rated == (
        "first.pcrustudy rates this very model, as greedy: "
        "1 of 1 raters finished; 2 ratings of 2 systems on 1 inputs."
    )
    assert export_summary(MODEL, "ccc", FILE, [], paths).rated == (
        "This is not a model that was rated in first.pcrustudy or second.pcrustudy."
    )


@pytest.mark.parametrize("name", ["wind", "football", "bulletin", "marine", "restaurant"])
def test_the_request_is_answered_with_the_text_that_is_promised(name):
    model, rows = load_model(name), load_corpus(f"{name}-synthetic").rows
    summary = export_summary(model, "", Path("Ann's model.pcrumodel"), rows, [], "viterbi")
    assert shlex.split(summary.command) == ["pcru", "serve", "Ann's model.pcrumodel"]
    assert json.loads(summary.request)["mode"] == "viterbi"
    serve_lines(model, io.BytesIO(summary.request.encode()), out := io.BytesIO())
    assert json.loads(out.getvalue()) == {"text": summary.text}
