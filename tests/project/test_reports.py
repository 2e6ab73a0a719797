from dataclasses import replace

import pytest

from pcru_studio import Model
from pcru_studio.engine.model.settings import PAPER
from pcru_studio.engine.progress import no_progress
from pcru_studio.engine.treebank.pool import summarise
from pcru_studio.evaluation.scores.running import evaluate
from pcru_studio.evaluation.scores.splits import Design
from pcru_studio.evaluation.studies.study_file import save_study
from pcru_studio.project.project_file import ModelEntry
from pcru_studio.project.reports import ReportRequest, first_model, make_report, slide_sources
from pcru_studio.project.text_sources import TextSources
from tests.evaluation.cafes import CAFES, CORPUS, FERN, MODEL, ROWS
from tests.evaluation.reports.pages import parsed, study, table, texts

MAIN = TextSources([ModelEntry("main")])
BOB = TextSources([ModelEntry("bob", where=("author=Bob",))])
REQUEST = ReportRequest("Cafes", MAIN, {}, scores=False)
SUMMARIES = summarise(CAFES, ROWS, processes=1)
MODES = ["greedy", "roulette", "viterbi", "ngram", "random"]


def report(model=MODEL, evaluation=None, **request):
    request = replace(REQUEST, **request)
    return parsed(make_report(request, model, CORPUS, SUMMARIES, no_progress, evaluation))


def scored(page):
    return sorted(row[0] for row in table(page, "Held-out and training scores")[1:])


@pytest.mark.parametrize("summaries", [(), SUMMARIES])
@pytest.mark.parametrize(("sources", "verb"), [(MAIN, "is"), (BOB, "remains")])
def test_the_first_model_learns_from_its_own_rows(sources, verb, summaries):
    model = first_model(sources, CAFES, CORPUS, no_progress, summaries)
    assert model.generate(ROWS[0]) == f"Fern {verb} a coffee shop"


def test_each_source_of_a_slide_gets_its_title_model_and_mode():
    chosen = MAIN.look_up(["human", "author=Bob:viterbi"])
    human, bob = slide_sources(chosen, MAIN.study_systems(chosen, CAFES, CORPUS), no_progress)
    assert (human.name, human.title, human.model) == ("human", "A person's text", None)
    assert (bob.title, bob.mode) == ("Bob: Likeliest as a whole", "viterbi")
    assert bob.model.generate(ROWS[0]) == "Fern remains a coffee shop"


def test_saved_examples_come_first_and_are_shown_in_every_mode():
    extra = {"example": [{"input": FERN.input, "text": "Go!"}], "labels": {"stars": "Rating"}}
    page = report(extra=extra, examples=2)
    saved, *drawn = page.select(".slide")
    assert len(drawn) == 2 and not page.select("#scores")
    assert texts(saved, ".data tr") == ["Name Fern", "Eat type cafe", "Rating (stars) 4"]
    assert [title.split("(")[1][:-1] for title in texts(saved, ".whose")] == ["human", *MODES]
    assert texts(saved, "p")[:2] == ["Go!", FERN.text]
    assert "6 of the corpus's 6 texts (100%)" in page.text


def test_the_corpus_is_named_without_its_folder():
    assert "learned from cafes.csv." in report().text
    page = report(available=replace(MAIN, synthetic=True))
    assert "learned from cafes.csv (synthetic)." in page.text
    assert "The corpus is synthetic." in texts(page, ".findings p")


def test_with_no_corpus_there_is_no_coverage_and_no_score():
    model = first_model(MAIN, CAFES, None, no_progress)
    page = parsed(make_report(replace(REQUEST, scores=True), model, None, (), no_progress))
    assert isinstance(model, Model) and "has not been trained" in page.text
    assert texts(page, "h2") == []


def test_every_mode_is_cross_validated_and_the_same_seed_gives_the_same_page():
    page = report(scores=True, seed=3)
    assert scored(page) == sorted(MODES)
    assert "5-fold cross-validation, seed 3, 6 inputs tested" in page.text
    assert str(page) == str(report(scores=True, seed=3))


def test_an_evaluation_that_is_given_is_not_run_again():
    given = evaluate(CAFES, ROWS, ["viterbi"], PAPER, Design())
    assert scored(report(evaluation=given, scores=True)) == ["viterbi"]


def test_too_few_rows_of_the_models_own_give_a_reason_and_no_advice_about_folds():
    assert texts(report(available=BOB, scores=True), "#scores p") == [
        "There are no scores. 5 folds need at least 5 different inputs, and the corpus has 2."
    ]


def test_a_system_without_modes_has_one_text():
    sources = TextSources([ModelEntry("main", system="pbsmt-unstructured")])
    model = first_model(sources, CAFES, CORPUS, no_progress, SUMMARIES)
    page = report(model, available=sources, examples=1)
    names = [title.rpartition("(")[2][:-1] for title in texts(page, ".whose")]
    assert names == ["human", "pbsmt-unstructured"]


def test_studies_are_read_from_their_files(tmp_path):
    save_study(study([(7, 5)]), path := tmp_path / "first.pcrustudy")
    page = report(studies=[path])
    assert texts(page, ".ratings h2") == ["Ratings: first.pcrustudy"]
    assert "2 ratings of 2 systems" in page.text
