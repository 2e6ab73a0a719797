"""`pcru generate --variants`"""

from pathlib import Path

import pytest

from pcru_studio import load_corpus, load_model

SUN = ["it brings sun", "expect sun", "sun"]


@pytest.fixture
def variants(pcru, write):
    pcru("train", "sky.pcru", "sky.csv", "-o", "m.pcrumodel")
    write("rows.csv", "id,input\n1,sky[sun]\n2,sky[hail]\n3,sky[rain]\n")
    return lambda count, *more: pcru("generate", "m.pcrumodel", "--variants", str(count), *more)


def rain(count):
    return load_model("m.pcrumodel").variants("sky[rain]", count)


def test_one_input_gives_a_line_for_each_text(variants):
    assert variants(2, "--input", "sky[sun]").lines == SUN[:2]
    assert variants(9, "--form", "Report(sun)", "--mode", "random").lines == SUN


def test_an_empty_line_ends_each_row(variants):
    result = variants(4, "--corpus", "rows.csv")
    assert (result.status, result.lines) == (1, [*SUN, "", "", *rain(4), ""])
    assert result.err.startswith("pcru: rows.csv: line 3: ")


def test_json(variants):
    first, second, _ = variants(2, "--corpus", "rows.csv", "--json").json["rows"]
    assert first == {"input": "sky[sun]", "line": 2, "texts": SUN[:2]}
    assert (second["texts"], "hail" in second["error"]) == ([], True)


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "xlsx"])
def test_a_table_has_a_column_for_each(variants, suffix):
    assert "saved 7 texts" in variants(4, "--corpus", "rows.csv", "-o", f"out.{suffix}").err
    cells = [
        [row.columns[f"variant {number}"] for number in range(1, 5)]
        for row in load_corpus(f"out.{suffix}").rows
    ]
    assert cells == [[*SUN, ""], [""] * 4, rain(4)]


def test_a_document_has_them_one_after_another(variants):
    variants(2, "--corpus", "rows.csv", "-o", "out.txt")
    assert Path("out.txt").read_text().splitlines() == [*SUN[:2], "", *rain(2)]


@pytest.mark.parametrize("wrong", [(0,), (1001,), (2, "--mode", "all")])
def test_wrong_usage(variants, wrong):
    assert variants(*wrong, "--input", "sky[sun]").status == 2


def test_a_system_with_no_variants_says_so_once(pcru):
    pcru("train", "wind", "wind-synthetic", "--system", "handcrafted", "-o", "h.pcrumodel")
    result = pcru("generate", "h.pcrumodel", "--corpus", "wind-synthetic", "--variants", "2")
    assert (result.status, result.out, result.err.count("gives no variants")) == (1, "", 1)
