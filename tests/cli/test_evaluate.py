from pathlib import Path

import pytest
from sacrebleu.metrics import BLEU

from pcru_studio import load_corpus, load_grammar, train
from pcru_studio.evaluation.scores.data_values import DataValue
from pcru_studio.evaluation.scores.splits import Design, make_splits
from pcru_studio.evaluation.scores.values import ValueCheck

GRAMMAR = """\
input slots -> S(town, heat)
type Heat = 1..99
S(Text, Heat) -> Lead {Text} it is {Heat} Unit
Lead -> in | around
Unit -> degrees | celsius
"""


@pytest.fixture
def heat(write):
    """Writer A says "in" and "degrees". B says "around", and "celsius" from 30 up."""
    lines = ["input,text,writer"]
    for n in range(10, 50):
        lines.append(f'"town[T{n}], heat[{n}]",in T{n} it is {n} degrees,A')
        unit = "celsius" if n >= 30 else "degrees"
        lines.append(f'"town[U{n}], heat[{n}]",around U{n} it is {n} {unit},B')
    return write("heat.pcru", GRAMMAR), write("heat.csv", "\n".join(lines))


@pytest.mark.parametrize("design", [Design(), Design(folds=None, repeats=5), Design(3, 2, seed=7)])
def test_no_split_tests_what_it_trained_on(design):
    splits = list(make_splits(design, 47))
    for split in splits:
        assert sorted([*split.train, *split.test]) == list(range(47))
        assert set(split.seen) <= set(split.train)
    if design.folds:
        assert sorted(c for s in splits for c in s.test) == sorted([*range(47)] * design.repeats)
    else:
        assert [len(split.test) for split in splits] == [5] * 5


def test_the_score_is_that_of_training_and_scoring_by_hand(pcru, heat):
    rows, texts = load_corpus(heat[1]).rows, {}
    for split in make_splits(Design(), len(rows)):
        model = train(load_grammar(heat[0]), [rows[at] for at in split.train])
        texts |= {at: model.generate(rows[at]) for at in split.test}
    wanted = BLEU(lowercase=True).corpus_score(
        [texts[at] for at in range(len(rows))], [[row.text for row in rows]]
    )
    alone, shared = (
        pcru("evaluate", *heat, "--systems", "greedy,random", "--json", "--processes", n).json
        for n in "12"
    )
    assert alone == shared
    greedy = next(each for each in alone["systems"] if each["name"] == "greedy")
    assert greedy["bleu"] == pytest.approx(wanted.score / 100, abs=1e-4)


def test_context_learns_what_counts_cannot(pcru, heat):
    options = "--where", "writer=B", "--systems", "greedy,greedy+context", "--processes", "1"
    found = {
        each["name"]: each["bleu"]
        for each in pcru("evaluate", *heat, *options, "--json").json["systems"]
    }
    assert found["greedy"] < 0.85 and found["greedy+context"] > 0.95


def test_rows_that_share_an_input_are_one_case(pcru):
    result = pcru("evaluate", "sky.pcru", "sky.csv")
    assert result.status == 1 and "the corpus has 2" in result.err
    assert pcru("evaluate", "sky.pcru", "sky.csv", "--folds", "2", "--json").json["inputs"] == 2


@pytest.mark.parametrize(
    ("suffix", "sign"), [("csv", "System,"), ("md", "| greedy"), ("tex", "\\begin{tabular}")]
)
def test_the_tables_are_saved(pcru, heat, suffix, sign):
    options = "--systems", "greedy", "--hold-out", "--curve", "--worst", "2", "--processes", "1"
    result = pcru("evaluate", *heat, *options, "-o", f"out.{suffix}")
    assert "earning curve" in result.out and "it is" in result.out
    assert sign in Path(f"out.{suffix}").read_text(encoding="utf-8")


def test_missing_and_invented_values():
    def data(town, heat):
        return [DataValue(0, "town", town), DataValue(0, "heat", heat), DataValue(0, "sky", "wet")]

    towns = ["Ashby", "West Vale"] * 5
    check = ValueCheck([(data(t, str(n)), f"{t} has rain at {n}") for n, t in enumerate(towns)])
    assert check.faults(data("Kelby", "40"), "Kelby has 40") == ((), (), ())
    assert check.faults(data("Kelby", "40"), "West Vale has 41") == (
        ("Kelby", "40"),
        ("west vale", "41"),
        (),
    )


def test_each_style_fits_its_own_texts(pcru, heat):
    found = pcru("styles", *heat, "--by", "writer", "--json").json
    for style in found["styles"]:
        fits = style["log_likelihood"]
        assert max(fits, key=fits.get) == style["name"]
    assert [each["choice"] for each in found["differences"]] == ["Lead", "Unit"]


def test_checked_fields_keep_the_order_of_the_data():
    names = list("qwertyuiop")
    check = ValueCheck([([DataValue(0, name, name) for name in names], " ".join(names))])
    assert [each.field for each in check.fields] == names
