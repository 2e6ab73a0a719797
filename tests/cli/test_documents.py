"""Texts with markup in the pages that experts get."""

import json
from pathlib import Path

import pytest

from pcru_studio.evaluation.studies.rater_pages import rater_page
from pcru_studio.evaluation.studies.study_file import load_study
from tests.evaluation.reports.pages import outside_references, parsed, texts
from tests.support import documents

FILES = "g.pcru", "c.csv"


@pytest.fixture(autouse=True, params=["HTML", "MARKDOWN"])
def files(request, write):
    write("g.pcru", getattr(documents, request.param))
    write("c.csv", documents.CORPUS)


def page(name):
    html = Path(name).read_text("utf-8")
    assert outside_references(html) == []
    return parsed(html)


def new_study(pcru, systems):
    size = "--inputs", "2", "--raters", "2"
    done = pcru("study", "new", *FILES, "-o", "s.pcrustudy", "--systems", systems, *size)
    assert done.status == 0, done.err
    content = json.loads(page("s-pages/rater-01.html").select_one("#content").string)
    return done, [parsed(each["html"]) for each in content["practice"] + content["trials"]]


def test_slides_render_the_grammars_texts_and_not_the_corpuss(pcru):
    assert pcru("present", *FILES, "-o", "p.html").status == 0
    human, greedy, _ = page("p.html").select("section")[0].select(".document")
    assert human.text == "The Kettle is light and <b>cheap</b>."
    assert texts(greedy, "h1, h2, em") == ["Kettle", "new", "Details"]
    assert texts(greedy, "li") == ["costs 30 pounds", "fits a bag"]
    assert "Kettle" in greedy.select_one("h1 span")["title"]
    assert greedy.select_one("li :is(b, strong) span")["title"] == "Price: 30 pounds."


def test_so_does_the_report(pcru):
    assert pcru("report", *FILES, "-o", "r.html", "--no-scores").status == 0
    assert set(texts(page("r.html"), ".document h1")) == {"Kettle", "Lamp", "Stool"}


def test_hidden_slides_have_markup_in_all_texts_or_in_none(pcru):
    pcru("present", *FILES, "--hide", "-o", "p.html")
    shown = page("p.html").select(".document")
    assert {tag.name for each in shown for tag in each.find_all()} == {"p", "span"}
    assert not {*"<>#*"} & {letter for each in shown for letter in each.text}
    pcru("present", *FILES, "--hide", "--systems", "greedy,random", "-o", "p.html")
    assert texts(page("p.html"), ".document h1 [title]")[:2] == ["Kettle", "Kettle"]


def test_a_study_with_a_plain_corpus_shows_no_markup(pcru):
    done, shown = new_study(pcru, "human,greedy")
    assert "without it" in done.out + done.err
    assert {tag.name for each in shown for tag in each.find_all()} == {"p"}
    assert not {*"<>#*"} & {letter for each in shown for letter in each.text}
    assert '"document' not in Path("s.pcrustudy").read_text("utf-8")


def test_a_study_of_documents_is_rendered_and_is_still_version_1(pcru):
    _, shown = new_study(pcru, "greedy,random")
    assert all(len(each.select("h1, h2, li")) == 4 for each in shown)
    stored = json.loads(Path("s.pcrustudy").read_text("utf-8"))
    assert stored["version"] == 1
    assert not {*"<>#*"} & {*"".join(stored["items"][0]["texts"])}
    for item in stored["items"]:
        item["documents"] = ['<img src="x" onerror="go()" alt="edited">'] * 2
    Path("s.pcrustudy").write_text(json.dumps(stored))
    made = rater_page(load_study(Path("s.pcrustudy")), 1)
    assert "edited" in made and "onerror" not in made


def test_a_rater_sees_the_document_in_a_browser(pcru, browser):
    new_study(pcru, "greedy,random")
    browser.get(Path("s-pages/rater-01.html").resolve().as_uri())
    browser.find_element("id", "start").click()
    heading, first, second = browser.find_elements("css selector", "#text h2, #text li")
    assert (heading.text, second.text) == ("Details", "fits a bag")
    assert heading.location["y"] < first.location["y"] < second.location["y"]
