"""A table gives the same rows however it is saved, with or without a text column."""

import csv
import io
import json

import pytest
from openpyxl import Workbook

from pcru_studio import load_corpus

TABLES = {
    "a value that names a column": [["title", "name"], ["Ms", "Ann"], ["Mr", "Bob"], ["Dr", "Cy"]],
    "two such values": [["kind", "by"], ["image", "Data"], ["text", "Ann"], ["input", "Ref"]],
    "words below such a value": [
        ["title", "note", "age"],
        ["Ms", "on leave", "41"],
        ["Mr", "in the field", "52"],
        ["Lord Mayor", "at home", "63"],
    ],
    "years as names": [["region", "2023", "2024"], ["North", "5", "6"], ["South", "7", "8"]],
    "decimal commas": [["name", "weight, kg"], ["Ann", "1,5"], ["Bob", "2,5"]],
    "empty cells": [
        ["a", "b", "c", "d"],
        ["1", "", "", "x"],
        ["2", "y", "", ""],
        ["", "", "z", ""],
    ],
    "one column": [["title"], ["Ms"], ["Mr"], ["Dr"]],
    "texts": [["name", "text"], ["Mr", "He is in, for now."], ["Data", "It is out."]],
}


def with_index(table):
    return [["", *table[0]], *([str(n), *row] for n, row in enumerate(table[1:]))]


LAYOUTS = {
    "plain": lambda table: table,
    "pandas' index": with_index,
    "an empty row after each": lambda table: [each for row in table for each in (row, [])],
    "an empty first column": lambda table: [["", *row] for row in table],
    "a title": lambda table: [["Data"], [], *table],
    "a title with a comma": lambda table: [["Staff, spring 2024"], *table],
    "a title and the index": lambda table: [["Staff"], *with_index(table)],
}


def saved(folder, rows, form):
    if form == "xlsx":
        book = Workbook()
        for row in rows:
            book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
        book.save(path := folder / "table.xlsx")
        return path
    out = io.StringIO()
    csv.writer(out, delimiter=form).writerows(rows)
    (path := folder / "table.csv").write_bytes(out.getvalue().encode())
    return path


def table_of(corpus):
    names = [name for name in corpus.columns if name != "column 1"]
    names += [corpus.text_column] if corpus.text_column else []
    rows = ({**row.columns, corpus.text_column: row.text} for row in corpus.rows)
    return [names, *([cells[name] for name in names] for cells in rows)]


@pytest.mark.parametrize("form", [",", ";", "\t", "xlsx"])
@pytest.mark.parametrize(
    ("table", "layout"),
    [(t, each) for t in TABLES for each in LAYOUTS if t != "one column" or "title" not in each],
)
def test_the_header_is_found(tmp_path, table, layout, form):
    corpus = load_corpus(saved(tmp_path, LAYOUTS[layout](TABLES[table]), form))
    assert table_of(corpus) == TABLES[table]


@pytest.fixture
def load(tmp_path):
    def load(text, name="table.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return load_corpus(tmp_path / name)

    return load


def test_a_last_column_with_no_name(load):
    corpus = load("name,age,\nAnn,41,new\nBob,52,old\n")
    assert corpus.rows[0].columns == {"name": "Ann", "age": "41", "column 3": "new"}


def test_one_column_of_decimal_commas(load):
    assert table_of(load("weight\n1,5\n2,25\n")) == [["weight"], ["1,5"], ["2,25"]]


def test_notes_above_a_table_are_not_its_header(load):
    corpus = load("Author,Ann,\nname,age,town\nBob,52,York\nCy,63,Hull\n")
    assert (corpus.columns, len(corpus.notes)) == (("name", "age", "town"), 1)


def test_notes_as_wide_as_the_table(load):
    corpus = load("Exported by,Ann\n\nname,age\nBob,52\nCy,63\n")
    assert (corpus.columns, len(corpus.notes)) == (("name", "age"), 1)
    assert load("name,age\n\nAnn,n/a\nBob,52\nCy,63\n").columns == ("name", "age")


def test_repeated_names_and_repeated_header_lines_are_reported(load):
    corpus = load("team,goals,Team\nA,1,B\nteam,goals,Team\nC,2,D\n")
    assert table_of(corpus) == [["team", "goals", "Team 3"], ["A", "1", "B"], ["C", "2", "D"]]
    assert "two columns are called 'Team'" in corpus.notes[0]
    assert "line 3 repeats the header" in corpus.notes[1]


OBJECTS = [{"name": "Ann", "age": 41}, {"name": "Bob", "age": 52}]


@pytest.mark.parametrize(
    "content",
    [
        {"rows": OBJECTS},
        {"people": OBJECTS},
        {"data": OBJECTS},
        {"count": 2, "results": OBJECTS},
        {"response": {"rows": OBJECTS}},
        {"name": {"0": "Ann", "1": "Bob"}, "age": {"0": 41, "1": 52}},
        {"columns": ["name", "age"], "index": [0, 1], "data": [["Ann", 41], ["Bob", 52]]},
    ],
)
def test_a_table_inside_a_json_object(load, content):
    corpus = load(json.dumps(content, indent=1), "table.json")
    assert table_of(corpus) == [["name", "age"], ["Ann", "41"], ["Bob", "52"]]
    assert bool(corpus.notes) == ("count" in content)


@pytest.mark.parametrize(
    ("content", "noted"),
    [
        ({"input": OBJECTS}, False),
        ({"data": OBJECTS, "text": "Two people."}, False),
        ({"seat": "York", "candidates": OBJECTS}, True),
        ({"name": ["Ann", "Bob"], "age": [41, 52]}, True),
    ],
)
def test_an_object_that_may_be_one_row_is_one(load, content, noted):
    corpus = load(json.dumps(content), "table.json")
    assert (len(corpus.rows), bool(corpus.notes)) == (1, noted)
