"""The checks of a grammar against its data."""

import json

import pytest

from pcru_studio.authoring.checks.corpus import check as corpus_check
from pcru_studio.authoring.checks.corpus.check import check_corpus
from pcru_studio.authoring.checks.same_cause import with_their_fixes, without_repeats
from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.expansion.field_warnings import corpus_warnings, input_warnings
from pcru_studio.engine.expansion.forms import FormReader
from pcru_studio.engine.loading import load_sources

SEAT = {
    "seat": "Ashford",
    "home": {"goals": 2},
    "cands": [{"name": "Lee", "votes": 5, "party": {"short": "G"}}, {"name": "Kim", "votes": 7}],
}
TABLE = 'table nouns = "nouns.csv"; '


def grammar(lines):
    text = ("" if lines.startswith("input") else "input json -> S\n") + lines.replace("; ", "\n")
    return load_sources(
        {"g.pcru": text, "nouns.csv": "key,noun\nbag,Tasche\ntent,Zelt\n"}
    ).require()


def rows(records):
    return [Row(input=json.dumps(each), line=at) for at, each in enumerate(records, 1)]


def messages(lines, *records):
    return [each.message for each in check_corpus(grammar(lines), rows(records))]


@pytest.mark.parametrize(
    ("lines", "wrong", "right", "lacks"),
    [
        ("S -> {@} and {upper(@)}", "saet", "seat", "the data does not have"),
        ("S -> {home.@}", "gaols", "goals", "home does not have"),
        ("S -> {@.goals}", "hmoe", "home", "the data does not have"),
        ("S -> {@}", "home_gaols", "home_goals", "the data does not have"),
        ("S -> {each @: {name}}", "cnads", "cands", "the data does not have"),
        ("S -> {list cands: C}; C -> {@}", "nmae", "name", "no item of cands has"),
        ("S -> {sum(cands.@)}", "vote", "votes", "no item of cands has"),
        ("let top = cands by -@; S -> {top[1].name}", "vots", "votes", "no item of cands has"),
        ("S -> {cands[1].party.@}", "shrot", "short", "cands.party does not have"),
        ("S -> {seat} {each cands: {@}}", "seat", "outer.seat", "no item of cands has"),
        ("S -> {each cands: {outer.@}}", "saet", "seat", "the data does not have"),
        ("let twice = home.goals * 2; S -> {@}", "twise", "twice", "the data does not have"),
        ("say @; S -> {@}", "saet", "seat", "the data does not have"),
        ("S -> a; S when seat = @ -> b", "ashford", '"ashford"', "the data does not have"),
        ("input json -> S(@); S(Text) -> {Text}", "saet", "seat", "the data does not have"),
        ("input json -> each cands ({@} {seat})\nS -> a", "nmae", "name", "no item of cands has"),
    ],
)
def test_an_unknown_field_is_marked_at_its_first_use_and_mended_everywhere(
    lines, wrong, right, lacks
):
    rules = grammar(lines.replace("@", wrong))
    [warning] = check_corpus(rules, rows([SEAT]))
    assert warning.message == f"The grammar reads {wrong}, which {lacks}. Did you mean {right}?"
    before = grammar(lines.replace("@", "zzz")).sources["g.pcru"].partition("zzz")[0].split("\n")
    assert (warning.span.line, warning.span.column) == (len(before), len(before[-1]) + 1)
    assert apply_fix(rules.sources, warning.fixes[0]) == grammar(lines.replace("@", right)).sources


@pytest.mark.parametrize(
    "lines",
    [
        "S -> {seat} {home.goals} {sum(cands.votes)}",
        "S when has(home) -> {seat} {list cands: {name} {index} {outer.seat}}; S otherwise -> a",
        "let top = cands by -votes; S -> {seat} {home_goals} {top[1].name}",
        "input json -> S(twice) {seat} {count(cands)}; let twice = home.goals * 2; S(Int) -> {Int}",
        "S -> {home.goals} N {each cands: N}; N -> {name} | {seat}",
    ],
)
def test_fields_that_are_there_are_not_warned_of(lines):
    rules = grammar(lines)
    assert check_corpus(rules, rows([SEAT])) == []
    assert corpus_warnings(rules.input, rows([SEAT]), rules.lets) == []
    records = FormReader(rules).read(json.dumps(SEAT)).records
    assert input_warnings(rules.input, records, rules.lets) == []


