"""The warnings about the `say` line."""

import json
from pathlib import Path

import pytest

from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.engine.errors import NoRealisationError
from pcru_studio.engine.model.generator import Model

REST = "S -> {name} {rest: D}; "
PAIRS = "; ".join(f'D says a = "{a}", b = "{b}" -> {a} {b}' for a, b in ("yy", "yn", "ny"))


def checked(lines):
    return check_text("input json -> S\n" + lines.replace("; ", "\n"))


@pytest.mark.parametrize(
    ("lines", "claim"),
    [
        ("say a, b; " + REST + "D -> {a}", "No rule says b,"),
        ("say a, b; " + REST + "D -> {a} {each xs: {b}}", "No rule says b,"),
        ("say a, b; " + REST + "D -> {a} {a + b}", "No rule says b,"),
        ("say a; " + REST + 'D says a = "yes" -> x', 'No rule can say a = "no",'),
        ("say a; " + REST + "D says a = true -> x", 'No rule can say a = "false",'),
        ("say a; " + REST + "D says a = 1 -> x", "No rule can say a = 0,"),
        ("say a; " + REST + "D says a > 3 -> x; D says a < 3 -> y", "No rule can say a = 3,"),
        ("say a, b; " + REST + PAIRS, 'No rule can say a = "n" and b = "n",'),
        ("say a; " + REST + "D when year > 2000 -> {a}", "No rule can say a when year = 2000,"),
        (
            'say a; S -> A {rest: D}; A -> x; A when a = "red" -> y; D says a = "blue" -> z',
            'No rule can say a = "red",',
        ),
        (
            "say a, b; " + REST + "D -> It A | {b}; A -> {a}; It when k > 1 -> they",
            "No rule can say a when k = 1,",
        ),
        ('say a; S -> A; A says a = "yes" -> x', 'No rule can say a = "no",'),
        ("say a; S -> A B; A -> {a}; B -> x {a} | y {a}", "Every text would say a twice"),
    ],
)
def test_a_field_that_cannot_be_said(lines, claim):
    found = checked(lines)
    [warning] = found.diagnostics
    assert warning.message.startswith(claim) and warning.span.line == 2
    data = warning.message.partition("has no text: ")[2]
    with pytest.raises(NoRealisationError):
        Model(found.grammar).generate(data)
    assert bool(warning.fixes) == ("rest" in lines)
    for fix in warning.fixes:
        [text] = apply_fix(found.document.sources, fix).values()
        assert "…" in Model(check_text(text).require()).generate(data)


@pytest.mark.parametrize(
    ("lines", "line", "claim"),
    [
        ("say a; " + REST + "D -> {a} or {a}", 4, "prints a twice"),
        ("say xs; S -> {each xs: a} {each xs: b}", 3, 'xs is given, as in this input: {"xs": ['),
        ("say a; " + REST + "D -> {a}; D -> hello", 5, "never uses it"),
        ("say a; " + REST + "D -> so E; E -> {a}; E -> {name}", 6, "never uses it"),
        ("say a; " + REST + "D -> {a}; D says mac -> x", 5, "the say line lacks it"),
        ("say maker; " + REST + "D -> {maker}; D says makr -> x", 5, "Did you mean maker?"),
        ("S -> x; S says mac -> y", 3, "there is no say line"),
    ],
)
def test_a_rule_that_misfits_the_say_line(lines, line, claim):
    found = checked(lines)
    [warning] = found.diagnostics
    assert claim in warning.message and warning.span.line == line
    assert "this input: {" in warning.message
    [text] = apply_fix(found.document.sources, warning.fixes[0]).values()
    assert check_text(text).diagnostics == ()


@pytest.mark.parametrize(
    "lines",
    [
        "say a, b; " + REST + PAIRS + '; D says a = "n", b = "n" -> neither',
        "say a; " + REST + 'D says a = "yes" -> x; D otherwise -> {a}',
        "say a; " + REST + "D says a = 3 -> x; D says a = 5 -> y",
        "say a, b; " + REST + "D -> {a} | {b} by {a}",
        "say a; S -> {each xs: {outer.a}}",
        "say xs; S -> {list xs: {item}}",
        "say a; S -> G({a}); G(Int) -> {Int}",
        "say a; S -> {rest: Also D}; Also -> also | and; D -> {a}",
        "say a; S -> D {rest: D}; D -> {a} | hello",
        "say a; S -> {rest: G({a})}; G(Int) -> {Int}; G(1) -> one",
        "say a; S says a -> A A; A -> {a}",
        "say a; S -> A A; A -> {a} | x",
        'say d; S -> {date(d, "EEEE")} {date(d)}',
        "say a; S -> {a} {each xs: {a} {a}}",
    ],
)
def test_no_false_alarm(lines):
    assert [each.message for each in checked(lines).diagnostics] == []


def test_the_worked_cases_have_only_their_two_true_warnings(tmp_path):
    file = Path(__file__).parents[2] / "cases" / "data-in-rules.json"
    found = set()
    for case in json.loads(file.read_text("utf-8")):
        for name, text in case.get("files", {}).items():
            (tmp_path / name).write_text(text, "utf-8")
        warnings = check_text(case["grammar"], tmp_path / "g.pcru").diagnostics
        found.update(each.message.partition(", so")[0] for each in warnings)
    assert found == {
        'No rule can say linux = "no"',
        "No rule of Goals applies when home - away = 0",
    }


@pytest.mark.parametrize(
    "lines",
    [
        "say xs; S -> {list xs first 2: {item}}",
        'say xs; S -> {list(xs where item != "a")}',
        'say xs; let some = split(xs, ",") first 2; let a = some by item; S -> {each a: {item}}',
        "say xs; S -> A | B; A says xs -> a B; B -> {list(xs first 2)}",
    ],
)
def test_a_list_that_is_printed_in_part(lines):
    found = checked(lines)
    [warning] = found.diagnostics
    assert warning.message.startswith("This rule counts as saying xs, but ")
    [text] = apply_fix(found.document.sources, warning.fixes[0]).values()
    assert check_text(text).diagnostics == ()


@pytest.mark.parametrize(
    "lines",
    [
        "say xs; S -> {list xs by item: {item}}",
        "say top; let top = xs first 2; S -> {list top: {item}}",
        "say xs; let xs = xs first 2; S -> {list(xs)}",
        "say xs; S says xs -> a B; B -> {list(xs first 2)}",
        "say xs; S -> {list(xs)} , above all {list(xs first 1)}",
        "say xs; S -> {list(xs)} {each ys: Y}; Y -> {list(xs first 1)}",
    ],
)
def test_a_list_that_is_printed_whole_or_in_part_on_purpose(lines):
    assert checked(lines).diagnostics == ()


def test_a_gap_that_only_bare_separators_reach_is_not_reported():
    lines = 'let ks = split(x, ","); S when count(ks) in [1, 2] -> a; S when count(ks) > 2 -> b'
    assert checked(lines).diagnostics == ()
    [gap] = checked(lines.replace("[1, 2]", "[1]")).diagnostics
    assert gap.message.endswith('{"x": "abc,abc"}')
