import hashlib
import re
from dataclasses import replace

import pytest

from pcru_studio import Model, Row, save_model
from pcru_studio.engine.model.settings import PAPER
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.evaluation.presentation.slides import SlideSource
from pcru_studio.evaluation.reports.report import Contents, choose_examples, report_page
from pcru_studio.evaluation.scores.running import evaluate
from pcru_studio.evaluation.scores.splits import Design
from pcru_studio.evaluation.studies.systems import model_hash
from tests.evaluation.cafes import CAFES, FERN, MODEL, ROWS
from tests.evaluation.reports.pages import MARKUP, outside_references, parsed, study, table, texts
from tests.support.grammars import GUSTS, grammar

BARE = Contents("Cafes", MODEL, [SlideSource("greedy", "Usual", MODEL)])
FULL, PARTIAL, NONE = (
    Summary(status, 0, 5, covered, {})
    for status, covered in (("full", 5), ("partial", 3), ("none", 0))
)


def report(**contents):
    return parsed(report_page(replace(BARE, **contents)))


def coverage(summaries):
    rows = [Row(f"text {line}", line=line) for line in range(2, len(summaries) + 2)]
    return report(rows=rows, summaries=summaries)


def bars(chart):
    """Each bar's label, its length in percent, and its figure."""
    lengths = [float(re.search(r"width: (.*?)%", bar["style"])[1]) for bar in chart.select("i")]
    labels = texts(chart, ".bars > span:not([class])")
    return list(zip(labels, lengths, texts(chart, ".figure"), strict=True))


@pytest.fixture(scope="module")
def evaluation():
    """With each row held out in turn, Ann's "is a" always has the majority."""
    return evaluate(CAFES, ROWS, ["greedy"], PAPER, Design(folds=6))


def test_a_bare_report_says_what_it_lacks_and_names_the_models_file(tmp_path):
    page = report()
    assert texts(page, "h1, h2") == ["Cafes", "Ratings"]
    assert texts(page, ".tiles div") == ["6 rules"]
    assert "has not been trained" in page.text and "Nobody has rated" in page.text
    assert not page.select(".notice")
    save_model(MODEL, file := tmp_path / "m.pcrumodel")
    assert hashlib.sha256(file.read_bytes()).hexdigest() in page.text


def test_a_synthetic_corpus_is_named_with_a_warning():
    page = report(corpus="cafes.csv", synthetic=True)
    assert "that learned from cafes.csv." in page.text
    assert texts(page, ".notice")[0].startswith("The corpus is synthetic.")


def test_coverage_counts_the_rows_and_lists_those_that_fail():
    page = coverage([FULL, PARTIAL, FULL, FULL, NONE, FULL, FULL, PARTIAL])
    assert texts(page, ".tiles div") == ["6 rules", "8 corpus rows", "62.5% fully covered"]
    assert bars(page.select_one("#coverage")) == [
        ("Fully covered", 62.5, "5 (62.5%)"),
        ("Partly covered", 25.0, "2 (25.0%)"),
        ("Not covered", 12.5, "1 (12.5%)"),
    ]
    assert table(page, "Texts that the grammar cannot give")[1:] == [
        ["3", "text 3", "3 of 5"],
        ["6", "text 6", "0 of 5"],
        ["9", "text 9", "3 of 5"],
    ]


def test_coverage_is_100_percent_only_if_no_row_fails():
    assert texts(coverage([FULL] * 2999 + [NONE]), ".tiles strong") == ["6", "3,000", "99.9%"]
    page = coverage([FULL] * 3)
    assert texts(page, ".tiles strong") == ["6", "3", "100%"] and not page.table


@pytest.mark.parametrize(("failed", "ending"), [(10, ""), (11, ": the first 10")])
def test_ten_failing_rows_are_listed(failed, ending):
    rows = table(coverage([NONE] * failed), f"Texts that the grammar cannot give{ending}")
    assert [row[0] for row in rows[1:]] == [str(line) for line in range(2, 12)]


def test_examples_have_the_projects_labels_and_each_sources_name():
    section = report(examples=[FERN], labels={"eatType": "Sort"}, seed=7).select_one("#examples")
    assert texts(section, "li") == ["Name: Fern; Sort: cafe; Stars: 4"]
    assert texts(section, ".whose, p[dir]") == ["Usual (greedy)", FERN.text]
    assert "(seed 7)" in section.text


def test_examples_are_different_inputs_drawn_by_the_seed():
    rows = [*ROWS, *(replace(row, text="again") for row in ROWS), Row("no input")]
    assert sorted(choose_examples(MODEL, rows, 99, 0), key=lambda row: row.line) == list(ROWS)
    drawn = [choose_examples(MODEL, rows, 2, seed) for seed in (0, 0, 1)]
    assert len(drawn[0]) == 2 and drawn[0] == drawn[1] != drawn[2]


