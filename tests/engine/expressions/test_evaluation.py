"""Expressions in whole grammars: what they print, and what goes wrong with bad data."""

import json
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from random import Random

import pytest

from pcru_studio import Model, PcruError, Row, parse
from pcru_studio.engine.errors import InputError, LimitError, NoRealisationError
from pcru_studio.engine.expressions.registry import FUNCTIONS
from pcru_studio.engine.loading import load_text
from tests.support import function_table

RECORD = {
    "a": 7, "half": 2.5, "zero": 0, "code": "007", "seven": "7.0", "Shop Name": "Mill Lane",
    "day": "30/09/2026", "later": "2 October 2026", "on": True, "first": "x", "price": "$1,200",
    "home": {"goals": 2, "ground": {"name": "Quay"}}, "home_town": "Ashby",
    "none": None, "empty": [],
    "xs": [{"n": "b", "v": 1}, {"n": "É", "v": 4}, {}, {"n": "a", "v": 1}, {"n": "c"}],
    "tags": ["Tea", "", None, "jam"],
}  # fmt: skip


def model(rules):
    return Model(load_text(f"input json -> S\n{rules}").require())


def printed(expression, record=RECORD, lines=""):
    try:
        return model(f"{lines}\nS -> {{{expression}}}").generate(record)
    except NoRealisationError:
        return None


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_each_function_gives_the_result_of_its_example(function):
    assert f"{function.name}(" in function.example
    assert printed(function.example) == function.result


def test_the_manual_lists_the_registry():
    page = function_table.PAGE.read_text("utf-8")
    assert function_table.updated(page) == page and "`number(x, places?)`" in page


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("1 + a * 2 - (3 - 1) / 4", "14.5"),
        ("0.1 + 0.2", "0.3"),
        ("1 / 3 * 3", "1"),
        ("1 / 3", "0.333333333333333"),
        ("number(1000 / 3)", "333.333"),
        ("number(-half, 0)", "-3"),
        ("number(-0.004, 2)", "0.00"),
        ("round(1250, -2)", "1300"),
        ("compact(999999, 1)", "1 million"),
        ("price * 5%", "60"),
        ("code", "007"),
        ("shop_name", "Mill Lane"),
        ("`shop name`", "Mill Lane"),
        ("first", "x"),
        ("home.goals + home_goals", "4"),
        ("home.ground.name", "Quay"),
        ("tags", "Tea and jam"),
        ("tags[-1]", "jam"),
        ("count(tags) + count(none) + count(a)", "3"),
        ("(xs by -v, n).n", "É, a, b, and c"),
        ("(xs by v).n", "b, a, É, and c"),
        ("(xs by -n first 2).n", "É and c"),
        ('list(xs.n by item, "or")', "a, b, c, or É"),
        ("(xs where v < outer.half).n", "b and a"),
        ("(xs where v > previous.v).n", "É"),
        ("mean(xs.v)", "2"),
        ("max(day, later)", "2 October 2026"),
        ("days(day, later)", "2"),
        ("if(is_number(first), first * 2, a)", "7"),
        ("plural(number(1, 1))", "other"),
        ('sum(split("1,250; 2,5", ";"))', "3.75"),
        ("home[-1].goals", "2"),
        ('time("2026-01-01T09:00+02:00", "HH:mm xxx")', "09:00 +02:00"),
        ("plural(half * 2 / 5)", "one"),
        *(
            (missing, None)
            for missing in ["none + 1", "a / zero", "tags[3]", "sum(xs.w)", "min(empty)"]
        ),
        *((missing, None) for missing in ["empty", "list(empty)", "number(none)", "a.b", "absent"]),
    ],
)
def test_values(expression, text):
    assert printed(expression) == text


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("a = seven and a = code and code = 7", True),
        ('code = "7"', False),
        ('shop_name = "MILL lane"', True),
        ("shop_name = 3", False),
        ('on = "true" and on and on = true', True),
        ("none = 1 or none != 1 or none < 1 or none in tags or none not in tags", False),
        ("not none = 1", True),
        ('"tea" in tags and "rye" not in tags and a in (1, 7) and first in ["X"]', True),
        ('day < later and day = "2026-09-30" and day >= "2026-01-01"', True),
        ('shop_name < "n"', True),
        ('day >= "2026-09-30T09:00" and day = "2026-09-30 09:00"', True),
        ('"Yes" = true and zero = false and not first = true', True),
        ("has(home) and has(home.ground) and has(zero)", True),
        ("has(empty) or has(none) or has(shop)", False),
        ("is_number(first) and first > 1", False),
        ("percent(0.0004, 1) = 0", True),
        ("a > 1 or a > 9 and a > 9", True),
    ],
)
def test_conditions(condition, holds):
    rules = f"S when {condition} -> yes\nS otherwise -> no"
    assert model(rules).generate(RECORD) == ("yes" if holds else "no")


