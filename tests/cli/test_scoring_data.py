"""Scores, slides and studies for grammars with fields, lists and markup."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest

from pcru_studio import Row
from pcru_studio.engine.corpus.markup import plain_text
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.systems.registry import SYSTEMS
from pcru_studio.evaluation.baselines.meaning import represent
from pcru_studio.evaluation.baselines.training import train
from pcru_studio.evaluation.scores.cases import cases_of
from pcru_studio.evaluation.scores.values import Faults, ValueCheck
from tests.support.data_grammars import (
    ACME,
    ASHFORD,
    BRIEF,
    ELECTION,
    as_row,
    briefs,
    elections,
    with_texts,
)
from tests.support.grammars import grammar

ONE_WORDING = ELECTION.replace(" | {name} polled {number(votes)} Wards", "")


def write_elections(write, rules):
    write("vote.pcru", rules)
    lines = (
        {**json.loads(row.input), "desk": "ab"[at % 2], "text": plain_text(row.text, "html")}
        for at, row in enumerate(with_texts(rules, elections(12)))
    )
    write("vote.jsonl", "\n".join(map(json.dumps, lines)))
    return write(
        "vote.pcruproj", 'version = 1\ngrammar = "vote.pcru"\n[[corpus]]\npath = "vote.jsonl"'
    )


def faults(rules, corpus, row, text):
    rows = [*with_texts(rules, corpus), replace(row, text=text)]
    *cases, own = cases_of(grammar(rules), rows, range(len(rows))).values()
    check = ValueCheck([(c.data, plain_text(rows[c.rows[0]].text, "html")) for c in cases])
    return check.faults(own.data, text)


def test_a_plain_corpus_gives_a_document_full_marks(pcru, write):
    write_elections(write, ONE_WORDING)
    pcru("evaluate", "vote.pcru", "vote.jsonl", "--systems", "greedy", "-o", "scores.csv")
    rows = csv.reader(Path("scores.csv").read_text("utf-8-sig").splitlines())
    greedy = [row for row in rows if row[:1] == ["greedy"]]
    assert float(greedy[0][1]) == 1


def test_score_can_leave_out_markup(pcru, write):
    write("texts.txt", "<p>it brings <b>sun</b> all day</p>\n")
    write("one.csv", "input,text\nsky[sun],it brings sun all day\n")
    assert pcru("score", "texts.txt", "one.csv", "--markup", "html", "--json").json["bleu"] == 1
    assert pcru("score", "texts.txt", "one.csv", "--json").json["bleu"] < 0.5


def test_a_formatted_or_computed_value_is_neither_missing_nor_invented_but_a_wrong_one_is():
    text = "Revenue at Acme rose {} to ${} billion by 30 September 2026. It opened four more shops."
    assert faults(BRIEF, briefs(30), ACME, text.format("12.4%", "1.23")) == Faults()
    wrong = faults(BRIEF, briefs(30), ACME, text.format("12.5%", "1.32"))
    assert wrong == Faults(("1234567890",), ("12.5", "1.32"))


def test_an_item_that_the_grammar_leaves_out_is_not_missing_but_another_is():
    text = (
        "Ashford Blues won by 9,224 of 27,541 votes. Blues took 18,344 Reds took 9,120 "
        "Pinks trailed Reds had held it since 2010."
    )
    row = as_row(ASHFORD)
    assert faults(ELECTION, elections(30), row, text) == Faults()
    assert faults(ELECTION, elections(30), row, text.replace("Pinks", "")).missing == ("Pinks",)


def test_rows_are_one_case_only_if_the_fields_that_rules_read_are_the_same():
    changes = {}, {"Desk": "south"}, {"Prior": "5"}
    rows = [Row("text", columns={**ACME.columns, **change}) for change in changes]
    assert [case.rows for case in cases_of(grammar(BRIEF), rows, range(3)).values()] == [
        [0, 1],
        [2],
    ]


def test_a_meaning_has_the_fields_of_objects_and_items_that_a_tables_cells_hold():
    rules = grammar("input columns -> S\nS -> {holder.name} {each parties: {votes}}")
    cells = {"holder": '{"name": "Reds"}', "desk": "a", "parties": '[{"votes": 1}, {"votes": 2}]'}
    records = Expander(rules).forms.of_row(Row(columns=cells)).records
    assert [fact[:2] for fact in represent(records, rules, nested=False).facts] == [
        ("holder.name", "Reds"),
        ("parties.votes", "1"),
        ("parties.votes", "2"),
    ]


@pytest.mark.parametrize("name", [name for name in SYSTEMS if name.startswith(("pscfg", "pbsmt"))])
def test_a_learned_system_needs_no_arguments_and_learns_no_markup(name):
    rules = 'output html\ninput json -> S\nS -> "<p>" {club.name} got {goals} goals "</p>"'
    rows = [as_row({"club": {"name": f"Club{chr(97 + at)}"}, "goals": at}) for at in range(12)]
    system = train(name, grammar(rules), with_texts(rules, rows))
    assert system.generate('{"club": {"name": "Wrens"}, "goals": 40}') == "Wrens got 40 goals"


def test_slides_and_raters_get_the_items_in_words(pcru, write):
    project = write_elections(write, ELECTION)
    assert pcru("present", project, "-o", "slides.html").status == 0
    assert "<li>" not in (printed := pcru("present", project).out) and "Usual wording" in printed
    made = pcru(
        *("study", "new", project, "-o", "vote.pcrustudy", "--systems", "human,greedy"),
        *("--inputs", "2", "--raters", "2", "--show-input"),
    )
    assert made.status == 0, made.err
    for page in Path("slides.html"), next(Path("vote-pages").glob("*.html")):
        assert "Parties 2. Name: " in page.read_text("utf-8")
