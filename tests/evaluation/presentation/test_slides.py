from dataclasses import replace

import pytest

from pcru_studio import Model, Row, train
from pcru_studio.evaluation.presentation.data_table import stated
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.slides import (
    SlideSource,
    hide_sources,
    input_tables,
    letter,
    make_slide,
)
from tests.evaluation.cafes import CAFES, FERN, MODEL, ROWS, RULES
from tests.support.grammars import grammar

HUMAN, GREEDY = SlideSource("human", "A person"), SlideSource("greedy", "Usual", MODEL)
JSON = grammar("input json -> S(a)\nS(Text) -> x")


def slide(row, *sources, seed=0):
    return make_slide(FormBuilder(CAFES), row, sources, seed)


def linked(slide_text):
    """The pieces of a text that lead to some data."""
    return [slide_text.text[each.start : each.end] for each in slide_text.phrases if each.cells]


def test_a_slide_has_the_text_of_each_source_in_order():
    made = slide(replace(FERN, text="Try Fern, a 4-star place."), HUMAN, GREEDY)
    assert [(each.name, each.title, each.text) for each in made.texts] == [
        ("human", "A person", "Try Fern, a 4-star place."),
        ("greedy", "Usual", "Fern is a coffee shop with 4 stars"),
    ]
    human, greedy = made.texts
    assert linked(human) == ["Fern", "4"]
    assert linked(greedy) == ["Fern", "is a", "coffee shop", "with 4 stars"]
    for each in made.texts:
        assert each.text == each.original


def test_a_row_with_no_text_has_no_human_text():
    assert [each.name for each in slide(Row(input=FERN.input), HUMAN, GREEDY).texts] == ["greedy"]


def test_the_mode_and_the_seed_reach_the_model():
    source = SlideSource("random", "Any", MODEL, "random")
    texts = [slide(ROWS[0], source, seed=seed).texts[0].text for seed in range(12)]
    assert texts == [MODEL.generate(ROWS[0], "random", seed) for seed in range(12)]
    assert set(texts) == {"Fern is a coffee shop", "Fern remains a coffee shop"}


def test_a_system_without_derivations_has_its_values_matched():
    learned = train(CAFES, ROWS, system="pbsmt-unstructured")
    [made] = slide(ROWS[0], SlideSource("pbsmt", "Phrases", learned)).texts
    assert linked(made) == ["Fern"]


def test_an_input_with_no_text_is_explained_without_rules():
    fewer = Model(grammar(RULES.replace("Sort(wine_bar) -> bar", "")))
    [made] = slide(Row(input="name[Fern], eatType[wine_bar]"), SlideSource("m", "M", fewer)).texts
    assert (made.text, made.problem) == ("", "It has no text for this data yet.")


def test_a_fault_in_the_data_is_passed_on():
    rules = grammar("input json -> S(high - low)\nS(Int) -> x")
    row, source = Row(input='{"high": "lots", "low": 1}'), SlideSource("m", "M", Model(rules))
    [made] = make_slide(FormBuilder(rules), row, [source], 0).texts
    assert "lots" in made.problem and not made.text


def test_an_unreadable_input_gives_one_sentence_and_no_texts():
    wind = FormBuilder(grammar("input wind -> S\nS -> x"))
    made = make_slide(wind, Row("a text", "1 SSW 16"), [HUMAN], 0)
    assert made.problem == "Segment 1 of the wind vector: it has only 3 of its fields."
    assert made.input_form is None and not made.texts
    assert hide_sources([made], 0)[0].problem == made.problem


def test_facts_are_in_plain_words_or_else_as_typed():
    assert stated(input_tables(FormBuilder(JSON), Row(input='{"a": "b"}'))) == ["A: b"]
    assert input_tables(FormBuilder(JSON), Row(input="{oops")) is None


def test_hidden_texts_differ_in_neither_case_nor_phrases_and_keep_their_originals():
    shouted = replace(FERN, text=FERN.text.upper())
    [hidden] = hide_sources([slide(shouted, HUMAN, GREEDY)], 0)
    assert [each.text for each in hidden.texts] == ["FERN IS A COFFEE SHOP WITH 4 STARS"] * 2
    assert [linked(each) for each in hidden.texts] == [["FERN", "4"]] * 2
    originals = {each.name: each.original for each in hidden.texts}
    assert originals == {"human": shouted.text, "greedy": FERN.text}


def test_the_hidden_order_varies_with_the_input_and_the_seed_and_nothing_else():
    rows = [Row("a text", f"name[Place {n}], eatType[cafe]") for n in range(16)]
    slides = [slide(row, HUMAN, GREEDY) for row in rows]

    def firsts(slides, seed):
        return [each.texts[0].name for each in hide_sources(slides, seed)]

    assert set(firsts(slides, 0)) == {"human", "greedy"}
    assert firsts(slides, 0) == firsts(slides[::-1], 0)[::-1] != firsts(slides, 1)


def test_hidden_texts_are_lettered_and_then_numbered():
    assert list(map(letter, (0, 25, 26))) == ["Text A", "Text Z", "Text 27"]


FAIR = """\
input slots -> S
say free
let kinds = split(stalls, ",")
S -> {date(opening_day)} {list kinds: Stall} Fee Size
Stall when item = "jam" -> preserves
Fee says free = "yes" -> gratis
Size when size = "big" -> large
"""
GOOD = {"opening_day": "2026-05-01", "stalls": "jam", "free": "yes", "size": "big"}


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("opening_day", "soon", 'Opens on must be a date or a time, but it is "soon".'),
        ("stalls", "jam, hats", "It has no text for this data yet. Look at Stalls."),
        ("free", "no", "It has no text for this data yet. Look at Free."),
        ("size", "yes", "It has no text for this data yet. Look at Size."),
    ],
)
def test_the_answer_at_fault_is_named_by_its_label(name, value, said):
    rules = grammar(FAIR)
    row = Row(input=", ".join(f"{k}[{v}]" for k, v in (GOOD | {name: value}).items()))
    builder = FormBuilder(rules, labels={"opening_day": "Opens on"})
    [made] = make_slide(builder, row, [SlideSource("m", "M", Model(rules))], 0).texts
    assert (made.problem, [cell.name for cell in made.at_fault]) == (said, [name])


def test_a_field_that_is_split_is_asked_with_its_own_separator():
    [part] = FormBuilder(grammar(FAIR)).of(Row()).parts
    [stalls] = [question for question in part.questions if question.name == "stalls"]
    assert (stalls.hint, stalls.is_list) == ("Items, with , between them", False)
