"""No command destroys work."""

import os
import shlex
from pathlib import Path

import pytest

PROJECT = """version = 1
grammar = "sky.pcru"
[[corpus]]
path = "sky.csv"
[[corpus]]
path = "other.csv"
"""


@pytest.fixture(autouse=True)
def files(write):
    write("p.pcruproj", PROJECT)
    write("other.csv", Path("sky.csv").read_text())
    write("main.pcru", 'include "sky.pcru"\n')
    write("words.pcru", 'include "more.txt"\n')
    write("more.txt", Path("sky.pcru").read_text())
    write("toy.cfg", "S -> 'a'\n")
    write("patterns.pcru", "Sky = sun | rain\n")
    os.link("sky.csv", "linked.csv")


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "command",
    [
        "generate sky.pcru --corpus p.pcruproj --failed sky.csv",
        "generate sky.pcru --corpus p.pcruproj --failed other.csv",
        "generate sky.pcru --corpus p.pcruproj --where author=A --failed sky.csv",
        "generate sky.pcru --corpus sky.csv --failed linked.csv",
        "evaluate p.pcruproj other.csv --folds 2 -o sky.csv",
        "evaluate words.pcru sky.csv --folds 2 -o more.txt",
        "styles words.pcru sky.csv --by author -o more.txt",
        "styles p.pcruproj other.csv --by author -o sky.csv",
        "present p.pcruproj --approved other.csv",
        "train words.pcru sky.csv -o more.txt",
        "suggest main.pcru sky.csv --apply 1 -o sky.pcru",
        "chunk patterns.pcru sky.csv -o patterns.pcru",
        "convert patterns.pcru -o patterns.pcru",
    ],
)
def test_an_input_is_never_the_output(pcru, write, command):
    if command.startswith("convert"):
        write("patterns.pcru", "S -> 'a'\n")
    before = contents()
    done = pcru(*shlex.split(command))
    assert (done.status, contents()) == (1, before)
    assert "would replace" in done.err


@pytest.mark.parametrize(
    "command",
    [
        "draft restaurant-synthetic --json",
        "convert toy.cfg",
        "chunk patterns.pcru sky.csv",
        "suggest mine.pcru sky.csv --apply 1",
    ],
)
def test_a_replaced_grammar_is_kept(pcru, write, command):
    for backup in "mine.pcru.bak", "mine.pcru.bak2":
        edited = f"# for {backup}\n" + Path("sky.pcru").read_text()
        done = pcru(*command.split(), "-o", write("mine.pcru", edited))
        assert done.status == 0
        assert backup in done.err
        assert Path(backup).read_text() == edited != Path("mine.pcru").read_text("utf-8")
    assert Path("mine.pcru.bak").read_text().startswith("# for mine.pcru.bak\n")


def test_no_backup_where_nothing_is_lost(pcru):
    for _ in range(2):
        assert pcru("convert", "toy.cfg", "-o", "toy.pcru").err == ""
    assert not list(Path().glob("*.bak*"))
