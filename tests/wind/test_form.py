import pytest

from pcru_studio.engine.errors import InputError
from pcru_studio.evaluation.presentation.input_form import NONE, FormCell
from pcru_studio.wind.form import FORM
from pcru_studio.wind.reader import FIELDS
from tests.support.weather import VECTOR


def test_a_vector_is_put_in_plain_words():
    assert FORM.build("1 SSW 16 20 28 32 0600 2 SSE - - - - NOTIME 3 - - 08 - - 0000").facts() == [
        "Period 1. Time: 06:00; Direction: SSW; Lowest speed: 16; Highest speed: 20; "
        "Gusts from: 28; Gusts up to: 32",
        "Period 2. Direction: SSE",
        "Period 3. Time: 24:00; Highest speed: 08",
    ]


@pytest.mark.parametrize(
    ("spelling", "words"),
    [
        ("N", "N"),
        ("VAR", "variable"),
        ("CVAR", "cyclonic"),
        ("S-SW", "S to SW"),
        ("M-VAR", "mainly variable"),
        ("ORVAR-SE", "variable or SE"),
        ("MVAR-S-SE", "mainly variable or S to SE"),
    ],
)
def test_a_direction_is_put_in_plain_words_and_written_back_as_it_was(spelling, words):
    input_form = FORM.build(vector := f"1 {spelling} - - - - NOTIME")
    assert input_form.facts() == [f"Direction: {words}"]
    assert FORM.write(input_form) == vector


def test_the_corpus_spelling_is_written_back_in_the_papers():
    typed = "[[1,_SSW,16,20,-,-,0600],[4,_SSE,-,-,-,-,-1],[9,_VAR,04,08,-,-,0000]]"
    assert FORM.write(FORM.build(typed)) == VECTOR


def test_a_blank_input_starts_from_the_example():
    assert FORM.write(FORM.build(" ")) == VECTOR


def test_the_choices_are_every_hour_and_point_and_whatever_else_the_vector_has():
    time, direction, *speeds = FORM.build("1 S-SW 10 14 - - 0130").parts[0].questions
    assert [label for _, label in time.options[:4]] == [NONE, "01:00", "01:30", "02:00"]
    assert len(time.options) == 1 + 24 + 1 and len(direction.options) == 1 + 16 + 2 + 1
    assert time.closed and direction.closed
    assert [(each.numeric, each.hint) for each in speeds] == [(True, "Knots, from 0 to 199")] * 4


def test_periods_are_numbered_afresh_after_edits():
    edited = FORM.build(VECTOR).without_part(0).with_part().with_value(FormCell(2, "low"), "")
    assert edited.repeats
    assert FORM.write(edited) == "1 SSE - - - - NOTIME 2 VAR 04 08 - - 2400 3 VAR - 08 - - 2400"


def test_a_space_in_a_speed_does_not_shift_the_other_fields():
    edited = FORM.build("1 S 10 - - - 0600").with_value(FormCell(0, "high"), "1 4")
    assert FORM.write(edited) == "1 S 10 14 - - 0600"


def test_a_mistyped_speed_is_named_when_the_vector_is_read():
    edited = FORM.build(VECTOR).with_value(FormCell(1, "low"), "ten")
    with pytest.raises(InputError, match=r'Segment 2 .* lowest speed is "TEN"'):
        FORM.build(FORM.write(edited))


def test_each_field_of_the_reader_is_asked_for_or_comes_from_questions():
    asked = {question.name for question in FORM.build(VECTOR).parts[0].questions}
    assert sorted([*asked, *FORM.derived]) == sorted(FIELDS)
    assert all(set(derived.questions) <= asked for derived in FORM.derived.values())
