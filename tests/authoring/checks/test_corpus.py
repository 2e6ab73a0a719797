"""The checks of a grammar against its data."""

import json

import pytest

from pcru_studio.authoring.checks.corpus import check as corpus_check
from pcru_studio.authoring.checks.corpus.check import check_corpus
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
            'x must be a date here, but it is "soon" in 1 row. It is on line 2: {"x": "soon"}',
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
