"""Gaps in conditions, conditions that do nothing, and fields of two kinds."""

import json
import re

import pytest

from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.engine.errors import InputError, NoRealisationError
from pcru_studio.engine.model.generator import Model
from tests.support.data_brute_force import RandomDataGrammar, TooManyError

NOUNS = "key,noun,gender,size\nbag,Tasche,f,s\ntent,Zelt,n,l\nhat,Hut,m,s\n"
TABLE = 'table nouns = "nouns.csv"; '
GENDERS = 'S when nouns[k].gender = "m" -> der; S when nouns[k].gender = "f" -> die'
GROWTH = "let growth = (revenue - prior) / prior; S -> {company} M {date(ended)}; "


@pytest.fixture
def checked(tmp_path):
    """Checks lines that `; ` separates, with an input line unless they have their own top."""
    (tmp_path / "nouns.csv").write_text(NOUNS)

    def check(lines):
        top = "" if re.match("input|start", lines) else "input json -> S\n"
        return check_text(top + lines.replace("; ", "\n"), tmp_path / "g.pcru")

    return check


def fixed(found, fix, checked):
    return checked(apply_fix(found.document.sources, fix)["g.pcru"])


def example(warning):
    return warning.message.partition("has no text: ")[2]


@pytest.mark.parametrize(
    ("lines", "when"),
    [
        (GROWTH + "M when growth > 0 -> up; M when growth < 0 -> down", "growth = 0"),
        (GROWTH + "M when growth > 5% -> up; M when growth < 5% -> down", "growth = 0.05"),
        (GROWTH + "M when growth >= 0 -> up", "growth = -1"),
        ("S when a > b -> x; S when b > a -> y", "a = b"),
        ('S when p <= 59 -> x; S when p >= 60 -> {money(p, "EUR")}', "p = 59.5"),
        ("S when x < 10 or x > 20 -> a; S when not (x < 12) -> b", "x = 10"),
        ("S when x > 0 -> A; S when x <= 0 -> b; A when x > 5 -> a; A when x < 5 -> c", "x = 5"),
        ("let big = x > 5; S when big -> a; S when x < 5 -> b", "x = 5"),
        ('S when k = "a" -> a; S when k in ["b", "c"] -> b', 'k is anything but "a", "b" or "c"'),
        ('S -> A B; A when k = "a" -> a; B when k = "b" -> b; B otherwise -> c', 'k = "b"'),
        ('S when open = "yes" -> a', 'open = "no"'),
        ("S when open -> a", "open is false"),
        ("S when has(a) and a > 0 -> a; S when not has(a) -> b", "a = 0"),
        ("S when has(note) -> {note}", "note is missing"),
        ('language pl; S when plural(k) in ["one", "few"] -> a', 'plural(k) = "many"'),
        ("S when vowel(w) -> an {w}", "vowel(w) is false"),
        (TABLE + GENDERS, 'nouns[k].gender = "n"'),
        ("S when count(xs) = 1 -> a; S when count(xs) > 1 -> {list xs: {name}}", "count(xs) = 0"),
        ('S when count(split(t, "/")) != 2 -> a', 'count(split(t, "/")) = 2'),
        ("S -> {seat} {each xs: C}; C when v > 10 -> a; C when v < 10 -> b", "v = 10"),
        ("S -> {each xs: {each ys: C}}; C when item > 3 -> a; C when item < 3 -> b", "item = 3"),
        (
            "let top = xs where v > 0 by -v first 3; S -> {top[2].name} {list top: C}; "
            "C when v != outer.quota -> a",
            "outer.quota = v",
        ),
        ('S -> {each xs: C}; C when position != "middle" -> {item}', 'position = "middle"'),
        ("S -> G({h - a}); G(Int) when Int > 0 -> a; G(Int) when Int < 0 -> b", "h - a = 0"),
        ("type Many = 2..; S -> G({h - a}); G(1) -> a; G(Many) -> b", "h - a = 0"),
        ("S when home.goals != 2 -> {home_goals}", "home.goals = 2"),
        ("S when price = round(price) -> a", "price != round(price)"),
        ("S when count(xs) < 2 or sum(xs.v) > 0 -> a", "count(xs) = 2 and sum(xs.v) = 0"),
        ("S when days(a, b) > 7 -> a; S when days(a, b) < 7 -> b", "days(a, b) = 7"),
        ("start G(Int); G(Int) when Int > 0 -> a; G(Int) when Int < 0 -> b", "Int = 0"),
        (
            "input columns -> S(a) {b}; S(Int) when Int > c -> a; S(Int) when Int < c -> b",
            "Int = c",
        ),
        ("input slots -> S; S when x > 1 -> a; S when x < 1 -> b", "x = 1"),
        ("input slots -> {k} each xs (S(item)); S(Int) when Int != 1 -> {k}", "item = 1"),
    ],
)
def test_a_gap_has_an_example_that_only_the_gap_keeps_from_a_text(checked, lines, when):
    found = checked(lines)
    [warning] = found.diagnostics
    assert f" applies when {when}, so" in warning.message
    with pytest.raises(NoRealisationError):
        Model(found.grammar).generate(example(warning))
    assert "…" in Model(fixed(found, warning.fixes[0], checked).grammar).generate(example(warning))


