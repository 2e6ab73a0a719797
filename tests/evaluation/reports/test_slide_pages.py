import json

from pcru_studio import Model, Row
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.slides import SlideSource, make_slide
from pcru_studio.evaluation.reports.slide_pages import slides_page
from pcru_studio.evaluation.studies.rater_pages import rater_page
from tests.evaluation.cafes import CAFES, FERN, MODEL, ROWS
from tests.evaluation.reports.pages import MARKUP, data, outside_references, parsed, study, texts
from tests.support.grammars import grammar

HUMAN, GREEDY = SlideSource("human", "A person"), SlideSource("greedy", "Usual", MODEL)
WIND = grammar("input wind -> S\nS -> x")


def html(rules, rows, sources=(HUMAN,), title="Cafes", labels=None, hidden=False, synthetic=False):
    slides = [make_slide(FormBuilder(rules, rows, labels), row, sources, 0) for row in rows]
    return slides_page(title, slides, hidden=hidden, synthetic=synthetic)


def test_each_input_has_a_section_with_its_facts_and_texts():
    page = parsed(html(CAFES, [FERN, ROWS[4]], [HUMAN, GREEDY]))
    assert texts(page, "section h2") == ["1 of 2", "2 of 2"]
    second = page.select("section")[1]
    assert data(second) == [["Name", "Vine"], ["Eat type", "cafe"]]
    assert texts(second, ".whose") == ["A person", "Usual"]
    assert texts(second, "p") == ["Vine remains a coffee shop", "Vine is a coffee shop"]
    assert not page.svg


def test_a_phrase_names_the_data_behind_it():
    page = parsed(html(CAFES, [FERN]))
    spans = [(span.text, span["title"]) for span in page.select("p span")]
    assert spans == [
        ("Fern", "Name: Fern."),
        ("is a", "Stars: 4."),
        ("coffee shop", "Eat type: cafe."),
        ("with 4 stars", "Stars: 4."),
    ]
    cells = {cell["data-cell"]: cell.text for cell in page.select("[data-cell]")}
    assert [cells[span["data-cells"]] for span in page.select("p span")] == [
        "Fern",
        "4",
        "cafe",
        "4",
    ]


def test_problems_stand_in_place_of_texts():
    page = parsed(html(CAFES, [Row(input="name[Inn], eatType[pub]")], [GREEDY]))
    assert texts(page, "section p") == ["It has no text for this data yet. Look at Eat type."]
    page = parsed(html(WIND, [Row("a text", "1 SSW 16")]))
    assert texts(page, "li") == ["1 SSW 16"]
    assert texts(page, "section p") == [
        "Segment 1 of the wind vector: it has only 3 of its fields."
    ]


def test_a_hidden_page_starts_with_letters_and_a_synthetic_one_says_so():
    plain = parsed(html(CAFES, [FERN]))
    assert not plain.body.get("class") and "synthetic" not in plain.main.text
    page = parsed(html(CAFES, [FERN], [HUMAN, GREEDY], hidden=True, synthetic=True))
    assert page.body["class"] == ["lettered", "hidden"]
    assert texts(page, ".letter") == ["Text A", "Text B"]
    assert "learned from synthetic texts" in page.main.text


def test_a_wind_is_drawn_in_colours_that_the_page_defines_and_nothing_is_fetched():
    made = html(WIND, [Row("a text", "1 SSW 16 20 30 - 0600 2 VAR - - - - 1200")])
    page = parsed(made)
    assert page.svg["aria-label"] == "SSW 16–20; then variable 16–20"
    inks = {shape.get(key) for shape in page.svg.find_all() for key in ("fill", "stroke")}
    assert len(inks := inks - {None, "none"}) == 6
    assert all(f"{ink.removeprefix('var(')[:-1]}:" in page.style.string for ink in inks)
    assert outside_references(made) == []
    assert "default-src 'none'" in page.select_one("meta[http-equiv]")["content"]


def test_users_text_stays_text():
    rules = grammar("input json -> S(direction, high)\nS(Text, Int) -> {Text} {Int}")
    rows = [Row(MARKUP, json.dumps({"direction": MARKUP, "high": 5})), Row(input=MARKUP)]
    rows.append(Row(input='{"direction": "N", "high": 1}'))  # so that there is a picture
    sources = [SlideSource(MARKUP, MARKUP), SlideSource("m", MARKUP, Model(rules))]
    page = parsed(html(rules, rows, sources, MARKUP, {"high": MARKUP}))
    assert not page.mark and len(page.select("script")) == 1
    assert page.title.text == MARKUP and texts(page, ".whose") == [MARKUP] * 3
    assert data(page)[:2] == [["Direction", MARKUP], [MARKUP, "5"]]
    assert texts(page, "li") == [MARKUP]
    assert texts(page, "p[dir]") == [MARKUP, f"{MARKUP} 5", "N 1"]
    assert page.select_one("p span")["title"] == f"Direction: {MARKUP}."
    assert page.svg["aria-label"] == f"{MARKUP} 5"


def test_a_raters_page_too_keeps_text_as_text_and_fetches_nothing():
    made = rater_page(study([], words=MARKUP), 1)
    page = parsed(made)
    assert not page.mark and texts(page, "title, #welcome h1, dt") == [MARKUP] * 3
    trials = json.loads(page.select_one("#content").string)["trials"]
    assert [trial["text"] for trial in trials] == [MARKUP] * 2
    assert outside_references(made) == []