def test_a_let_of_the_outer_record_is_not_looked_for_in_the_items():
    lines = "let total = count(ps)\nS -> {each ps: {v} of {total}}"
    assert messages(lines, {"ps": [{"v": 1}]}) == []


def test_a_field_that_the_rules_expect_to_be_missing_may_be():
    assert messages("S when has(note) -> {note}; S otherwise -> a", SEAT) == []


def test_a_field_that_only_a_late_row_has_is_known(monkeypatch):
    monkeypatch.setattr(corpus_check, "MOST_ROWS", 3)
    records = [{"rain": 1, "id": 1}] * 9
    assert len(messages("S -> {rain} | {hail}", *records)) == 1
    assert messages("S -> {rain} | {hail}", *records, {"hail": 1}) == []


@pytest.mark.parametrize(
    ("lines", "cells", "message"),
    [
        (
            "S -> {number(x)}",
            [1, "n/a", "tbc", "n/a"],
            'x must be a number here, but it is "n/a", "tbc" in 3 rows. The first is on line 2',
        ),
        (
            "S -> {date(x)}",
            ["2026-01-02", "soon"],
            'x must be a date here, but it is "soon" in 1 row. It is on line 2: x=soon',
        ),
        (
            "S -> {sum(x.v)}",
            [[{"v": 1}, {"v": "?"}, {"v": "?"}]],
            'v must be a number here, but it is "?" in 1 row.',
        ),
        (
            TABLE + "S -> {nouns[x].noun}",
            ["Bag", "tents"],
            'The table nouns has no row for x = "tents" in 1 row. Did you mean "tent"?',
        ),
        (TABLE + "S -> {nouns[lower(x)].noun}", ["Bag", "hat"], "There is no text for 1 row: "),
        (
            'S when x = "yse" -> a; S otherwise -> b',
            ["no", "Yes ", "Yes "],
            'No row has x = "yse", but it is "Yes" in 2 rows. The first is on line 2',
        ),
        (
            'S when x = "sci fi" -> a; S otherwise -> b',
            ["Sci-Fi"],
            'No row has x = "sci fi", but it is "Sci-Fi" in 1 row.',
        ),
        (
            'say x; S -> a {rest: D}; D says x = "red" -> b',
            ["red", "blue", "blue"],
            'There is no text for 2 rows: no rule can say x = "blue". The first is on line 2',
        ),
        ("S when x >= 0 -> a", [1, -1, -2], "There is no text for 2 rows: no rule of S applies"),
    ],
)
def test_cells_that_misfit_the_rules(lines, cells, message):
    [found] = messages(lines, *({"x": cell} for cell in cells))
    assert found.startswith(message)


@pytest.mark.parametrize(
    ("lines", "cells"),
    [
        ("S when is_number(x) -> {number(x)}; S otherwise -> a", [1, "n/a"]),
        (TABLE + "S -> {either(nouns[x].noun, x)}", ["hat"]),
        ('S when x = "yes" -> a; S otherwise -> b', ["Yes "]),
        ('S when x in ["female", "Q1", "f"] -> a; S otherwise -> b', ["male", "Q2", "m"]),
    ],
)
def test_cells_that_the_rules_provide_for(lines, cells):
    assert messages(lines, *({"x": cell} for cell in cells)) == []


def test_a_late_row_with_a_new_string_is_tried_and_the_count_is_of_those_tried():
    records = [*[{"x": "red"}] * 1500, {"x": "blue"}]
    [found] = messages('S when x = "red" -> a', *records)
    assert (
        found.startswith("There is no text for 1 of the 1,001 rows tried") and "line 1501" in found
    )


@pytest.mark.parametrize("mark", [",", ";", "|"])
@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ('S when "PC" not in @ -> no; S otherwise -> {list @: {item}}', "on"),
        ('S -> "({count(@)})"', "game.on"),
        ("let all = @ by item; S -> {list(all)}", "on"),
    ],
)
def test_a_string_that_is_used_as_a_list_is_split_by_the_fix(lines, name, mark):
    cells = ["PC", f"Xbox{mark} PC", f"Mac{mark}PC"]
    data = rows({"on": cell} if name == "on" else {"game": {"on": cell}} for cell in cells)
    rules = grammar(lines.replace("@", name))
    [warning] = check_corpus(rules, data)
    assert f'"{mark}" in 2 rows' in warning.message and f"line 2: on={cells[1]}" in warning.message
    mended = grammar(lines.replace("@", f'split({name}, "{mark}")'))
    assert apply_fix(rules.sources, warning.fixes[0]) == mended.sources
    assert check_corpus(mended, data) == []


