"""`pcru generate -o`, read back with other programs than the one that wrote it."""

import csv
import datetime
import json
import os
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from openpyxl import Workbook, load_workbook

from pcru_studio import load_corpus
from pcru_studio.engine.corpus import output_workbook

MODES = ["greedy", "roulette", "viterbi", "ngram", "random"]
TABLES = ["out.csv", "out.tsv", "out.xlsx", "out.jsonl"]
ECHO = "input columns -> S(name)\nS(Text) -> {Text}\n"


@pytest.fixture
def save(pcru, write):
    write("echo.pcru", ECHO)

    def save(corpus, name, *more, grammar="echo.pcru", status=0):
        done = pcru("generate", grammar, "--corpus", corpus, "-o", name, *more)
        assert done.status == status, done.err
        return done

    return save


def objects(name):
    return [json.loads(line) for line in Path(name).read_text("utf-8").split("\n")[:-1]]


def table(name, separator=","):
    if name.endswith(".xlsx"):
        rows = load_workbook(name).active.values
        return [["" if cell is None else cell for cell in row] for row in rows]
    if name.endswith(".jsonl"):
        return [list(objects(name)[0]), *(list(each.values()) for each in objects(name))]
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter="\t" if name.endswith(".tsv") else separator))


def names(write, *values):
    return write("names.jsonl", "".join(json.dumps({"name": each}) + "\n" for each in values))


@pytest.mark.parametrize("name", TABLES)
def test_the_files_own_columns_come_first_and_a_failed_row_keeps_its_place(save, write, name):
    write("c.csv", "id,Text,MR,Who  else\n007,a,sky[sun],\n2,b,sky[fog],B\n3,,sky[rain],C\n")
    done = save("c.csv", name, grammar="sky.pcru", status=1)
    header, first, second, third = table(name)
    assert header == ["id", "Text", "MR", "Who  else", "generated", "problem"]
    assert first == ["007", "a", "sky[sun]", "", "expect sun", ""]
    assert second[:5] == ["2", "b", "sky[fog]", "B", ""] and "fog" in second[5]
    assert third == ["3", "", "sky[rain]", "C", "expect rain", ""]
    assert done.out == "" and f"saved 2 texts in {name}; 1 row failed" in done.err


@pytest.mark.parametrize("name", TABLES)
def test_a_table_opens_again_as_a_corpus(save, write, name):
    texts = ['a, "b"\n\nc', "=1+1", "- one\n- two", "风 😀", "#N/A", "a_x0041_b", "0600"]
    save(names(write, *texts), name)
    assert table(name)[0] == ["name", "text"]
    assert [(r.columns["name"], r.text) for r in load_corpus(name).rows] == [(t, t) for t in texts]


def test_no_column_is_overwritten(save, write):
    write("c.csv", "name,text,Generated,problem,greedy\nA,b,c,d,e\n,b,c,d,e\n")
    save("c.csv", "out.csv", status=1)
    assert table("out.csv")[0][5:] == ["generated 2", "problem 2"]
    assert table("out.csv")[1] == ["A", "b", "c", "d", "e", "A", ""]
    save("c.csv", "out.csv", "--mode", "all", status=1)
    assert table("out.csv")[0][5:] == ["greedy 2", *MODES[1:], "problem 2"]


def test_columns_with_no_name_or_one_name_stay(save, write):
    rows = "".join(f"{n},N{n},x,y,{'late' * (n == 2400)}\n" for n in range(2500))
    save(write("c.csv", ",name,note,note,\n" + rows), "out.csv")
    header, *saved = table("out.csv")
    assert header == ["", "name", "note", "note", "", "text"] and len(saved) == 2500
    assert saved[2400] == ["2400", "N2400", "x", "y", "late", "N2400"]
    save("c.csv", "out.jsonl")
    assert table("out.jsonl")[0] == ["column 1", "name", "note", "note 2", "column 5", "text"]


def test_a_formula_is_never_run(save, write):
    write("c.csv", 'name,=head\n=1+1,"-1,5"\n@x,-2\n')
    save("c.csv", "out.csv")
    assert table("out.csv") == [
        ["name", "'=head", "text"],
        ["'=1+1", "-1,5", "'=1+1"],
        ["'@x", "-2", "'@x"],
    ]
    save("c.csv", "out.xlsx")
    sheet = load_workbook("out.xlsx").active
    assert {cell.data_type for row in sheet for cell in row} == {"s"}
    assert (sheet["B1"].value, sheet["C2"].value) == ("=head", "=1+1")