@pytest.mark.parametrize(
    ("reader", "written"),
    [("json", '{"x": 1, "k": "abc"}'), ("columns", "x=1, k=abc"), ("slots", "x[1], k[abc]")],
)
def test_an_example_is_in_the_readers_syntax(checked, reader, written):
    [warning] = checked(f"input {reader} -> S; S -> {{k}} A; A when x != 1 -> a").diagnostics
    assert example(warning) == written


@pytest.mark.parametrize(
    "lines",
    [
        GROWTH + "M when growth > 0 -> up; M when growth < 0 -> down; M otherwise -> came",
        GROWTH + "M when growth > 0 -> up; M when revenue <= prior -> down",
        "S when a > b -> x; S when a - b <= 0 -> y",
        "S when goals = 0 -> x; S when goals = 1 -> y; S when goals > 1 -> z",
        "S when mark <= 59 -> x; S when mark >= 60 -> y",
        "S when x > 0 -> A; S otherwise -> b; A when x > 5 -> a",
        "S when x > 5 -> A; S when x <= 5 -> b; A when x > 3 -> a",
        "S -> a A | b; A when x > 3 -> a",
        "S -> A | B; A when x > 3 -> a; B when x <= 3 -> b",
        "S -> A B; A when has(x) -> a; A otherwise -> b; B when x > 1 -> a; B when x <= 1 -> b",
        "S -> {each xs where v > 0: C}; C when v > 0 -> a",
        'S when open = "yes" -> a; S when open = "No" -> b',
        'language pl; S when plural(k) in ["one", "few", "many"] -> a',
        TABLE + GENDERS + '; S when nouns[k].gender = "n" -> das',
        TABLE + GENDERS + '; S when nouns[k].size = "l" -> das',
        "S when count(xs) = 0 -> a; S when count(xs) >= 1 -> b",
        'say k; S -> {rest: D}; D says k = "a" -> a; D says k = "b" -> b',
        'S when k = "d" -> {date(x)}; S otherwise -> {number(x)}',
        "S when is_number(x) -> {number(x)}; S otherwise -> {date(x)}",
        "S when x > 0 -> a; S when x <= 0 -> b; S otherwise -> c",
        "S -> {x}; S otherwise -> c",
        "S when winner = home -> a; S otherwise -> b",
        "let share = v / outer.total; S -> {max(xs.share)}",
        "input json -> S(g); let g = a - b; S(Int) -> {Int}",
        # The checks that know nothing of records:
        "S -> {name} {each kids: S}",
        "S -> {list xs: A} {each xs: B({v})}; A -> a; B(Int) -> b",
        "S -> A({x}) B({x}); A(Int) -> a; B(Text) -> b",
        "input json -> S; start S; S -> {name} {town}",
        "input json -> S(a - b); type Win = 1..; S(Win) -> {name}; S(0) -> {name} drew",
        "input json -> S(a); S(Int) -> A(Int) | {name}; A(1) -> one",
        "S -> S S | a; S when x > 0 -> b; S when x <= 0 -> c",
        "S -> A(1, 2); A(Int1, Int2) -> {Int1 - Int2}; A(Int2, Int1) -> {Int1 - Int2}",
        "S when x > 1 -> a; S when x <= 1 -> a",
    ],
)
def test_no_false_alarm(checked, lines):
    assert [each.message for each in checked(lines).diagnostics] == []


