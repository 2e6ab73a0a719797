import hashlib
import re
from dataclasses import replace

import pytest

from pcru_studio import Model, Row, save_model
from pcru_studio.engine.model.settings import PAPER
from pcru_studio.engine.treebank.parse import Summary
from pcru_studio.evaluation.presentation.slides import SlideSource
from pcru_studio.evaluation.reports.findings import ReportFinding
from pcru_studio.evaluation.reports.report import Contents, choose_examples, report_page
from pcru_studio.evaluation.scores.figures import METRICS
from pcru_studio.evaluation.scores.running import evaluate
from pcru_studio.evaluation.scores.splits import Design
from pcru_studio.evaluation.studies.systems import model_hash
from tests.evaluation.cafes import CAFES, FERN, MODEL, ROWS
from tests.evaluation.reports.pages import (
    MARKUP,
    data,
    outside_references,
    parsed,
    study,
    table,
    texts,
    verdict,
)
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
    assert texts(page, "h1, h2") == ["Cafes"] and "from 6 rules" in page.text
    assert "has not been trained" in page.text and "Nobody has rated" in page.text
    assert not page.select(".notice")
    save_model(MODEL, file := tmp_path / "m.pcrumodel")
    assert hashlib.sha256(file.read_bytes()).hexdigest() in page.text


def test_a_synthetic_corpus_is_named_with_a_warning():
    page = report(corpus="cafes.csv", synthetic=True)
    assert "that learned from cafes.csv." in page.text
    assert verdict(page)[-1] == ("warning", "The corpus is synthetic.")


def test_coverage_counts_the_rows_and_lists_those_that_fail():
    page = coverage([FULL, PARTIAL, FULL, FULL, NONE, FULL, FULL, PARTIAL])
    assert verdict(page)[1] == (
        "warning",
        "The rules can reproduce 5 of the corpus's 8 texts (62.5%).",
    )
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
    assert verdict(coverage([FULL] * 2999 + [NONE]))[1][1].endswith("3,000 texts (99.9%).")
    page = coverage([FULL] * 3)
    assert verdict(page)[1] == ("good", "The rules can reproduce 3 of the corpus's 3 texts (100%).")
    assert not page.table


@pytest.mark.parametrize(("failed", "ending"), [(10, ""), (11, ": the first 10")])
def test_ten_failing_rows_are_listed(failed, ending):
    rows = table(coverage([NONE] * failed), f"Texts that the grammar cannot give{ending}")
    assert [row[0] for row in rows[1:]] == [str(line) for line in range(2, 12)]


def test_examples_have_the_projects_labels_and_each_sources_name():
    section = report(examples=[FERN], labels={"eatType": "Sort"}, seed=7).select_one("#examples")
    assert data(section) == [["Name", "Fern"], ["Sort", "cafe"], ["Stars", "4"]]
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
    charts = {chart.h3.text: bars(chart) for chart in page.select("#scores .chart")}
    assert charts["Held-out BLEU-4"] == [("greedy", round(100 * float(bleu), 1), bleu)]
    assert table(page, "Held-out and training scores")[1][:2] == ["greedy", bleu]
    assert table(page, "Words in a text")[1] == ["greedy", "5.00", "+0.0%", "5", "5"]
    assert "Processor time" not in page.text


def test_the_best_system_leads_and_bars_are_on_a_fixed_scale(evaluation):
    [greedy] = evaluation.systems
    systems = [
        replace(greedy, name=name, test={m: s._replace(value=x) for m, s in greedy.test.items()})
        for name, x in (("greedy", 0.2), ("viterbi", 0.8))
    ]
    page = report(evaluation=replace(evaluation, systems=systems, untrained={"ngram": "No rows."}))
    bleu, nist = page.select(".chart")
    assert bars(bleu) == [("viterbi", 80, "0.800"), ("greedy", 20, "0.200")]
    assert bars(nist) == [("viterbi", 5.3, "0.800"), ("greedy", 1.3, "0.200")]
    assert texts(page, ".axis") == ["0 0.5 1", "0 7.5 15"]
    assert texts(page, ".notice") == ["ngram could not be trained: No rows."]


def test_a_report_without_scores_says_why():
    assert texts(report(unscored="Too few."), "#scores p") == ["There are no scores. Too few."]


def test_ratings_are_those_worked_out_by_hand():
    # The means are 6 and 2, and each variance is 1. So the margin is t(2) / √3 = 4.303 / 1.732,
    # and F is (3 × 2² + 3 × 2²) / 1.
    rated = study([(5, 1), (6, 2), (7, 3)], model_hash(MODEL))
    page = report(studies=[("first.pcrustudy", rated)])
    assert "The model of this report was rated as greedy." in page.text
    means, counts = page.select(".ratings .chart")
    assert bars(means) == [("human", 83.3, "6.00 ± 2.48"), ("greedy", 16.7, "2.00 ± 2.48")]
    assert texts(means, ".axis") == ["1 4 7"]
    assert means.b["style"] == "left: 41.9%; width: 58.1%"  # it stops at the top of the scale
    assert "F(1, 4) = 24.000" in page.select_one("#statistics").text
    assert [row[-1] for row in table(page, "Clarity: means")] == ["Subsets", "A", "B"]
    assert texts(counts, "figcaption") == ["human", "greedy"]
    heights = [re.search(r"height: (\d)", bar["style"])[1] for bar in counts.select("i")]
    assert "".join(heights) == "0000333" + "3330000"