def test_a_workbooks_numbers_and_dates_stay(save):
    book, day = Workbook(), datetime.datetime(2026, 9, 30)
    book.active.append(["Notes"])
    book.active.append(["only a note"])
    sheet = book.create_sheet("Data")
    sheet.append(["Quarterly figures"])
    sheet.append([])
    sheet.append(["share", "name", "ended", "code", "hour", "open", "year"])
    sheet.append([0.1244, "Acme", day, "12", 600, True, 2026])
    sheet.append([-3, "Bolt", None, 12, 1800, False])
    sheet.merge_cells("G4:G5")
    sheet["A4"].number_format, sheet["E4"].number_format = "0.0%", "0000"
    sheet["C4"].number_format = "d mmm yyyy"
    book.save("c.xlsx")
    save("c.xlsx", "out.xlsx")
    assert table("out.xlsx")[1:] == [
        [0.1244, "Acme", day, "12", 600, True, 2026, "Acme"],
        [-3, "Bolt", "", 12, 1800, False, 2026, "Bolt"],
    ]
    formats = [cell.number_format for cell in load_workbook("out.xlsx").active[2]]
    assert formats[:5] == ["0.0%", "General", "d mmm yyyy", "General", "0000"]
    save("c.xlsx", "out.jsonl", "--sheet", "data")
    assert table("out.jsonl")[1] == [0.1244, "Acme", "2026-09-30", "12", "0600", True, 2026, "Acme"]
    save("c.xlsx", "out.csv")
    assert table("out.csv")[1][:3] == ["12.4%", "Acme", "2026-09-30"]


def test_json_stays_as_it_was(save, write):
    rows = [
        {"name": "A", "n": 1.5, "deep": {"a": [1, {"b": None}]}, "ok": True, "ref": ["x", "y"]},
        {"name": "B", "n": "1.5", "deep": '{"a": 1}', "ok": None},
        {"name": "C", "n": 12345678901234567890, "deep": " padded ", "ok": "true"},
    ]
    wanted = [{**row, "text": row["name"]} for row in rows]
    save(write("c.jsonl", "\n".join(map(json.dumps, rows))), "out.jsonl")
    assert objects("out.jsonl") == wanted
    save(write("c.json", json.dumps({"rows": rows})), "out.jsonl")
    assert objects("out.jsonl") == wanted
    save(write("c.json", json.dumps(rows)), "out.jsonl", "--where", "name=c")
    assert objects("out.jsonl") == wanted[2:]
    save("c.jsonl", "out.xlsx")
    assert [row[1] for row in table("out.xlsx")[1:]] == [1.5, "1.5", "12345678901234567890"]
    assert json.loads(table("out.xlsx")[1][2]) == rows[0]["deep"]


def test_a_decimal_comma_keeps_its_meaning(save, write):
    write("c.csv", "name;kg\nA;1,250\nB;2,5\n")
    save("c.csv", "out.csv")
    assert table("out.csv", ";")[1:] == [["A", "1,250", "A"], ["B", "2,5", "B"]]
    save("c.csv", "out.jsonl", "--where", "name=A")
    assert objects("out.jsonl") == [{"name": "A", "kg": "1.25", "text": "A"}]


def test_with_the_other_options(save, pcru, write):
    sky = {"grammar": "sky.pcru"}
    done = save("sky.csv", "out.csv", "--distinct", "--where", "author=B", "--json", **sky)
    assert table("out.csv")[1:] == [
        ["sky[sun]", "expect sun", "B", "expect sun"],
        ["sky[rain]", "hail", "B", "expect rain"],
    ]
    assert [row["line"] for row in done.json["rows"]] == [4, 6]
    write("in.txt", "sky[sun]\nsky[fog]\n")
    save("in.txt", "out.csv", "--failed", "bad.csv", status=1, **sky)
    assert [row[:2] for row in table("out.csv")] == [
        ["input", "text"],
        ["sky[sun]", "expect sun"],
        ["sky[fog]", ""],
    ]
    assert [row[0] for row in table("bad.csv")] == ["input", "sky[fog]"]
    pcru("generate", "sky.pcru", "--input", "sky[sun]", "-o", "one.jsonl")
    assert objects("one.jsonl") == [{"input": "sky[sun]", "text": "expect sun"}]
    write("c.csv", "said,asked\nx,sky[rain]\n")
    project = 'version = 1\ngrammar = "sky.pcru"\n[[corpus]]\npath = "c.csv"\n'
    save(write("p.pcruproj", project), "out.csv", "--input-column", "asked", **sky)
    assert table("out.csv") == [["said", "asked", "text"], ["x", "sky[rain]", "expect rain"]]


