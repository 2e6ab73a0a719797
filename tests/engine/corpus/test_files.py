import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcru_studio.engine.corpus import files
from pcru_studio.engine.corpus.files import (
    ColumnMapping,
    load_corpus,
    preview,
    require_inputs,
    require_texts,
)
from pcru_studio.engine.corpus.formats import text
from pcru_studio.engine.errors import FileError, LimitError, PcruError

HEADER = ["input", "text", "time"]
ROWS = [
    ["name[Café Noé], price[£4]", "Café Noé costs £4; it’s “cheap”.", "0600"],
    ["04", 'Two lines,\nand a "quote"', ""],
    ["data", "text", "04"],
]


@pytest.fixture
def load(tmp_path):
    def load(content, name="corpus.csv", **mapping):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_corpus(path, ColumnMapping(**mapping))

    return load


def saved(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def cells(corpus):
    return [[row.input, row.text, *row.columns.values()] for row in corpus.rows]


@pytest.mark.parametrize("name", ["corpus.csv", "corpus.TSV", "corpus"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_separator_and_encoding(load, name, separator, encoding):
    corpus = load(saved([HEADER, *ROWS], delimiter=separator).encode(encoding), name)
    assert cells(corpus) == ROWS
    assert [row.line for row in corpus.rows] == [2, 3, 5]
    assert ("Windows-1252" in "".join(corpus.notes)) == (encoding == "cp1252")


@pytest.mark.parametrize(
    "rows",
    [
        [["Forecasts, spring"], [], HEADER, *ROWS],
        [["Data", "", ""], ["Reference", "A-17", ""], ["", "", ""], HEADER, *ROWS],
        [["sep=,"], HEADER, *ROWS],
        [[], HEADER, ["", " ", ""], ROWS[0], [], *ROWS[1:], ["", "", ""]],
        [[" MR ", "Reference", "Time"], *ROWS],
        [["", *row, "", ""] for row in [HEADER, *ROWS]],
        [row[::-1] for row in [HEADER, *ROWS]],
        [HEADER, ROWS[0], ROWS[1][:2], ROWS[2]],
        [HEADER, ROWS[0], HEADER, *ROWS[1:]],
    ],
)
@pytest.mark.parametrize("dialect", [{}, {"delimiter": ";", "quoting": csv.QUOTE_ALL}])
def test_untidy_tables_give_the_same_rows(load, rows, dialect):
    assert cells(load(saved(rows, **dialect))) == ROWS


def test_a_title_that_is_left_out_is_reported(load):
    assert "header is on line 3" in load("Spring\n\ntext,by\na,b\n").notes[0]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_line_endings_and_spaces_around_quotes(load, ending):
    assert cells(load(f'input, text{ending}1, "a, b" {ending}2, c')) == [["1", "a, b"], ["2", "c"]]


def test_stray_quotes_in_tsv_are_characters(load):
    texts = ['"gale', "calm", 'waves of 6"', '"Fresh" at first', '"never closed']
    corpus = load("input\ttext\n" + "".join(f"x\t{each}\n" for each in texts), "corpus.tsv")
    assert [row.text for row in corpus.rows] == texts


def test_a_single_column_keeps_its_commas(load):
    corpus = load('text\nrain, then sun; dry\n"fog, ""thick"""\n')
    assert [row.text for row in corpus.rows] == ["rain, then sun; dry", 'fog, "thick"']


def test_plain_text_is_never_split(load):
    corpus = load('text\n\n a, "b"\tc \nd\u2028e\n', "corpus.txt")
    assert [(row.text, row.line) for row in corpus.rows] == [
        ("text", 1),
        ('a, "b"\tc', 3),
        ("d\u2028e", 4),
    ]
    assert "rename it to .tsv" in load("input\ttext\n1\ta\n", "corpus.txt").notes[0]


@pytest.mark.parametrize("whole", [False, True])
def test_json_keeps_values_as_spelled(load, whole):
    objects = ['{"MR": {"x": 1.50, "y": [true]}, "ref": ["a", "b"]}', '{"ref": "c", "n": 1e3}']
    content = f"[\n{objects[0]},\n{objects[1]}]" if whole else "\n" + "\n".join(objects)
    corpus = load(content, "corpus.json" if whole else "corpus.jsonl")
    data = '{"x": 1.50, "y": [true]}'
    assert cells(corpus) == [[data, "a", ""], [data, "b", ""], ["", "c", "1e3"]]
    assert [row.line for row in corpus.rows] == [2, 2, 3]


def test_a_mapping_overrides_the_usual_names(load):
    content = "Title\nWind Vector;Forecast;text\n1;a;b\n"
    corpus = load(content, input_column="wind vector", text_column="FORECAST")
    assert (cells(corpus), corpus.columns) == ([["1", "a", "b"]], ("text",))
    assert cells(load("data,text\n1,a\n", input_column="")) == [["", "a", "1"]]
    assert cells(load("1\n", "inputs.txt", input_column="text")) == [["1", ""]]


@pytest.mark.parametrize("odd", ["矮壳黄得", "👩\u200d🎨 ✅", "charset=cp1251 é", "§§¶¶±±"])
def test_utf_8_is_never_taken_for_a_code_page(load, odd):
    said = f"sw 10-15 increasing 20-25 later {odd}"
    assert [row.text for row in load(f"{said}\nsw 5", "a.txt").rows] == [said, "sw 5"]


def test_a_named_encoding_wins(load):
    assert load("text\nKočár\n".encode("cp1250"), encoding="windows-1250").rows[0].text == "Kočár"


def test_a_table_may_have_neither_column(load):
    corpus = load("Results\nhome;away;away;\nA, B;C;D;note\nE, F;G;H;\n")
    assert corpus.rows[0].columns == {
        "home": "A, B",
        "away": "C",
        "away 3": "D",
        "column 4": "note",
    }
    with pytest.raises(FileError, match=r"no text column.*'home'.*--text-column"):
        require_texts(corpus)
    with pytest.raises(FileError, match=r"no input column.*--input-column"):
        require_inputs(corpus)


def test_preview_stops_early_and_allows_a_wrong_mapping(tmp_path):
    path = tmp_path / "corpus.csv"
    path.write_text("Title\nMR,words\n1,a\n2,b\n3,too,many\n")
    top = preview(path, ColumnMapping(text_column="absent"), rows=2)
    assert (top.header, top.rows) == (("MR", "words"), (("1", "a"), ("2", "b")))
    assert (top.input_column, top.text_column) == ("MR", None)


@pytest.mark.parametrize(
    ("content", "name", "mapping", "message"),
    [
        ("", "a.csv", {}, "has no rows"),
        ("\n \n", "a.txt", {}, "has no rows"),
        ("input,text\n", "a.csv", {}, "no rows below its header"),
        ("input,text\n1,a\n2,b, c\n", "a.csv", {}, "line 3 has 3 cells.*comma"),
        ('input,text\n1,"a\n2,b\n', "a.csv", {}, "line 2 has a quote"),
        ("text,Text\na,b\n", "a.csv", {}, "two columns are called"),
        ("a,b\n1,2\n", "a.csv", {"text_column": "c"}, "no column 'c'.*'a', 'b'"),
        ("text\na\n", "a.csv", {"encoding": "klingon"}, "cannot be read as 'klingon'"),
        (b"text\n\xe9\n", "a.csv", {"encoding": "utf-8"}, "line 2 is not utf-8"),
        (b"PK\x03\x04\0\0\0", "a.csv", {}, "not text"),
        ("text\na\n", "a.xlsx", {}, "not an XLSX workbook"),
        ("", "a.xls", {}, "Save the table as CSV or XLSX"),
        ('{"text": "a"}\n{"text": \n', "a.jsonl", {}, "line 2 is not JSON"),
        ('{"text": "a"}\n7\n', "a.jsonl", {}, "line 2 is not an object"),
        ('{"text": "a", "Text": "b"}', "a.jsonl", {}, "twice"),
    ],
)
def test_faults_name_their_cause(load, content, name, mapping, message):
    with pytest.raises(FileError, match=message):
        load(content, name, **mapping)


def test_limits(load, monkeypatch):
    with pytest.raises(LimitError, match="1,000 columns"):
        load("text" + ",a" * 1000 + "\nb\n")
    with pytest.raises(LimitError, match="1,000 columns"):
        load(json.dumps(dict.fromkeys(range(1001), "a")), "a.jsonl")
    with pytest.raises(LimitError, match="nested"):
        load('{"text": ' + "[" * 100_000, "a.jsonl")
    monkeypatch.setattr(files, "MAX_ROWS", 2)
    assert len(load("text\na\nb\n").rows) == 2
    with pytest.raises(LimitError, match="2 rows"):
        load("text\na\nb\nc\n")
    with pytest.raises(FileError, match="within 1,000 lines"):
        load('text\n"' + "a\n" * 1000 + '"')
    monkeypatch.setattr(text, "MAX_LINES", 3)
    with pytest.raises(LimitError, match="3 lines"):
        load("text\n\n\na\n")
    monkeypatch.setattr(text, "MAX_BYTES", 4)
    with pytest.raises(LimitError, match="over the limit"):
        load("text\na\n")


CELLS = st.text('ab,;\t"\né', min_size=1, max_size=6).map(lambda cell: f"x{cell}x")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1), st.sampled_from(",;"))
def test_reads_what_the_csv_module_writes(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(saved([HEADER, *rows], delimiter=separator).encode())
    assert cells(load_corpus(path)) == rows


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*',;\t"\n {}[]:1\xff', "text", "data", '"text"'])),
    st.sampled_from(files.SUFFIXES),
)
def test_any_file_gives_rows_or_a_message(tmp_path_factory, pieces, suffix):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    path.write_bytes("".join(pieces).encode("latin-1"))
    try:
        assert load_corpus(path).rows
    except PcruError as error:
        assert str(path) in str(error)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("wind/prodigy-meteo.tsv", 366),
        ("wind/uk-shipping.tsv", 3890),
        ("wind/nws-marine.tsv", 10_051),
        ("restaurants/devset.csv", 4672),
        ("restaurants-cs/train.csv", 3569),
    ],
)
def test_real_corpora_open_with_no_options(data, name, rows):
    corpus = load_corpus(data / name)
    assert (sum(bool(row.text) for row in corpus.rows), corpus.notes) == (rows, ())
