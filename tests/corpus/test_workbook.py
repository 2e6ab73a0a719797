import datetime
import zipfile

import pytest
from openpyxl import Workbook

from pcru_studio.corpus.files import ColumnMapping, load_corpus, preview
from pcru_studio.corpus.formats import workbook
from pcru_studio.errors import FileError, LimitError


def save(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w") as packed:
        for name, part in parts.items():
            packed.writestr(name, part.replace(old, new))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "corpus.xlsx"


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        ("0600", "@", "0600"),
        (600, "0000", "0600"),
        (-4, "00", "-04"),
        (4.0, "General", "4"),
        (0.1 + 0.2, "General", "0.3"),
        (2.5, "0.00", "2.50"),
        (0.25, "0%", "25%"),
        (True, "General", "TRUE"),
        (datetime.date(2024, 3, 1), "dd/mm/yyyy", "2024-03-01"),
        (datetime.time(6), "hh:mm", "06:00"),
        ("a_x000D_\nb", "General", "a\nb"),
    ],
)
def test_cells_read_as_shown(path, value, style, shown):
    book = save(path, Rows=[["text"], [value]])
    book["Rows"]["A2"].number_format = style
    book.save(path)
    assert load_corpus(path).rows[0].text == shown


def test_a_formula_gives_its_saved_result(path):
    save(path, Rows=[["input", "text"], [1, "a"], [], ["=A2+1", "b"]])
    rewrite(path, b"<f>A2+1</f>", b"<f>A2+1</f><v>2</v>")
    assert [(row.input, row.line) for row in load_corpus(path).rows] == [("1", 2), ("2", 4)]


def test_the_sheet_with_the_columns_is_found_below_its_title(path):
    table = [["Spring"], [], [None, "Input", "TEXT"], [None, 1, "a"]]
    save(path, Notes=[["Read me"]], Spring=table, Autumn=[["text"], ["b"]])
    corpus = load_corpus(path)
    assert [(row.input, row.text, row.columns) for row in corpus.rows] == [("1", "a", {})]
    assert "only the sheet 'Spring'" in corpus.notes[-1]
    assert preview(path).sheets == ("Notes", "Spring", "Autumn")
    assert load_corpus(path, ColumnMapping(sheet="autumn")).rows[0].text == "b"
    with pytest.raises(FileError, match=r"no sheet 'Winter'.*Spring"):
        load_corpus(path, ColumnMapping(sheet="Winter"))


def test_a_wrong_recorded_size_hides_no_row(path):
    save(path, Rows=[["text"], ["a"], ["b"]])
    rewrite(path, b'ref="A1:A3"', b'ref="A1:A1"')
    assert len(load_corpus(path).rows) == 2


def test_a_damaged_sheet_is_a_message(path):
    save(path, Rows=[["text"], ["a"]])
    rewrite(path, b"</sheetData>", b"")
    with pytest.raises(FileError, match="damaged"):
        load_corpus(path)


def test_the_unpacked_size_is_limited(path, monkeypatch):
    save(path, Rows=[["text"], *[["a"]] * 2000])
    monkeypatch.setattr(workbook, "MAX_BYTES", path.stat().st_size)
    with pytest.raises(LimitError, match="unpacked"):
        load_corpus(path)
