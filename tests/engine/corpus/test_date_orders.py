import datetime
import pickle

import pytest
from openpyxl import Workbook

from pcru_studio.engine.corpus.files import AUTOMATIC, corpus_parts, load_corpus
from pcru_studio.engine.corpus.writing import save_rows
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expressions.dates import read_moment
from pcru_studio.engine.records import columns_reader, json_reader
from pcru_studio.engine.records.numbers import known_amounts, unambiguous, with_amounts
from pcru_studio.evaluation.presentation.form_to_row import editable_input


def table(tmp_path, *dates):
    path = tmp_path / "dates.csv"
    path.write_text("ended,other,text\n" + "".join(f"{day},03/04/2026,x\n" for day in dates))
    return path


def iso(cell):
    try:
        return read_moment(cell, "en").iso
    except InputError:
        return "ambiguous"


@pytest.mark.parametrize(
    ("cell", "other", "want"),
    [
        ("03/04/2026", "30/09/2026", "2026-04-03"),
        ("03/04/2026", "9/30/26 10:00", "2026-03-04"),
        ("3-4-26 2:30 pm", "30-9-26", "2026-04-03T14:30:00"),
        ("03.04.2026", "09.30.2026", "2026-03-04"),
        ("03.04.2026", "30.09.2026", "2026-04-03"),
        ("03/04/2026", "05/05/2026", "ambiguous"),
        ("03/04/2026", "31/02/2026", "ambiguous"),
        ("03/04/2026", "2026-09-30", "ambiguous"),
    ],
)
def test_a_column_settles_its_own_order(tmp_path, cell, other, want):
    columns = load_corpus(table(tmp_path, cell, other)).rows[0].columns
    assert columns["ended"] == cell
    assert (iso(columns["ended"]), iso(columns["other"])) == (want, "ambiguous")


@pytest.mark.parametrize(("last", "want"), [("1/1/26", "2026-04-03"), ("9/30/26", "ambiguous")])
@pytest.mark.parametrize("size", [1, 2, 100])
def test_the_whole_file_decides_when_it_is_read_in_parts(tmp_path, last, want, size):
    path = table(tmp_path, "03/04/2026", "2/2/26", "30/09/2026", "03/04/2026", last)
    rows = [row for part in corpus_parts(path, AUTOMATIC, size) for row in part.rows]
    assert [iso(rows[at].columns["ended"]) for at in (0, 3)] == [want, want]


def test_a_later_part_can_put_the_month_first_between_dots(tmp_path):
    first = next(corpus_parts(table(tmp_path, "03.04.2026 09:05", "09.30.2026"), AUTOMATIC, 1))
    assert iso(first.rows[0].columns["ended"]) == "2026-03-04T09:05:00"


def workbook(tmp_path, value, style):
    book = Workbook()
    book.active.append(["ended", "text"])
    book.active.append([value, "x"])
    book.active["A2"].number_format = style
    book.save(path := tmp_path / "dates.xlsx")
    return path


@pytest.mark.parametrize(
    ("value", "style", "text", "want"),
    [
        (None, "", "03/04/2026", "2026-04-03"),
        (datetime.date(2026, 4, 3), "mm/dd/yy", "2026-04-03", "2026-04-03"),
        (datetime.datetime(2026, 4, 3, 14, 30), "h:mm", "14:30", "2026-04-03T14:30:00"),
        (datetime.time(14, 30), "h:mm AM/PM", "2:30 PM", "14:30:00"),
        (datetime.time(0, 14, 30), "mm:ss", "14:30", "00:14:30"),
    ],
)
def test_a_cell_keeps_its_text_and_its_date_apart_from_its_file(tmp_path, value, style, text, want):
    path = workbook(tmp_path, value, style) if value else table(tmp_path, text, "30/09/2026")
    row = load_corpus(path).rows[0]
    cells = row.columns
    assert cells["ended"].moment
    copies = [
        cells,
        pickle.loads(pickle.dumps(cells)),
        with_amounts({name: str(cell) for name, cell in cells.items()}, known_amounts(cells)),
        *json_reader.read(json_reader.of_cells(cells), {}),
        *columns_reader.read(editable_input(row), {}),
        *columns_reader.read("", {name: unambiguous(cell) for name, cell in cells.items()}),
    ]
    for name in "saved.csv", "saved.jsonl":
        save_rows(tmp_path / name, [row])
        copies.append(load_corpus(tmp_path / name).rows[0].columns)
    assert [(each["ended"], iso(each["ended"])) for each in copies] == [(text, want)] * len(copies)


def test_a_stored_date_is_not_given_to_an_edited_cell():
    [cell] = with_amounts({"a": "05/06/2026"}, {"a": "03/04/2026 (day first)"}).values()
    assert (cell, iso(cell)) == ("05/06/2026", "ambiguous")


def test_other_brackets_stay_in_a_cell():
    cells = {"a": "tea (day first)", "b": "x (=2026)", "c": "y (=2026-09-30)"}
    assert columns_reader.read("", cells) == [cells]