def test_arithmetic_and_rounding_agree_with_fractions():
    random, rules = Random(0), model("S -> {number((a - b) / c * d, 2)}")
    for _ in range(300):
        a, b, c, d = (Fraction(random.randint(1, 400), random.choice([1, 8, 10])) for _ in range(4))
        exact = (a - b) / c * d * 100
        cents = int(abs(exact) + Fraction(1, 2)) * (-1 if exact < 0 else 1)
        wanted = (Decimal(cents) / 100).quantize(Decimal("0.01"), ROUND_HALF_UP)
        assert (
            rules.generate(dict(zip("abcd", map(float, (a, b, c, d)), strict=True)))
            == f"{wanted:,}"
        )


def test_a_column_with_a_unit_in_its_name():
    record = {"Distance (km)": 5, "a_b": 1, "a__b": 2}
    assert printed("distance_km + distance__km + a_b * a__b", record) == "12"


def test_a_field_called_position_or_count_can_be_missing():
    rules = model("S -> P {each xs: P}\nP -> {position} {count}\nP otherwise -> none")
    assert (
        rules.generate({"xs": [{"position": "wing", "count": 9}, {"x": 1}]}) == "none wing 9 none"
    )
    rules = model('S when position = "only" -> alone\nS otherwise -> {index} of {count}')
    assert [rules.generate([{"a": 1}] * size) for size in (1, 2)] == ["alone", "1 of 2 2 of 2"]


def test_a_let_is_computed_for_the_current_record():
    lets = "let v = v * 10\nlet total = sum(xs.share)\nlet share = v / outer.a\nlet n = count(xs)"
    assert printed("each xs first 2: {n} {v} {outer.n}", lines=lets) == "b 10 4 É 40 4"
    assert printed("number(total * a)", lines=lets) == "60"
    assert printed("each xs first 1: {number(sum(outer.xs.share) * 7)}", lines=lets) == "60"


def test_a_let_of_the_outer_record_can_be_used_inside_its_list():
    lets = "let total = count(xs)\nlet most = max(xs.v)"
    assert printed("each xs where v = most: {n} of {total}", lines=lets) == "É of 4"


def test_a_let_about_a_tree_is_each_nodes_own():
    rules = model("let size = count(parts)\nS -> {size} {each parts: S}")
    assert rules.generate({"parts": [{"x": 1}, {"x": 2}]}) == "2 0 0"


def test_a_bare_name_in_an_item_is_never_the_outer_field():
    with pytest.raises(NoRealisationError, match=r"item 1 .* \(outer.a is the record's\)"):
        model("S -> {each xs: {a}}").generate(RECORD)


def test_the_input_line_takes_lets_and_expressions():
    rules = "let twice = a * 2\ninput json -> {words(a)} S(twice, {a - 9})"
    rules += "\nS(Int1, Int2) -> {Int1} {Int2}"
    assert Model(load_text(rules).require()).generate(RECORD) == "seven 14 -2"