def test_a_single_rating_has_no_interval():
    page = report(studies=[("s", study([(7, 7)]))])
    assert [figure for *_, figure in bars(page.select(".chart")[0])] == ["7.00"] * 2
    assert not page.b and "too few or too alike" in page.text


def test_an_unrated_study_of_another_model_says_both():
    page = report(studies=[("s", study([], "another"))])
    assert texts(page, ".notice") == [
        "The model of this report is not one of those that were rated."
    ]
    assert texts(page, "h3") == ["The ratings of s", "What was rated"]


def rated(pairs, digest=None):
    return [("s", study(pairs, digest or model_hash(MODEL)))]


@pytest.mark.parametrize(
    ("tones", "answer"),
    [
        (["good"], ("good", "Every check in this report passed.")),
        (["warning", "good"], ("warning", "No check failed, but 1 point is in doubt.")),
        (["error", "warning", "error"], ("error", "Not ready to publish: 2 checks failed.")),
    ],
)
def test_the_answer_follows_from_the_worst_finding(tones, answer):
    findings = [ReportFinding(tone, f"It is {tone}.") for tone in tones]
    lines = verdict(report(findings=findings, studies=rated([(6, 6), (7, 7)] * 5)))
    assert lines[:-1] == [answer, *(each[:2] for each in findings)]


def test_each_tone_has_a_sign_and_a_name_and_details_are_nested():
    page = report(findings=[ReportFinding("good", "a"), ReportFinding("error", "b", ("c", "d"))])
    signs = [(each.text, each["aria-label"]) for each in page.select(".findings .sign")]
    assert signs == [("✓", "Good"), ("✕", "Bad"), ("?", "Doubtful")]
    assert texts(page, ".findings .error ul li") == ["c", "d"]


def test_no_coverage_at_all_is_no_error():
    page = coverage([NONE] * 4)
    assert {tone for tone, _ in verdict(page)} == {"warning"}
    assert "says nothing about whether the generated texts are fit" in page.select_one("li").text


@pytest.mark.parametrize(
    ("pairs", "tone", "ending"),
    [
        ([(6, 5), (5, 6)] * 5, "good", "good."),
        ([(7, 5), (7, 6)] * 5, "warning", "worse than the corpus's."),
        ([(4, 4), (5, 5)] * 5, "warning", "middling."),
        ([(7, 3), (7, 4)] * 5, "error", "poor."),
        ([(7, 1)] * 9, "warning", "too few to go by."),
    ],
)
def test_the_verdict_on_ratings(pairs, tone, ending):
    [_, (found, text)] = verdict(report(studies=rated(pairs)))
    assert found == tone and text.endswith(ending)


def test_only_ratings_of_this_model_count_and_they_stand_beside_the_corpuss():
    pairs = [(7, 3), (7, 4)] * 5
    assert texts(report(studies=rated(pairs)), ".findings li li") == [
        "Clarity: 3.50 out of 7, against 7.00 for the corpus's texts.",
        "From 10 blind ratings of “greedy” by 1 rater.",
    ]
    [_, (tone, text)] = verdict(report(studies=rated(pairs, "another")))
    assert tone == "warning" and "none from this version" in text


def test_the_contents_lead_to_every_section_and_statistics_come_last_explained(evaluation):
    page = report(
        rows=[FERN],
        summaries=[FULL],
        examples=[FERN],
        evaluation=evaluation,
        studies=rated([(5, 1), (6, 2)]) * 2,
    )
    ids = [each["id"] for each in page.select("section")]
    assert ids[:2] == ["verdict", "contents"] and ids[-1] == "statistics"
    assert [link["href"][1:] for link in page.select("#contents a")] == ids[2:]
    figures = page.select("#statistics :is(.chart, .table)")
    assert len(figures) > 10 and all(each.select_one(".meaning").text for each in figures)
    assert len(page.select("#statistics .chart")) == len(METRICS)
    earlier = " ".join(texts(page, "section:not(#statistics)"))
    assert not re.search("BLEU|NIST|ANOVA|Tukey|Pearson", earlier)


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
        findings=[ReportFinding("good", MARKUP, (MARKUP,))],
        evaluation=replace(evaluation, untrained={MARKUP: MARKUP}),
        studies=[(MARKUP, study([(7, 1), (6, 2)], model_hash(MODEL), MARKUP, MARKUP))],
    )
    page = parsed(html := report_page(contents))
    assert not page.mark and len(page.select("script")) == 1
    assert texts(page, ".findings li li").count(MARKUP) == 1 and ("good", MARKUP) in verdict(page)
    assert texts(page, "title, h1, p[dir]") == [MARKUP] * 3
    assert table(page, "Texts that the grammar cannot give")[1][1] == MARKUP
    assert table(page, "Comments")[2] == ["1", MARKUP, MARKUP, MARKUP]
    assert outside_references(html) == []
