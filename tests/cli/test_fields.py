"""Any column can be a field, and a field that is not there is reported."""

import json
import logging
from pathlib import Path

import numpy as np
import pytest

import pcru_studio
from pcru_studio.engine.bundled import folder, grammar_names
from pcru_studio.engine.expansion.field_warnings import corpus_warnings
from pcru_studio.project.project_file import CorpusEntry, Project, load_project, save_project

PAIR = "S(Text1, Text2) -> {Text1} has {Text2}\nS(Text, n) -> {Text} has none\n"


@pytest.mark.parametrize(
    ("column", "field"),
    [("2024", "`2024`"), ("n", "`n`"), ("%", "`%`"), ("Name %", "`name %`"), ("Data", "data"),
     ("ref", "ref"), ("text", "text"), ("input", "input"), ("count", "count")],
)  # fmt: skip
def test_a_column_of_any_name_can_be_read(pcru, write, column, field):
    write("g.pcru", f"input columns -> S(name, {field})\n{PAIR}")
    write("t.csv", f"name,{column}\nAnn,x\nAnn,y\nAnn,y\n")
    done = pcru("generate", "g.pcru", "--corpus", "t.csv", "--distinct")
    assert (done.lines, done.err) == (["Ann has x", "Ann has y"], "")
    row = pcru_studio.load_corpus("t.csv").rows[0]
    assert pcru_studio.load_model("g.pcru").generate(row) == "Ann has x"
    assert pcru("format", "g.pcru").status == 0
    assert field in Path("g.pcru").read_text("utf-8")


@pytest.mark.parametrize("column", ["2024", "n", "%", "Name %", "Data", "ref"])
def test_a_draft_keeps_a_column_of_any_name(pcru, write, column):
    rows = [f"Team{at},{at * 7 + 3},Team{at} scored {at * 7 + 3} points." for at in range(24)]
    write("t.csv", "\n".join([f"name,{column},text", *rows]))
    write("new.csv", f"name,{column}\nOwls,500\n")
    assert pcru("draft", "t.csv", "-o", "g.pcru").status == 0
    assert pcru("generate", "g.pcru", "--corpus", "new.csv").lines == ["Owls scored 500 points."]


@pytest.mark.parametrize(("column", "meaning"), [("n", "the missing value"), ("2024", "a number")])
def test_a_name_that_the_input_line_takes_for_a_value(pcru, write, column, meaning):
    write("g.pcru", f"input columns -> S(name, {column})\n{PAIR}S(Text, Int) -> {{Int}}")
    done = pcru("generate", "g.pcru", "--corpus", write("t.csv", f"name,{column}\nAnn,x\n"))
    assert f"{column} is {meaning}. Did you mean `{column}`?" in done.err


@pytest.mark.parametrize(
    ("reader", "name", "content"),
    [
        ("columns", "t.csv", "name,color,text\nAnn,red,Ann has red\n"),
        ("slots", "t.csv", 'input,text\n"name[Ann], color[red]",Ann has red\n'),
        ("json", "t.jsonl", '{"name": "Ann", "color": "red", "text": "Ann has red"}'),
    ],
)
@pytest.mark.parametrize("command", ["generate g.pcru --corpus", "treebank g.pcru"])
def test_a_field_that_the_file_lacks(pcru, write, command, reader, name, content):
    write("g.pcru", f"input {reader} -> S(name, colour)\n{PAIR}")
    done = pcru(*command.split(), write(name, content))
    assert "reads colour, which the data does not have. Did you mean color?" in done.err
    assert done.status == 0


def test_a_slot_that_few_rows_have_is_not_lacking_but_a_slip_in_one_is_named(pcru, write):
    write("g.pcru", f"input slots -> S(name, colour)\n{PAIR}")
    rows = ["name[A]", '"name[B], colur[red]"', *["name[A]"] * 2500, '"name[C], colour[red]"']
    done = pcru("generate", "g.pcru", "--corpus", write("t.csv", "\n".join(["input", *rows])))
    assert done.err == (
        "pcru: t.csv: line 3: warning: the grammar reads no field colur. Did you mean colour?\n"
    )


@pytest.mark.parametrize("command", ["generate", "expand"])
def test_a_misspelt_slot_in_a_typed_input(pcru, write, command):
    write("g.pcru", f"input slots -> S(name, colour)\n{PAIR}")
    done = pcru(command, "g.pcru", "--input", "name[Ann], colur[red]")
    assert done.lines == ["Ann has none"]
    assert "no field colur. Did you mean colour?" in done.err
    assert pcru(command, "g.pcru", "--input", "inform(name=Ann)").err == ""


def test_the_api_logs_a_misspelt_field(write, caplog):
    model = pcru_studio.load_model(write("g.pcru", f"input json -> S(name, shade)\n{PAIR}"))
    with caplog.at_level(logging.WARNING, "pcru_studio"):
        assert model.generate({"name": "Ann", "shdae": "red", "id": 7}) == "Ann has none"
    assert caplog.messages == ["warning: the grammar reads no field shdae. Did you mean shade?"]


