"""Whatever is put in the form, the grammar's reader reads the same."""

from random import Random

import pytest

from pcru_studio import load_corpus, load_grammar
from pcru_studio.engine import bundled
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.grammar.values import number, string
from pcru_studio.engine.records import json_values
from pcru_studio.engine.records.readers import READERS, Reader
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.form_to_row import editable_input, row_of
from pcru_studio.evaluation.presentation.input_form import FormCell, InputForm
from tests.support.grammars import grammar

PIECES = [*"'\"‘’“”,;:=&()[]{}\\ \t\n#|", "a", "n", "7", "é", "🌧", "', ", '", ', " , ", "x="]
KNOWN = ["Fish 'n', Chips", "present", "n", "1,000", "04", "[1,2]", '["a"]', "[]", "{}", '"a"']
KNOWN += ['["a", "b"]', '["a", ""]', "[NaN]", "null", "{Text}", "a', b\", c]", "Text1"]
RULES = "S(Text1, Text2) -> {Text1} {Text2}"


def pairs():
    chance = Random(0)
    made = ("".join(chance.choices(PIECES, k=chance.randint(1, 8))).strip() for _ in range(1500))
    values = [*KNOWN, *filter(None, made)]
    return zip(values, chance.sample(values, len(values)), strict=True)


def filled(input_form, names, values):
    for name, value in zip(names, values, strict=True):
        input_form = input_form.with_value(FormCell(len(input_form.parts) - 1, name), value)
    return input_form


@pytest.mark.parametrize(
    ("reader", "row", "names"),
    [
        ("slots", Row(input="a[x], b[y]"), ("a", "b")),
        ("slots", Row(input="inform(a=x, b=y)"), ("a", "b")),
        ("slots", Row(input="hello() inform(a=x, b=y)"), ("act", "b")),
        ("json", Row(input='{"a": "x", "b": "y"}'), ("a", "b")),
        ("json", Row(input='[{"a": 1}, {"a": "x", "b": "y"}]'), ("a", "b")),
        ("columns", Row(columns={"a": "x", "b": "y"}), ("a", "b")),
    ],
)
def test_any_value_reads_back_the_same(reader, row, names):
    rules = grammar(f"input {reader} -> S({', '.join(names)})\n{RULES}")
    input_form, forms = FormBuilder(rules).of(row), FormReader(rules)
    for values in pairs():
        written = row_of(filled(input_form, names, values))
        items = forms.of_row(written).items
        assert len(items) == len(input_form.parts), written
        assert items[-1].arguments == tuple(map(string, values)), written


def test_any_value_reads_back_the_same_in_rule_syntax():
    rules = grammar(f'start S("x", "y")\n{RULES}')
    form_builder, forms = FormBuilder(rules), FormReader(rules)
    for values in pairs():
        written = row_of(filled(form_builder.of(Row()), "01", values))
        assert forms.of_row(written).items[0].arguments == tuple(map(string, values)), written
        assert tuple(form_builder.of(written).parts[0].values.values()) == values


@pytest.mark.parametrize("given", ["a", '"a"', "12", '"12"', '""', '" b"', '"n"', "n", "Any"])
def test_an_argument_that_is_left_alone_keeps_its_kind(given):
    form_builder = FormBuilder(grammar('type Any = a | "a" | n | Int | Text\nS(Any) -> x'))
    assert row_of(form_builder.of(Row(input=f"S({given})"))).input == f"S({given})"


def test_a_number_is_typed_where_the_type_has_numbers():
    rules = grammar("start S(1)\nS(Int) -> {Int}")
    written = row_of(filled(FormBuilder(rules).of(Row()), "0", ["-12"]))
    assert FormReader(rules).of_row(written).items[0].arguments == (number("-12"),)


@pytest.mark.parametrize("reader", ["slots", "json", "columns"])
def test_a_list_that_is_left_alone_keeps_its_items(reader):
    form_builder = FormBuilder(grammar(f"input {reader} -> each a (S(item, item))\n{RULES}"))
    for values in [("a; b", "c"), *list(pairs())[:300]]:
        for cell in values[0], json_values.as_text(list(values)):
            slot = f"a:{json_values.as_text([cell])[1:-1]}"
            row = Row(input=slot if reader == "slots" else f'{{"a"{slot[1:]}}}')
            written = row_of(form_builder.of(row))
            [record] = READERS[reader].read(written.input, written.columns)
            assert json_values.items(record.get("a", "")) == json_values.items(cell), written


@pytest.mark.parametrize("names", [("a", "b"), ("Price (£)", "b")])
def test_cells_that_are_shown_for_editing_read_back_the_same(names):
    for values in pairs():
        row = Row(columns=dict(zip(names, values, strict=True)))
        [record] = READERS["columns"].read(editable_input(row), {})
        assert tuple(record[name.replace(" ", "_")] for name in names) == values, row


def test_every_choice_in_the_wind_form_reads_back_the_same():
    form_builder = FormBuilder(grammar("input wind -> S\nS -> x"))
    input_form = form_builder.of(Row(input="1 SSW 16 20 - - 0600 2 SSE 10 14 - - NOTIME"))
    for question in input_form.parts[-1].questions[:2]:
        for value, _ in question.options:
            changed = filled(input_form, [question.name], [value])
            assert form_builder.of(row_of(changed)).parts[-1].values == changed.parts[-1].values


@pytest.mark.parametrize("name", bundled.grammar_names())
def test_a_row_of_each_example_means_the_same_after_a_trip_through_its_form(name):
    rules, rows = load_grammar(name), load_corpus(f"{name}-synthetic").rows[:15]
    form_builder, forms = FormBuilder(rules, rows), FormReader(rules)
    for row in rows:
        assert forms.of_row(row_of(form_builder.of(row))).items == forms.of_row(row).items, row


def test_a_typed_list_is_parted_at_its_semicolons():
    input_form = FormBuilder(grammar(f"input json -> each a (S(item, item))\n{RULES}")).of(Row())
    written = row_of(filled(input_form, "a", ["Ann ; ;Bob;"]))
    [record] = READERS["json"].read(written.input, {})
    assert list(json_values.items(record["a"])) == ["Ann", "Bob"]


def test_a_typed_input_is_edited_as_it_is_and_not_by_its_cells():
    assert editable_input(Row(input="a[ 1 ]", columns={"author": "Ann"})) == "a[ 1 ]"


def test_a_reader_that_cannot_write_says_so(monkeypatch):
    monkeypatch.setitem(READERS, "morse", Reader("morse", lambda *_: [], "..."))
    with pytest.raises(InputError, match="morse reader cannot be made from a form"):
        row_of(InputForm("morse", ()))