@pytest.mark.parametrize(
    "cells",
    [
        ["1,200", "$3,400", "1,5 kg"],
        ["Acme, Inc.", "Elm Co., Ltd.", "Oak, LLC"],
        ["March 3, 2020", "May 4, 2021"],
        ["R&amp;B", "Q&amp;A"],
        ["a, b", "c"],
        ["a, b", "c, d", ["e", "f"]],
    ],
)
def test_a_mark_that_separates_nothing(cells):
    assert messages("S -> {list x: {item}}", *({"x": cell} for cell in cells)) == []


@pytest.mark.parametrize("say", ["", "say x; "])
def test_the_items_that_a_table_lacks_are_one_warning(say):
    lines = TABLE + say + 'let ks = split(x, ","); S -> {id} {list ks: K}; K -> {nouns[item].noun}'
    records = ({"id": 1, "x": cell} for cell in ["bag", "bag, hat", "cap", "hat, cap"])
    assert messages(lines, *records) == [
        'There is no text for 3 rows: the table nouns has no row for "hat", "cap". '
        "The first is on line 2: x=bag, hat"
    ]


def test_an_unsplit_list_explains_its_own_failures_and_no_others():
    lines = TABLE + "S when k > 0 -> L; L -> {list x: {nouns[item].noun}}"
    unsplit, *others = reversed(messages(lines, *({"x": "bag, tent", "k": k} for k in (0, 1))))
    assert "is used as a list" in unsplit
    assert [each[:51] for each in others] == ["There is no text for 1 row: no rule of S applies (k"]


def test_a_key_that_the_rules_can_do_without_is_not_blamed():
    lines = TABLE + "S when k > 0 -> N; N -> {nouns[lower(x)].noun} | thing"
    [found] = messages(lines, {"x": "hat", "k": 0})
    assert "no rule of S applies" in found and found.endswith("line 1: k=0")


def test_a_row_is_quoted_by_the_fields_behind_its_fault():
    [found] = messages("let d = a - b; S when d > 0 -> {c}", {"a": 1, "b": 2, "c": "x"})
    assert found.endswith("It is on line 1: a=1, b=2")


YES = 'say a; S -> x {rest: D}; D says a = "yes" -> y'
SIGNS = "S when a > 0 -> x; S when a < 0 -> y"


@pytest.mark.parametrize(
    ("lines", "cells", "count"),
    [
        (YES, ["no", "No"], 1),
        (YES, ["maybe"], 2),
        ("say a, b; S -> x {rest: D}; D -> {b}", ["p", "q"], 1),
        (SIGNS, [0], 1),
        (SIGNS, [1, None], 2),
    ],
)
def test_real_rows_replace_a_made_up_input_for_the_same_fault(lines, cells, count):
    rules = grammar(lines)
    [known] = check_text(rules.sources["g.pcru"]).diagnostics
    found = check_corpus(rules, rows({"a": cell, "b": 1} for cell in cells))
    kept = without_repeats([known, *with_their_fixes(found, [known])])
    assert len(kept) == count and kept[-1].message.startswith("There is no text for")
    assert kept[0].fixes == known.fixes != ()


def test_fields_that_are_said_only_together_are_warned_of_if_a_row_has_just_one():
    lines = 'say linux, mac; S -> x {rest: D}; D says linux = "yes", mac = "yes" -> both'
    together = [{"linux": "yes", "mac": "yes"}] * 1200
    assert messages(lines, *together, {"id": 1}) == []
    assert messages(lines, *together, {"linux": "yes"}, {"mac": "yes"}) == [
        "linux can only be said together with mac, so there is no text for 2 rows with just one "
        "of them. The first is on line 1201: linux=yes"
    ]
    assert len(messages(lines, together[0], {"mac": "yes"})) == 1
    assert messages(lines + '; D says mac = "yes" -> one', together[0], {"mac": "yes"}) == []
