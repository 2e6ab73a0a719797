import pickle
from decimal import Decimal

import pytest

from pcru_studio import Model, PcruError, Row, load_corpus, parse
from pcru_studio.engine.corpus.files import AUTOMATIC, corpus_parts
from pcru_studio.engine.corpus.writing import save_rows
from pcru_studio.engine.records.numbers import cell_number
from tests.support.grammars import grammar

SIZES = """
input columns -> S(weight)
type Light = ..999.0
type Heavy = 1000.0..
S(Light) -> light at {Light}
S(Heavy) -> heavy at {Heavy}
"""
SPELLINGS = {
    "1,234.5": "1234.5", "1.234,5": "1234.5", "1 234,5": "1234.5", "1'234.5": "1234.5",
    "1,23,456": "123456", "1.234.567": "1234567", "0,250": "0.25", ".5": "0.5", "-.5": "-0.5",
    "1e-05": "0.00001", "2E3": "2000", "12%": "0.12", "-1,5 %": "-0.015", "$12": "12",
    "-$12": "-12", "$-12": "-12", "US$12": "12", "12 €": "12", "CHF 12": "12", "(12)": "-12",
    "($1,200.50)": "-1200.5", "1,250": "1250", "1.250": "1.25", "１．５": "1.5",
}  # fmt: skip


@pytest.mark.parametrize(("spelled", "amount"), SPELLINGS.items())
def test_a_number_compares_by_its_amount_prints_as_spelled_and_parses_back(spelled, amount):
    assert cell_number(spelled) == (Decimal(amount), spelled)
    rules = grammar(SIZES.replace("light at {Light}", "{Light} is light"))
    row = Row(columns={"weight": spelled})
    text = Model(rules).generate(row)
    assert text == (f"{spelled} is light" if Decimal(amount) < 1000 else f"heavy at {spelled}")
    assert parse(rules, Row(text, columns=row.columns)).status == "full"


@pytest.mark.parametrize(
    "text",
    ["", ".", "$", "1.", "1,2,3", "1.2.3", "12.03.2024", "$12%", "(12", "--1", "1 2", "BUS 12"],
)
def test_what_is_no_number(text):
    assert cell_number(text) is None


def test_a_difference_of_amounts():
    model = Model(grammar("input columns -> S(now - then)\nS(Number) -> {Number}"))
    assert model.generate({"now": "$1,200.50", "then": "$.5"}) == "1200"


@pytest.fixture
def load(tmp_path):
    def load(*lines, separator=";", **mapping):
        text = "\n".join(["name;weight;other", *lines]).replace(";", separator)
        (tmp_path / "table.csv").write_text(text, "utf-8")
        return load_corpus(tmp_path / "table.csv", **mapping)

    return load


@pytest.mark.parametrize(
    ("lines", "options", "text", "noted"),
    [
        (["a;1,250;", "b;1,5;"], {}, "light at 1,250", False),
        (["a;1.250;", "b;1,5;"], {}, "heavy at 1.250", False),
        (["a;1,250 €;", "b;0,99 €;"], {}, "light at 1,250 €", False),
        (["a;1,250;1,5", "b;1.5;"], {}, "heavy at 1,250", False),
        (["a;1,250;1,5"], {}, "light at 1,250", True),
        (["a;1,250;x"], {"decimal": "comma"}, "light at 1,250", False),
        (["a;1,250;x"], {"decimal": "point"}, "heavy at 1,250", False),
        (["a;1,250;x"], {"separator": "\t"}, "heavy at 1,250", True),
        (['a;"1,250";"1,5"'], {"separator": ","}, "heavy at 1,250", True),
        (['a;"1,250";x'], {"separator": ","}, "heavy at 1,250", False),
        (["a;1.250;x"], {"separator": "\t"}, "light at 1.250", True),
        (['a;"1,250";', 'b;"1,5";'], {"separator": ","}, "light at 1,250", False),
    ],
)
def test_the_decimal_mark_goes_by_the_column(load, tmp_path, lines, options, text, noted):
    corpus, model = load(*lines, **options), Model(grammar(SIZES))
    assert model.generate(pickle.loads(pickle.dumps(corpus.rows[0]))) == text
    assert bool(corpus.notes) == noted
    save_rows(tmp_path / "again.jsonl", corpus.rows[:1])
    assert model.generate(load_corpus(tmp_path / "again.jsonl").rows[0])[:5] == text[:5]
    save_rows(tmp_path / "again.csv", corpus.rows)
    again = load_corpus(tmp_path / "again.csv", decimal=options.get("decimal"))
    assert model.generate(again.rows[0]) == text


@pytest.mark.parametrize("lines", [["a;1,250;x", "b;7;y"], ["a;1,250;", "b;1,5;", "c;1.5;"]])
def test_an_open_decimal_mark_is_asked_for_when_it_matters(load, lines):
    corpus = load(*lines)
    assert "'weight', 1,250 may be 1.25 or 1250" in corpus.notes[0]
    with pytest.raises(PcruError, match="--decimal"):
        Model(grammar(SIZES)).generate(corpus.rows[0])
    as_text = Model(grammar("input columns -> S(weight)\nS(Text) -> {Text}"))
    assert as_text.generate(corpus.rows[0]) == "1,250"


def test_a_file_in_parts_is_settled_by_all_of_it(load, tmp_path):
    load("a;1,250;", *["b;2;"] * 5, "c;1,5;")
    first = next(corpus_parts(tmp_path / "table.csv", AUTOMATIC, 2))
    assert Model(grammar(SIZES)).generate(first.rows[0]) == "light at 1,250"