def test_texts_by_themselves(save, write):
    save(names(write, "a", {}, "b"), "out.txt", "--where", "name=a", "--where", "name=b")
    assert Path("out.txt").read_text() == "a\nb\n"
    save(write("c.csv", "name,id\na,1\n,2\nb,3\n"), "out.txt", status=1)
    assert Path("out.txt").read_text() == "a\n\nb\n"
    save(names(write, "a", "b\nc"), "out.txt")
    assert Path("out.txt").read_text() == "a\n\nb\nc\n"
    save(names(write, "a", "b"), "out.md")
    assert Path("out.md").read_text() == "a\n\nb\n"


@pytest.mark.parametrize(
    ("option", "text", "bold", "shown"),
    [
        ("", "<b>é</b> & co", [], "<b>é</b> & co"),
        ("output html", "<b>é</b> &amp; co", ["é"], "é & co"),
        ("output markdown", "**é** & co", ["é"], "é & co"),
    ],
)
def test_a_page(pcru, write, option, text, bold, shown):
    write("g.pcru", f'{option}\nS -> "{text}"')
    assert pcru("generate", "g.pcru", "--input", "S", "-o", "out.html").status == 0
    page = BeautifulSoup(Path("out.html").read_bytes(), "html.parser")
    assert page.meta["charset"] == "utf-8" and page.article.text.strip() == shown
    assert [each.text for each in page.select("b, strong")] == bold


def test_a_text_that_is_a_whole_page_is_not_put_in_another(pcru, write):
    write("g.pcru", 'output html\nS -> "<html><body>é</body></html>"')
    pcru("generate", "g.pcru", "--input", "S", "-o", "out.html")
    assert Path("out.html").read_text("utf-8") == "\ufeff<html><body>é</body></html>\n"


@pytest.mark.parametrize(
    ("value", "cause"),
    [("a\x01b", "U+0001"), ("x" * 32_768, "32,768 characters"), ("😀" * 20_000, "40,000")],
    ids=["control", "long", "wide"],
)
def test_what_a_workbook_cannot_hold_is_named_and_the_old_file_stays(save, write, value, cause):
    write("out.xlsx", "old")
    before = {*Path().iterdir(), Path("names.jsonl")}
    error = save(names(write, "a", value), "out.xlsx", status=1).err
    assert cause in error and "line 2" in error and "'name'" in error
    assert Path("out.xlsx").read_text() == "old" and set(Path().iterdir()) == before


def test_a_workbook_has_a_limit_on_rows(save, write, monkeypatch):
    monkeypatch.setattr(output_workbook, "MAX_ROWS", 2)
    save(names(write, "a", "b"), "out.xlsx")
    assert "at most 2 rows" in save(names(write, "a", "b", "c"), "out.xlsx", status=1).err


@pytest.mark.parametrize(
    ("name", "more", "cause"),
    [
        ("out.pdf", [], "must end in .csv or"),
        ("nowhere/out.csv", [], "no folder"),
        ("c.csv", [], "would replace"),
        ("locked.csv", [], "read-only"),
        ("out.txt", ["--mode", "all"], "a column each"),
        ("out.csv", ["--failed", "out.csv"], "a file each"),
    ],
)
def test_a_bad_place_is_refused_before_any_text_is_made(pcru, write, name, more, cause):
    write("c.csv", "input\nsky[fog]\n")
    Path(write("locked.csv", "")).chmod(0o444)
    done = pcru("generate", "sky.pcru", "--corpus", "c.csv", "-o", name, *more)
    assert done.status and cause in done.err and "fog" not in done.err


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="any folder can be written")
def test_so_is_a_folder_that_cannot_be_written(pcru):
    Path("shut").mkdir(0o555)
    done = pcru("generate", "sky.pcru", "--input", "sky[fog]", "-o", "shut/out.csv")
    assert "cannot be written" in done.err and "fog" not in done.err
