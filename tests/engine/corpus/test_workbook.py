import datetime
import zipfile
from decimal import Decimal

import pytest
from openpyxl import Workbook
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.worksheet.formula import ArrayFormula

from pcru_studio.engine.corpus.files import ColumnMapping, load_corpus, preview
from pcru_studio.engine.corpus.formats import workbook
from pcru_studio.engine.errors import FileError, InputError, LimitError
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.records.numbers import cell_number
from tests.support.grammars import grammar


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
        (datetime.datetime(2024, 3, 1, 6, 30), "dd/mm/yyyy", "2024-03-01"),
        (datetime.time(15, 28, 48), "h:mm AM/PM", "3:28 PM"),
        (1.5, "[h]:mm", "36:00"),
        (205.6 / 86_400, BUILTIN_FORMATS[47], "03:25.6"),
        (123456789012345, "General", "123456789012345"),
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


@pytest.mark.parametrize(
    ("value", "style", "shown", "amount"),
    [
        (12.5, "0", "13", "13"),
        (-12.5, "0", "-13", "-13"),
        (2.675, "0.00", "2.68", "2.68"),
        (0.145, "0%", "15%", "0.15"),
        (1250, "#,##0", "1,250", "1250"),
        (1.25, "0.000", "1.250", "1.25"),
        (1234.5, '"$"#,##0.00', "$1,234.50", "1234.5"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €", "1234.5"),
        (1234.5, '#,##0 "lei"', "1,235 lei", "1234.5"),
        (-12.5, BUILTIN_FORMATS[44], "$(12.50)", "-12.5"),
        (0, BUILTIN_FORMATS[44], "$-", "0"),
        (-5, "0.0;(0.0)", "(5.0)", "-5"),
        (-5, "0.0;[Red]0.0", "-5.0", "-5"),
        (-5, '"up "0;"down "0', "down 5", "-5"),
        (1e30, "0.00", "1e+30", "1e30"),
    ],
)
def test_a_formatted_number_prints_as_shown_and_is_still_a_number(
    path, value, style, shown, amount
):
    book = save(path, Rows=[["price", "other"], [value, "1,5"]])
    book["Rows"]["A2"].number_format = style
    book.save(path)
    [row] = load_corpus(path).rows
    assert cell_number(row.columns["price"]) == (Decimal(amount), shown)
    model = Model(grammar("input columns -> S(price)\nS(Number) -> {Number}"))
    assert model.generate(row) == model.generate(row.columns) == shown


def merged(path, rows, *ranges):
    book = save(path, Rows=rows)
    for cells in ranges:
        book["Rows"].merge_cells(cells)
    book.save(path)
    corpus = load_corpus(path)
    return [list(corpus.columns), *(list(row.columns.values()) for row in corpus.rows)]


def test_a_merged_cell_stands_wherever_it_is_shown(path):
    rows = [
        ["Sales"],
        ["region", "q1", "q2"],
        ["North", 1, 2],
        [None, "none"],
        ["South"],
        ["S", 3, 4],
    ]
    assert merged(path, rows, "A1:C1", "A3:A4", "B4:C4", "A5:C5") == [
        ["region", "q1", "q2"],
        ["North", "1", "2"],
        ["North", "none", "none"],
        ["S", "3", "4"],
    ]
    assert "line 5" in load_corpus(path).notes[-1]


def test_a_header_of_two_rows(path):
    rows = [["Day", "Home", None, "Away"], [None, *["Team", "Goals"] * 2], ["Sat", "A", 1, "B", 2]]
    assert merged(path, rows, "A1:A2", "B1:C1", "D1:E1") == [
        ["Day", "Home Team", "Home Goals", "Away Team", "Away Goals"],
        ["Sat", "A", "1", "B", "2"],
    ]


@pytest.mark.parametrize(
    ("cell", "problem"),
    [
        ("=B2*2", "C2 holds a formula with no saved result"),
        (ArrayFormula("C2", "=SUM(B2:B2)"), "C2 holds a formula with no saved result"),
        ("#DIV/0!", "C2 holds the error #DIV/0!"),
    ],
)
def test_a_cell_with_no_value_fails_only_what_reads_it(path, cell, problem):
    save(path, Rows=[["name", "size", "double"], ["a", 1, cell], ["b", 2, 4]])
    corpus = load_corpus(path)
    assert problem in corpus.notes[0]
    reads = Model(grammar("input columns -> S(double)\nS(Text) -> {Text}\nS(n) -> none"))
    with pytest.raises(InputError, match=problem):
        reads.generate(corpus.rows[0])
    assert reads.generate(corpus.rows[1]) == "4"
    other = Model(grammar("input columns -> S(name)\nS(Text) -> {Text}"))
    assert other.generate(corpus.rows[0]) == "a"


def test_a_text_that_was_never_worked_out_is_refused(path):
    save(path, Rows=[["text"], ["=1+1"]])
    with pytest.raises(FileError, match="A2 holds a formula"):
        load_corpus(path)