def test_a_computed_number_has_the_decimal_mark_of_the_language():
    assert printed("half * 1000.1", lines="language de") == "2500,25"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("S -> {number(shop_name)}", 'Shop Name must be a number, but it is "Mill Lane".'),
        ("let b = first\nS when b > 1 -> x", 'first must be a number, but it is "x".'),
        ("S when first > shop_name -> x", 'first must be a number, but it is "x".'),
        ("S -> {sum(xs.n)}", 'xs[1].n must be a number, but it is "b".'),
        ("S -> T({first})\nT(Int) -> {Int}", 'first must be a number, but it is "x".'),
        ("S -> {([a, first, shop_name] by -item)[1]}", "first must be a number"),
        ("S -> {date(a)}", "a must be a date or a time, but it is 7."),
        ("S when first -> x", 'first must be true or false, but it is "x".'),
        ("S -> {home}", "home has fields of its own"),
    ],
)
def test_a_bad_cell_is_named_in_generation_and_in_parsing(rules, message):
    with pytest.raises(InputError) as raised:
        model(rules).generate(RECORD)
    assert message in str(raised.value)
    assert message in parse(model(rules).grammar, Row("y", json.dumps(RECORD))).problem


def test_a_bad_cell_does_no_harm_to_a_rule_that_cannot_be_used():
    rules = model('S when x = "n/a" -> unknown\nS otherwise -> {number(x)}\nS -> {y} {number(x)}')
    assert [rules.generate({"x": x}) for x in ("N/A", 1000)] == ["unknown", "1,000"]
    with pytest.raises(InputError):
        rules.generate({"x": "many"})
    assert rules.generate({"x": 5}) == "5"


@pytest.mark.parametrize(
    "rules",
    [
        "let b = a * a * a\nlet c = b * b * b\nS -> {c * c}",
        "S -> {number(huge)}",
        "S -> {count(xs where count(outer.xs where count(outer.outer.xs by item) > item) > 0)}",
        "let l0 = xs\n"
        + "".join(f"let l{n + 1} = [l{n}, l{n}]\n" for n in range(40))
        + "S -> {l40}",
    ],
)
def test_work_past_a_limit_is_refused(rules, monkeypatch):
    monkeypatch.setattr("pcru_studio.engine.expressions.scope.MAX_ITEMS", 20_000)
    with pytest.raises(LimitError, match="limit"):
        model(rules).generate({"a": 10**6, "huge": "1e999", "xs": list(range(200))})


def test_any_data_gives_a_text_or_a_message():
    random = Random(0)
    values = [
        0,
        -1,
        2.5,
        1e30,
        "x",
        "",
        "[",
        "{",
        "12%",
        "03/04/2026",
        "2026-02-01",
        "14:30",
        True,
        None,
    ]
    values += [[], [1, "x"], [[1], {"b": 2}], {"b": [1]}, {}, "1" * 150, "１２", "\ud800"]
    for function in FUNCTIONS.values():
        for size in range(function.least, len(function.parameters) + 1):
            call = f"{function.name}({', '.join('abcd'[:size])})"
            source = call if function.gives == "list" else "a"
            rules = model(f"S -> {{{call}}} | {{each {source} by item, -b: {{item[b]}}}}")
            for _ in range(40):
                try:
                    assert isinstance(
                        rules.generate({n: random.choice(values) for n in "abcd"}), str
                    )
                except PcruError as error:
                    assert str(error).endswith(".")


@pytest.mark.parametrize(
    ("expression", "wanted"),
    [
        ("fixed(price, 1)", "1200.0"),
        ("fixed(-0.004, 2)", "0.00"),
        ("fixed(half, 0)", "3"),
        ('join(tags, " & ")', "Tea & jam"),
        ("only(a, a > 6)", "7"),
        ("only(a, a > 7)", None),
    ],
)
def test_fixed_join_and_only(expression, wanted):
    assert printed(expression) == wanted


@pytest.mark.parametrize("expression", ['join(tags, "/")', "only(tags, a > 6)"])
def test_join_and_only_say_their_field(expression):
    assert "Tea" in printed(expression, lines="say tags")
