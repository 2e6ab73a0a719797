from pathlib import Path

import pytest

from pcru_studio import load_grammar, parse
from tests.cli.conftest import FILES

GUSTS = """\
input slots -> Gust(speed)
type Speed = 20..60
start Gust(Speed)
# The verb.
Gust(Speed) -> Verb Amount(Speed)
Verb -> gusting | gusts
Amount(Speed) -> {Speed} knots
"""


@pytest.fixture
def suggest(pcru, write):
    def suggest(rows, *options):
        plain = [(speed, f"gusting {speed} knots") for speed in range(20, 30)]
        lines = (f"speed[{speed}],{text}\n" for speed, text in plain + rows)
        corpus = write("g.csv", "input,text\n" + "".join(lines))
        return pcru("suggest", write("g.pcru", GUSTS), corpus, *options)

    return suggest


def test_edits_are_ranked_by_rows_and_use_variables(suggest):
    rows = [(n, f"gusts {n} kt") for n in (31, 32, 33)] + [
        (n, f"squalls {n} knots") for n in (34, 35)
    ]
    found = suggest(rows, "--json").json["suggestions"]
    assert [(each["rule"], each["rows_gained"]) for each in found[:2]] == [
        ("Amount(Speed) -> {Speed} kt", 3),
        ("Verb -> squalls", 2),
    ]


def test_applied_edits_mend_rows_that_they_never_saw_and_keep_the_comments(suggest):
    suggest([(31, "gusts 31 kt"), (34, "squalls 34 knots")], "--apply", "2", "-o", "new.pcru")
    assert parse(load_grammar("new.pcru"), "squalls 58 kt").status == "full"
    assert "# The verb." in Path("new.pcru").read_text()
    assert Path("g.pcru").read_text() == GUSTS


def test_a_type_is_widened(suggest, pcru):
    [best, *_] = suggest([(n, f"gusts {n} knots") for n in (65, 70)], "--json").json["suggestions"]
    assert "70" in best["rule"] and "Speed" in best["rule"] and best["rows_gained"] == 2
    assert "2  The grammar has no text at all" in pcru("treebank", "g.pcru", "g.csv").out


def test_a_typing_mistake_gets_no_rule(suggest):
    result = suggest([(31, "gustign 31 knots")])
    assert "gustign" in result.out and "gusting" in result.out and "Add" not in result.out


def test_diff_lists_what_an_edit_did(pcru, write):
    edited = FILES["sky.pcru"].replace("rain | showers", "rain | hail") + "Lead -> it brings\n"
    result = pcru("diff", "sky.pcru", write("new.pcru", edited), "sky.csv", "--json")
    assert result.status == 1
    assert [row["text"] for row in result.json["gained"]] == ["hail"]
    assert [row["text"] for row in result.json["lost"]] == ["it brings showers"] * 2
    assert [row["text"] for row in result.json["ambiguity"]] == ["it brings sun"]
    assert result.json["outputs"]
    assert pcru("diff", "sky.pcru", "sky.pcru", "sky.csv").status == 0


def test_coverage_by_a_column_and_the_two_kinds_of_failure(pcru):
    found = pcru("treebank", "sky.pcru", "sky.csv", "--by", "Author", "--json").json
    shares = {group["value"]: group["coverage"] for group in found["groups"]}
    assert shares == pytest.approx({"A": 1, "B": 1 / 3})
    causes = {row["text"]: row["cause"] for row in found["rows"]}
    assert len({causes["expect sun"], causes["expect rain"], causes["hail"]}) == 3
    assert "can say this, but not from" in pcru("treebank", "sky.pcru", "sky.csv").out


def test_format_keeps_comments_and_rules_and_then_rests(pcru, write):
    write("m.pcru", "# Top.\ntype  A=1..3|n\nS(A)->a   {A}|b # why\n")
    assert pcru("format", "m.pcru", "--check").status == 1
    before = pcru("expand", "m.pcru", "--form", "S(2)").out
    pcru("format", "m.pcru")
    assert Path("m.pcru").read_text() == "# Top.\ntype A = 1..3 | n\nS(A) -> a {A} | b  # why\n"
    assert pcru("expand", "m.pcru", "--form", "S(2)").out == before
    assert pcru("format", "m.pcru", "--check").status == 0


def test_a_broken_expectation_fails_the_command(pcru, write):
    tables = (
        f'[[expectation]]\ninput = "sky[sun]"\n{kind} = "{text}"\n'
        for kind, text in [("must", "sun"), ("never", "rain"), ("must", "rain"), ("never", "sun")]
    )
    write("p.pcruproj", 'version = 1\ngrammar = "sky.pcru"\n' + "".join(tables))
    result = pcru("test", "p.pcruproj", "--json")
    assert result.status == 1
    assert [each["passed"] for each in result.json["expectations"]] == [True, True, False, False]
