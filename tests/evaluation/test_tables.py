import csv

import pytest

from pcru_studio.engine.errors import FileError
from pcru_studio.evaluation.tables import ResultTable, export_tables, figure, render

TABLE = ResultTable(
    "Scores",
    ["Name", "BLEU ±"],
    [["=1+1", figure(0.12345)], ["[a]|<b>_\n50%", None]],
    "p < 0.05",
)


def test_text_aligns_numbers_to_the_right():
    assert render([TABLE]).splitlines() == [
        "Scores",
        "Name          BLEU ±",
        "=1+1           0.123",
        "[a]|<b>_ 50%",
        "p < 0.05",
    ]


def test_markdown_keeps_text_as_text():
    lines = render([TABLE], "markdown").splitlines()
    assert lines[3].endswith("-: |") and lines[5].startswith(r"| \[a\]\|\<b\>\_ 50% |")


def test_latex_keeps_text_as_text():
    text = render([TABLE], "latex")
    assert r"\begin{tabular}{lr}" in text and r"BLEU $\pm$ \\" in text
    assert r"{[}a]$|$$<$b$>$\_ 50\% &" in text and r"\caption{Scores. p $<$ 0.05}" in text


@pytest.mark.parametrize("copies", [1, 2])
def test_a_spreadsheet_gets_whole_numbers_and_no_formula(tmp_path, copies):
    export_tables(tmp_path / "t.CSV", [TABLE] * copies)
    with (tmp_path / "t.CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    own = [["Name", "BLEU ±"], ["'=1+1", "0.12345"], ["[a]|<b>_\n50%", ""]]
    titled = [["Scores"], *own, ["p < 0.05"]]
    assert rows == (own if copies == 1 else [*titled, [], *titled])


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(FileError, match=r"\.csv, \.md, \.tex"):
        export_tables(tmp_path / "t.docx", [TABLE])
