import csv
import json
from pathlib import Path
from random import Random

import pytest

from pcru_studio.cli import main
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.evaluation.scores.cases import cases_of
from pcru_studio.evaluation.scores.values import Faults, ValueCheck
from tests.support.games import GERMAN, games
from tests.support.grammars import grammar

PLAIN = "input slots -> S\nS -> {name}"
PORTS = """
input slots -> S
S -> {name} is Praise . Linux
Praise says rating = "excellent" -> amazing
Praise says rating = "poor" -> dull
Praise says rating = "average" -> passable
Linux says has_linux = "%s" -> it runs on "Linux"
Linux says has_linux = "%s" -> it is not on "Linux"
Linux otherwise -> ""
"""


def learn(rows, rules=PLAIN):
    loaded = grammar(rules)
    cases = cases_of(loaded, rows, range(len(rows))).values()
    check = ValueCheck([(c.data, rows[at].text) for c in cases for at in c.rows], loaded)

    def faults(data, text):
        [case] = cases_of(loaded, [Row(text, data)], [0]).values()
        return check.faults(case.data, text)

    return {each.field: each for each in check.fields}, faults


@pytest.mark.parametrize(
    ("data", "text", "wanted"),
    [
        ("has_linux[no]", "It is not on Linux", Faults()),
        ("has_linux[no]", "", Faults(missing=("has_linux = no",))),
        ("has_linux[no]", "It runs on Linux", Faults(wrong=("has_linux = no",))),
        ("has_linux[yes]", "It never came to Linux", Faults(wrong=("has_linux = yes",))),
        ("has_linux[no], has_mac[yes]", "It is not on Linux, but it runs on Mac", Faults()),
        ("has_linux[no], has_mac[no]", "It is not on Mac", Faults(missing=("has_linux = no",))),
        ("has_linux[no]", "It shuns Linux", Faults()),  # a word that may well be a denial
        ("", "It runs on Mac", Faults(invented=("mac",))),
        ("rating[poor]", "It is awful", Faults()),
        ("rating[poor]", "It is poor", Faults()),
        ("rating[poor]", "It is", Faults(missing=("rating = poor",))),
        ("rating[poor]", "It is superb", Faults(wrong=("rating = poor",))),
    ],
)
def test_reworded_and_yes_no_fields(data, text, wanted):
    assert learn(games())[1](f"name[Rook], {data}".strip(", "), f"Rook. {text}") == wanted


def test_denial_is_learned_in_any_language():
    _, faults = learn(games(ports=GERMAN, values=("ja", "nein")))
    assert faults("has_mac[nein]", "Es läuft auf Mac leider nicht") == Faults()
    assert faults("has_mac[ja]", "Es läuft auf Mac leider nicht").wrong
    assert faults("has_mac[nein]", "Es läuft auf Mac").wrong


def test_a_field_that_no_words_go_with_is_named_and_never_held_against_a_text():
    fields, faults = learn(games())
    assert [name for name, each in fields.items() if each.unchecked] == ["shelf"]
    assert "no words" in fields["shelf"].unchecked
    assert faults("name[Rook], shelf[aaa]", "Rook") == Faults()


def test_a_no_that_writers_pass_over_is_exempt_but_must_not_become_a_yes():
    rows = [
        Row(f"Inn{n}x has a bar{' and wifi' * (n % 2)}", f"name[Inn{n}x], has_wifi[{answer}]")
        for n, answer in enumerate(["no", "yes"] * 30)
    ]
    fields, faults = learn(rows)
    assert fields["has_wifi"].exempt == ("no",)
    assert faults("has_wifi[no]", "It has a bar") == Faults()
    assert faults("has_wifi[no]", "It has no wifi") == Faults()
    assert faults("has_wifi[yes]", "It has a bar").missing
    assert faults("has_wifi[no]", "It has a bar and wifi").wrong


def test_a_says_clause_vouches_for_its_words_unless_the_corpus_disagrees():
    rules = PLAIN + '\nS says rating = "poor" -> woeful | superb'
    assert learn(games())[1]("rating[poor]", "woeful").missing
    _, faults = learn(games(), rules)
    assert faults("rating[poor]", "woeful") == Faults()
    assert faults("rating[poor]", "superb").wrong


def test_the_items_of_a_cell_are_checked_one_by_one():
    chance = Random(0)
    lists = [chance.sample(["Xbox", "PC", "Wii", "Switch"], 2) for _ in range(40)]
    _, faults = learn([Row(f"On {b} and {a}", f"systems[{a}, {b}]") for a, b in lists])
    assert faults("systems[PC, Wii]", "On Wii and Xbox") == Faults(("PC",), ("xbox",))


def test_an_authors_column_is_not_a_field_to_state():
    rows = [
        Row(
            f"{'Behold' if n % 2 else 'See'} Inn{n}x",
            columns={"name": f"Inn{n}x", "by": "ab"[n % 2] * 3},
        )
        for n in range(60)
    ]
    fields, _ = learn(rows, "input columns -> S\nS -> {name}")
    assert "no rule reads it" in fields["by"].unchecked


@pytest.fixture
def evaluate(tmp_path, capsys):
    def run(rules, *options):
        Path(tmp_path, "g.pcru").write_text(rules)
        with Path(tmp_path, "g.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("input", "text"), *((r.input, r.text) for r in games())])
        files = str(tmp_path / "g.pcru"), str(tmp_path / "g.csv")
        main(["evaluate", *files, "--systems=greedy", "--folds=2", "--processes=1", *options])
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(("order", "untrue"), [(("yes", "no"), 0), (("no", "yes"), 1)])
def test_an_evaluation_shows_an_omitted_field_and_a_flipped_one(evaluate, order, untrue):
    found = json.loads(evaluate(PORTS % order, "--json"))
    assert set(found["checked_fields"]) == {"name", "rating", "has_linux", "has_mac"}
    assert found["corpus"]["faulty"] == 0
    fields = found["systems"][0]["fields"]
    assert fields["has_linux"] == {"missing": 0, "untrue": untrue}
    assert fields["has_mac"]["missing"] == 1
    assert fields["shelf"] == {"missing": None, "untrue": None}


def test_the_table_says_what_is_not_checked(evaluate):
    assert "Checked: 4 of 5 fields. Not checked: shelf (no words" in evaluate(PORTS % ("yes", "no"))