@pytest.mark.parametrize(
    ("lines", "marked", "message", "mended"),
    [
        ("S -> b; S when x > 5 and x < 3 -> a", "when x > 5 and x < 3", "never hold", True),
        ('S -> b; S when k = "a" and k = "b" -> a', 'when k = "a" and k = "b"', "never hold", True),
        ("S -> b; S when count(xs) < 0 -> a", "when count(xs) < 0", "never hold", True),
        (
            "type P = 1..; S -> A({x}) | b; A(Int) -> b; A(P) when P < 0 -> a",
            "when P < 0",
            "never",
            True,
        ),
        (
            'S -> b; S when plural(k) = "few" -> a',
            'when plural(k) = "few"',
            "one of: one, other",
            True,
        ),
        (
            TABLE + 'S -> b; S when nouns[k].noun = "Zelte" -> a',
            'when nouns[k].noun = "Zelte"',
            'Did you mean "Zelt"?',
            True,
        ),
        ("S -> b; S otherwise -> c", "otherwise", "can never apply", True),
        (
            "S when has(x) -> {x}; S when not has(x) -> b; S otherwise -> c",
            "otherwise",
            "never apply",
            True,
        ),
        ("S -> b; S when linux = yes -> a", "yes", 'write "yes"', True),
        (TABLE + "S -> b; S when nouns[k].gender = m -> a", "m", 'write "m"', True),
        ("S -> b; S when x != null -> a", "null", "has(x)", False),
        ("let total = a + b; S -> {a}", "total", "Nothing uses the let total", True),
        (TABLE + "S -> a", "nouns", "Nothing uses the table nouns", True),
        ("S -> a | {(x) + 1} | {x + 1}", "{x + 1}", "duplicate", True),
        (
            "S -> A(2); A(Int) when Int > 1 -> a; A(Int2) when Int2 > 1 -> a",
            "A(Int2) when Int2 > 1 -> a",
            "duplicate",
            True,
        ),
        ("S -> {x} | S S", "S S", "expected length", True),
        ("S -> {each xs: a}; Lost -> {x}", "Lost", "unreachable", True),
    ],
)
def test_a_warning_marks_its_cause_and_its_fix_ends_it(checked, lines, marked, message, mended):
    found = checked(lines)
    [warning] = found.diagnostics
    at, text = warning.span, found.document.sources["g.pcru"]
    assert text.split("\n")[at.line - 1][at.column - 1 : at.end_column - 1] == marked
    assert message in warning.message
    assert [fixed(found, fix, checked).diagnostics for fix in warning.fixes[:1]] == [()] * mended


@pytest.mark.parametrize(
    ("lines", "claim"),
    [
        ("S -> {number(x)} A; A -> {date(x)}", "x must be a date here, but a number on line 2"),
        ("let y = x + 1; S when x -> {y}; S otherwise -> b", "x must be a number here, but true"),
    ],
)
def test_a_field_of_two_kinds(checked, lines, claim):
    found = checked(lines)
    [warning] = found.diagnostics
    assert warning.message.startswith(claim)
    with pytest.raises(InputError, match="x must be"):
        Model(found.grammar).generate(example(warning))


def test_an_error_in_an_expression_sets_off_no_other_warning(checked):
    found = checked("let a = b; S when nmber(a) > 1 -> x; S otherwise -> y")
    assert [each.severity for each in found.diagnostics] == ["error"]


def test_a_gap_is_found_among_hundreds_of_rules(checked):
    pairs = [(x, y) for x in range(20) for y in "abcdefghij" if (x, y) != (13, "g")]
    rules = "; ".join(f'S when x = {x} and y = "{y}" -> {y}{x}' for x, y in pairs)
    [warning] = checked(
        f"{rules}; S when x > 19 or y not in {json.dumps([*'abcdefghij'])} -> z"
    ).diagnostics
    assert json.loads(example(warning)) == {"x": 13, "y": "g"}


def test_lets_and_recursions_that_multiply_come_to_an_end(checked):
    lets = "; ".join(f"let a{n + 1} = a{n} and a{n}" for n in range(40))
    rules = "S -> T({x}); T(Int) when a40 -> T({Int - 1}) T({Int - 2}); T(Int) otherwise -> t"
    assert checked(f"{lets}; {rules}").grammar


def with_lists(record):
    items = (each if isinstance(each, dict) else {} for each in record.get("xs", []))
    return {**record, "xs": list(map(with_lists, items))}


def test_claims_about_random_grammars_agree_with_brute_force():
    examples = idle = 0
    for grammar in map(RandomDataGrammar, range(120)):
        warnings = check_text(grammar.text).diagnostics
        try:
            for warning in filter(example, warnings):
                examples += 1
                assert not grammar.derivations(with_lists(json.loads(example(warning)))), warning
            found = [each for _ in range(8) for each in grammar.derivations(grammar.record())]
        except TooManyError:
            continue
        used = {choice for each in found for choice in each.choices}
        for warning in warnings:
            if re.search("never|dead end|unreachable", warning.message):
                idle += 1
                assert warning.span.line - 2 - bool(grammar.say) not in used, warning
    assert examples > 80 and idle > 80