def test_with_no_inputs_the_example_is_the_start_symbol_unless_there_is_a_reader():
    gusts = Model(grammar(GUSTS))
    assert choose_examples(gusts, [], 5, 0) == [Row()]
    assert choose_examples(gusts, [], 0, 0) == choose_examples(MODEL, [], 5, 0) == []


def test_scores_are_those_worked_out_by_hand(evaluation):
    # Four of the six texts are exact. Each of the others has the second of five words wrong,
    # which leaves it 4 of 5 words, 2 of 4 pairs, 1 of 3 triples and neither run of four.
    bleu = f"{(28 / 30 * 20 / 24 * 14 / 18 * 8 / 12) ** 0.25:.3f}"
    page = report(evaluation=evaluation, corpus="cafes.csv")
    assert texts(page, ".tiles div")[1] == f"{bleu} held-out BLEU, for greedy"
    charts = {chart.h3.text: bars(chart) for chart in page.select("#scores .chart")}
    assert charts["Held-out BLEU-4"] == [("greedy", 100, bleu)]
    assert charts["Mean words in a text"] == [("greedy", 100, "5.0"), ("corpus", 100, "5.0")]
    assert table(page, "Held-out and training scores")[1][:2] == ["greedy", bleu]
    assert table(page, "Words in a text")[1] == ["greedy", "5.00", "+0.0%", "5", "5"]
    assert "Processor time" not in page.text


def test_the_best_system_leads_and_bars_are_shares_of_its_score(evaluation):
    [greedy] = evaluation.systems
    systems = [
        replace(greedy, name=name, test={m: s._replace(value=x) for m, s in greedy.test.items()})
        for name, x in (("greedy", 0.2), ("viterbi", 0.8))
    ]
    page = report(evaluation=replace(evaluation, systems=systems, untrained={"ngram": "No rows."}))
    assert texts(page, ".tiles div")[1] == "0.800 held-out BLEU, for viterbi"
    assert bars(page.select_one(".chart")) == [("viterbi", 100, "0.800"), ("greedy", 25, "0.200")]
    assert texts(page, ".notice") == ["ngram could not be trained: No rows."]


def test_a_report_without_scores_says_why():
    assert texts(report(unscored="Too few."), "#scores p") == ["There are no scores. Too few."]


def test_ratings_are_those_worked_out_by_hand():
    # The means are 6 and 2, and each variance is 1. So the margin is t(2) / √3 = 4.303 / 1.732,
    # and F is (3 × 2² + 3 × 2²) / 1.
    rated = study([(5, 1), (6, 2), (7, 3)], model_hash(MODEL))
    page = report(studies=[("first.pcrustudy", rated)])
    assert texts(page, ".tiles div") == ["6 rules", "6 blind ratings"]
    assert "The model of this report was rated as greedy." in page.text
    counts, means = page.select(".ratings .chart")
    assert bars(means) == [("human", 85.7, "6.00 ± 2.48 A"), ("greedy", 28.6, "2.00 ± 2.48 B")]
    assert means.b["style"] == "left: 50.2%; width: 71.0%"
    assert "F(1, 4) = 24.000" in means.text
    assert texts(counts, "figcaption") == ["human", "greedy"]
    heights = [re.search(r"height: (\d)", bar["style"])[1] for bar in counts.select("i")]
    assert "".join(heights) == "0000555" + "5550000"


def test_a_single_rating_has_no_interval():
    page = report(studies=[("s", study([(7, 7)]))])
    assert [figure for *_, figure in bars(page.select(".chart")[1])] == ["7.00 A"] * 2
    assert not page.b and "too few or too alike" in page.text


def test_an_unrated_study_of_another_model_says_both():
    page = report(studies=[("s", study([], "another"))])
    assert texts(page, ".notice") == [
        "The model of this report is not one of those that were rated."
    ]
    assert texts(page, "h3") == ["What was rated"] and texts(page, ".tiles div") == ["6 rules"]


def test_users_text_stays_text_and_nothing_is_fetched(evaluation):
    row = Row(MARKUP, FERN.input, line=2)
    contents = Contents(
        MARKUP,
        MODEL,
        [SlideSource(MARKUP, MARKUP)],
        corpus=MARKUP,
        rows=[row],
        summaries=[NONE],
        examples=[row],
        labels={"name": MARKUP},
        evaluation=replace(evaluation, untrained={MARKUP: MARKUP}),
        studies=[(MARKUP, study([(7, 1), (6, 2)], model_hash(MODEL), MARKUP, MARKUP))],
    )
    page = parsed(html := report_page(contents))
    assert not page.mark and not page.script
    assert texts(page, "title, h1, p[dir]") == [MARKUP] * 3
    assert table(page, "Texts that the grammar cannot give")[1][1] == MARKUP
    assert table(page, "Comments")[2] == ["1", MARKUP, MARKUP, MARKUP]
    assert outside_references(html) == []
