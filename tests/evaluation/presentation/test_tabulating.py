import json

import pytest

from pcru_studio import Row
from pcru_studio.evaluation.presentation.data_table import stated
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.linked_text import matched_html
from pcru_studio.evaluation.presentation.rendering import render
from pcru_studio.evaluation.presentation.slides import input_tables
from pcru_studio.evaluation.presentation.table_html import tables_html
from tests.evaluation.reports.pages import parsed, texts
from tests.support.grammars import grammar


def tables(rules, data, labels=None):
    rules = grammar(rules if rules.startswith("input") else f"input json -> S\n{rules}")
    row = data if isinstance(data, Row) else Row(input=json.dumps(data))
    return input_tables(FormBuilder(rules, [row], labels), row)


def laid_out(made):
    page = parsed(tables_html(made))
    return [[texts(row, "th, td") for row in table.select("tr")] for table in page.select("table")]


@pytest.mark.parametrize(
    ("name", "value", "line"),
    [
        ("Speed (mph)", "30", "Speed: 30 mph"),
        ("Speed (mph)", "30 knots", "Speed (mph): 30 knots"),
        ("price_eur", "-4.50", "Price: -€4.50"),
        ("priceGBP", "1234567", "Price: £1\u202f234\u202f567"),
        ("length_in_km", "3", "Length: 3 km"),
        ("temp_c", "21", "Temp: 21°C"),
        ("Goals (home)", "2", "Goals (home): 2"),
        ("temp_min", "2", "Temp min: 2"),
        ("cost_per_kg", "2", "Cost per kg: 2"),
        ("postcode", "10115", "Postcode: 10115"),
        ("act", "give_opinion", "Act: give opinion"),
        ("isOpen", "true", "Is open: yes"),
    ],
)
def test_a_columns_name_gives_its_label_and_unit(name, value, line):
    made = tables(f"input columns -> S\nS -> {{`{name}`}}", Row(columns={name: value}))
    assert stated(made) == [line]


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        ('S -> {money(x, "EUR")} | {x}', "€0.5"),
        ('S -> {money(x, "USD")} million', "$0.5 million"),
        ('S -> {money(x, "EUR")} | {money(x, "GBP")}', "0.5"),
        ('S -> {money(x * 100, "EUR")}', "0.5"),
        ('let x = x / 100\nS -> {money(x, "EUR")}', "0.5"),
        ('S -> "£{compact(x)}"', "£0.5"),
        ("S -> {percent(x)}", "50%"),
        ('S -> "{x}%"', "0.5%"),
        ('S -> {unit(x, "hour")}', "0.5 hours"),
        ("S -> {x} km | about {number(x, 1)} km away", "0.5 km"),
        ("S -> {x} km | {x} in all", "0.5"),
        ("S -> {x} miles per hour", "0.5 miles per hour"),
        ("S -> {x} to {x + 1} kg", "0.5 kg"),
        ("S -> {x} came", "0.5"),
        ("S -> {x} Unit\nUnit -> kt | knots", "0.5 knots"),
        ("S -> Far({x})\nFar(Number) -> Long(Number)\nLong(Number) -> {Number} km", "0.5 km"),
        ("input json -> S(x)\nS(Number) -> {Number} mph", "0.5 mph"),
    ],
)
def test_the_rules_give_a_unit_where_they_agree(rules, shown):
    assert stated(tables(rules, {"x": 0.5})) == [f"X: {shown}"]


def test_a_label_outranks_the_rules_and_need_not_repeat_the_names_unit():
    assert stated(tables("S -> {x} km", {"x": 2}, {"x": "Way (miles)"})) == ["Way: 2 miles"]
    assert stated(tables("S -> {w_kg}", {"w_kg": 2}, {"w_kg": "Weight"})) == ["Weight: 2 kg"]


def test_an_argument_has_a_unit_with_no_input_line():
    rules = grammar("type Speed = 1..99\nstart Blow(Speed)\nBlow(Speed) -> {Speed} mph")
    assert stated(input_tables(FormBuilder(rules), Row(input="Blow(30)"))) == ["Speed: 30 mph"]


def test_records_are_columns_and_a_domain_knows_its_units():
    made = tables("input wind -> S\nS -> x", Row(input="1 SSW 16 20 - - 0600 2 VAR - 8 - - 1200"))
    assert laid_out(made) == [
        [
            ["Period", "1", "2"],
            ["Time", "06:00", "12:00"],
            ["Direction", "SSW", "variable"],
            ["Lowest speed (knots)", "16", "–"],
            ["Highest speed (knots)", "20", "8"],
        ]
    ]


def test_many_records_are_cut_into_tables_that_fit_a_phone():
    made = laid_out(tables("S -> {x}", [{"x": n} for n in range(5)]))
    assert [table[1] for table in made] == [["X", "0", "1", "2"], ["X", "3", "4"]]


def test_a_list_has_a_table_of_its_own_which_counts_what_it_leaves_out():
    legs = [{"to": "Ayr", "far": n} for n in range(42)]
    made = tables("S -> {name} {each legs: {to} {far} km}", {"name": "Tour", "legs": legs})
    own, listed = laid_out(made)
    assert own == [["Name", "Tour"]] and len(listed) == 41
    assert listed[:2] == [["", "To", "Far (km)"], ["1", "Ayr", "0"]]
    assert "And 2 more." in tables_html(made)


def test_matching_finds_items_grouped_numbers_and_the_name_of_a_yes_or_no():
    data = {"on": "Xbox, PC", "sold": 3456, "rank": 3, "has_mac_port": "no", "has_bsd_port": "no"}
    made = tables("S -> " + " ".join(f"{{{name}}}" for name in data), data)
    page = parsed(matched_html(render("3,456 sold for PC, at 3.5 each. No Mac port.", ""), made))
    assert [(each.text, each["title"]) for each in page.select("span")] == [
        ("3,456", "Sold: 3456."),
        ("PC", "On: Xbox, PC."),
        ("Mac", "Has mac port: no."),
    ]
