from pathlib import Path

import pytest


def statuses(result):
    return [(row["status"], row["derivations"]) for row in result.json["rows"]]


def test_rows_are_parsed_against_their_inputs_or_raw(pcru):
    result = pcru("treebank", "sky.pcru", "sky.csv", "--json")
    full = ("full", 1)
    assert statuses(result) == [full, full, full, ("partial", 0), ("none", 0), full]
    assert (result.status, result.json["coverage"]) == (0, pytest.approx(4 / 6))
    assert result.json["rows"][4]["text"] == "hail"
    assert statuses(pcru("treebank", "sky.pcru", "sky.csv", "--raw", "--json"))[3] == full


def test_the_summary_lists_what_is_not_covered(pcru):
    lines = [" ".join(line.split()) for line in pcru("treebank", "sky.pcru", "sky.csv").lines]
    assert lines[:2] == ["Coverage of sky.csv: 6 rows", "fully covered 4 66.7%"]
    assert lines[-2:] == ["line 5 1 of 2 tokens expect rain", "line 6 0 of 1 tokens hail"]


def test_derivations_are_counted_exactly(pcru, write):
    grammar, corpus = write("g.pcru", "S -> S S | a"), write("a.txt", "a " * 20)
    assert statuses(pcru("treebank", grammar, corpus, "--json")) == [("full", 1_767_263_190)]


def test_an_unreadable_input_sinks_only_its_row(pcru, write):
    write("c.csv", "input,text\nsky[sun,sun\nsky[sun],sun\n")
    result = pcru("treebank", "sky.pcru", "c.csv", "--json")
    assert (result.status, statuses(result)) == (0, [("none", 0), ("full", 1)])
    assert "c.csv: line 2: The input" in result.err


def test_columns_and_encoding_can_be_named(pcru):
    Path("c.csv").write_bytes("Počasí;Věta\nsky[sun];sun\nsky[sun];rain\n".encode("cp1250"))
    command = ["treebank", "sky.pcru", "c.csv", "--json"]
    refused = pcru(*command)
    assert (refused.status, refused.out) == (1, "")
    assert "--encoding" in refused.err
    assert "--text-column" in refused.err
    command += ["--encoding", "cp1250", "--text-column", "věta"]
    assert "2 rows with no input as raw text" in pcru(*command).err
    assert pcru(*command, "--input-column", "počasí").json["coverage"] == 0.5


def test_synthetic_corpora_are_labelled(pcru, write):
    assert "gusts-synthetic.tsv (synthetic)" in pcru("treebank", "gusts", "gusts-synthetic").out
    project = 'version = 1\ngrammar = "sky.pcru"\n[[corpus]]\npath = "sky.csv"\nsynthetic = true'
    write("p.pcruproj", project)
    assert "sky.csv (synthetic)" in pcru("treebank", "p.pcruproj", "p.pcruproj").out
    assert "sky.csv (synthetic)" in pcru("train", "sky.pcru", "p.pcruproj", "-o", "m").out
