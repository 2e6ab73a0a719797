import shlex
from pathlib import Path

import pytest

import pcru_studio

MODES = ["greedy", "roulette", "viterbi", "ngram", "random"]
VECTORS = [
    "1 SSW 16 20 - - 0600 2 SSE - - - - NOTIME",
    "[[1,_N,08,12,-,-,0600],[2,_NE,22,26,38,-,1800]]",
    "1 W 30 34 45 - 0600 2 NW 18 22 - - 1500 3 S 10 14 - - 2400",
]


def test_one_line_for_each_row_or_each_input(pcru):
    command = ["generate", "sky.pcru", "--corpus", "sky.csv"]
    sun, rain = "expect sun", "expect rain"
    assert pcru(*command).lines == [sun, rain, sun, sun, rain, rain]
    assert pcru(*command, "--distinct").lines == [sun, rain]
    assert pcru("generate", "sky.pcru", "--form", "Word(rain) Word(sun)").lines == ["rain sun"]


def test_a_failed_row_is_an_empty_line(pcru, write):
    write("c.csv", "input,text\nsky[fog],a\n,b\nsky[sun],c\n")
    command = ["generate", "sky.pcru", "--corpus", "c.csv"]
    result = pcru(*command)
    assert (result.status, result.out) == (1, "\n\nexpect sun\n")
    assert [line[:19] for line in result.err.splitlines()] == [
        "pcru: c.csv: line 2",
        "pcru: c.csv: line 3",
    ]
    result = pcru(*command, "--json")
    first, _, last = result.json["rows"]
    assert (result.status, first["outputs"]) == (1, {"greedy": ""})
    assert "fog" in first["errors"]["greedy"]
    assert last == {"input": "sky[sun]", "outputs": {"greedy": "expect sun"}, "line": 4}


def test_all_modes_make_a_table(pcru):
    command = ["generate", "sky.pcru", "--mode", "all"]
    (row,) = pcru(*command, "--input", "sky[sun]", "--json").json["rows"]
    assert list(row["outputs"]) == MODES
    table = pcru(*command, "--input", "sky[sun]").lines
    assert dict(line.split(maxsplit=1) for line in table) == row["outputs"]
    assert pcru(*command, "--corpus", "sky.csv").lines[:8] == [
        "input     sky[sun]",
        "corpus    it brings sun",
        *table,
        "",
    ]


def test_inputs_may_be_lines_or_columns(pcru, write):
    lines = write("inputs.txt", "sky[rain]\nsky[sun]\n")
    assert pcru("generate", "sky.pcru", "--corpus", lines).lines == ["expect rain", "expect sun"]
    sheet = write("c.csv", "day;Sky\n1;rain\n1;rain\n2;sun\n")
    assert "no input column" in pcru("generate", "sky.pcru", "--corpus", sheet).err
    write("g.pcru", Path("sky.pcru").read_text().replace("slots", "columns"))
    result = pcru("generate", "g.pcru", "--corpus", sheet, "--distinct")
    assert result.lines == ["expect rain", "expect sun"]


def test_a_text_is_one_line_and_never_markup(pcru, write):
    write("g.pcru", r'S -> "[bold]a[/bold]\n:smile: <b>"')
    for command in ["expand", "g.pcru"], ["generate", "g.pcru", "--input", "S"]:
        assert pcru(*command).out == "[bold]a[/bold] :smile: <b>\n"
    (row,) = pcru(*command, "--json").json["rows"]
    assert row["outputs"]["greedy"] == "[bold]a[/bold]\n:smile: <b>"


def test_a_project_gives_its_saved_model(pcru, write):
    project = 'version = 1\ngrammar = "sky.pcru"\n[[model]]\nname = "a"\n'
    command = ["generate", write("p.pcruproj", project), "--input", "sky[sun]"]
    assert "no saved model" in pcru(*command).err
    pcru("train", "sky.pcru", "sky.csv", "-o", "m.pcrumodel")
    write("p.pcruproj", project + 'path = "m.pcrumodel"')
    assert pcru(*command).lines == ["it brings sun"]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_gives_one_text_alone_in_a_batch_and_through_the_api(pcru, spawn, write, hash_seed):
    def run(*arguments):
        out, err = spawn(*arguments, PYTHONHASHSEED=hash_seed).communicate()
        assert err == b""
        return out.decode().replace("\r", "")

    texts = ["SSW 16-20 BACKING SSE", "N 8-12 VEERING NE 22-26 GUSTS 38", "W 30-34 GUSTS 45"]
    rows = [f"{vector}\t{text}\n" for vector, text in zip(VECTORS, texts, strict=True)]
    write("c.tsv", "input\ttext\n" + "".join(rows))
    run("train", "wind", "c.tsv", "-o", "there.pcrumodel")
    pcru("train", "wind", "c.tsv", "-o", "m.pcrumodel")
    assert Path("there.pcrumodel").read_bytes() == Path("m.pcrumodel").read_bytes()

    model = pcru_studio.load_model("m.pcrumodel")
    tables = {
        vector: [f"{mode:<10}{model.generate(vector, mode, 7)}" for mode in MODES]
        for vector in reversed(VECTORS)
    }
    command = ["generate", "m.pcrumodel", "--mode", "all", "--seed", "7"]
    batch = [block.splitlines()[2:] for block in run(*command, "--corpus", "c.tsv").split("\n\n")]
    assert batch == [tables[vector] for vector in VECTORS]
    assert run(*command, "--input", VECTORS[2]).splitlines() == tables[VECTORS[2]]
    assert pcru(*command[:-1], "8", "--input", VECTORS[2]).lines != tables[VECTORS[2]]


def test_the_advice_for_a_project_with_no_saved_model_works(pcru, write):
    project = 'version = 1\ngrammar = "sky.pcru"\n[[corpus]]\npath = "sky.csv"\n'
    write("my sky.pcruproj", project + '[[model]]\nname = "a"\ndecision_maker = "context"\n')
    command = ["generate", "my sky.pcruproj", "--input", "sky[sun]"]
    assert pcru(*shlex.split(pcru(*command).err.split("`")[1])[1:]).lines
    assert "Give the exported my sky.pcrumodel in its place" in pcru(*command).err
    assert '"context"' in Path("my sky.pcrumodel").read_text()
    assert pcru("generate", "my sky.pcrumodel", "--input", "sky[sun]").out.endswith("sun\n")