@pytest.mark.parametrize("key", ["home", "data", "input"])
@pytest.mark.parametrize("name", ["t.json", "t.jsonl"])
def test_plain_objects_feed_the_json_reader(pcru, write, name, key):
    write("g.pcru", f"input json -> S(name, {key}_town)\n{PAIR}")
    objects = [
        {"name": "Ann", key: {"town": "York"}, "text": "Ann has York"},
        {"name": "Bob", key: {"town": "Hull"}, "text": "Ann has York"},
    ]
    write(name, json.dumps(objects) if name == "t.json" else "\n".join(map(json.dumps, objects)))
    done = pcru("generate", "g.pcru", "--corpus", name)
    assert (done.lines, done.err) == (["Ann has York", "Bob has Hull"], "")
    assert pcru("treebank", "g.pcru", name, "--json").json["coverage"] == 0.5


def test_texts_with_only_an_author_are_still_raw_text(pcru, write):
    write("g.pcru", f"input json -> S(name, town)\nstart S(Text1, Text2)\n{PAIR}")
    write("t.jsonl", '{"text": "Ann has York", "author": "A"}\n' * 2)
    assert pcru("treebank", "g.pcru", "t.jsonl", "--json").json["coverage"] == 1


NAMES = """-> each names (N(position, item))
N(first, Text) -> {Text}
N(last, Text) -> and {Text}
"""


@pytest.mark.parametrize("reader", ["columns", "json", "slots"])
@pytest.mark.parametrize("kind", [list, tuple, set, np.array, iter])
def test_a_list_in_a_dict_is_a_list(write, reader, kind):
    model = pcru_studio.load_model(write("g.pcru", f"input {reader} {NAMES}"))
    assert model.generate({"names": kind(["Ann", "Bob"])}) == "Ann and Bob"


@pytest.mark.parametrize("reader", ["columns", "json", "slots"])
def test_a_list_of_records(write, reader):
    model = pcru_studio.load_model(write("g.pcru", f"input {reader} -> S(name, pet) .\n{PAIR}"))
    records = [{"name": "Ann", "pet": np.int64(3)}, {"name": "Bob", "pet": float("nan")}]
    assert model.generate(records) == "Ann has 3. Bob has none."
    for wrong in 7, None, ["Ann"], [], b"x":
        with pytest.raises(pcru_studio.PcruError):
            model.generate(wrong)


@pytest.mark.parametrize("name", grammar_names())
def test_no_example_is_warned_of(name):
    project = str(folder("grammars") / f"{name}.pcruproj")
    rows = pcru_studio.load_corpus(load_project(project).corpora[0].path)
    line = pcru_studio.load_grammar(name).input
    assert (corpus_warnings(line, rows.rows), rows.notes) == ([], ())


def test_commas_in_a_typed_value(pcru, write):
    write("g.pcru", f"input columns -> S(name, price)\n{PAIR}")
    done = pcru("generate", "g.pcru", "--input", "price=$1,299.00, name=Fish, Chips")
    assert done.lines == ["Fish has $1,299.00"]
    assert "no field Chips. If it is part of a value, put that value in quotes." in done.err


PRICES = "input columns -> S\nS -> {name} costs {number(price)} {colour}\n"
SHOP = "name,price,color,text\nTea,3,red,Tea\nJam,n/a,red,Jam\n"


def test_check_against_a_corpus(pcru, write):
    write("g.pcru", PRICES.replace(" {colour}", ""))
    assert pcru("check", "g.pcru").lines == []
    done = pcru("check", "g.pcru", "--corpus", write("t.csv", SHOP))
    assert done.lines == [
        'g.pcru:2:27: warning: price must be a number here, but it is "n/a" in 1 row. '
        "It is on line 3: price=n/a"
    ]
    assert (done.status, done.err) == (0, "1 rule, 0 errors, 1 warning\n")


def test_check_takes_a_projects_corpus_if_it_is_there(pcru, write):
    save_project(
        Project(Path(write("g.pcru", PRICES)), (CorpusEntry(Path(write("t.csv", SHOP))),)),
        Path("p.pcruproj"),
    )
    assert "Did you mean color?" in pcru("check", "p.pcruproj").lines[0]
    Path("t.csv").unlink()
    done = pcru("check", "p.pcruproj")
    assert (done.status, done.lines) == (0, []) and "corpus is not checked" in done.err


@pytest.mark.parametrize("command", ["generate g.pcru --corpus", "treebank g.pcru"])
def test_a_field_of_the_rules_is_warned_of_once_with_its_place(pcru, write, command):
    write("g.pcru", PRICES)
    done = pcru(*command.split(), write("t.csv", SHOP))
    assert "t.csv: g.pcru:2:36: warning: The grammar reads colour," in done.err
    assert done.err.count("Did you mean color?") == 1


@pytest.mark.parametrize("name", grammar_names())
def test_no_example_misfits_its_corpus(pcru, name):
    assert pcru("check", str(folder("grammars") / f"{name}.pcruproj")).lines == []
