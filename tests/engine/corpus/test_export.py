import pytest

from pcru_studio.engine.corpus.export import export_table, table_text
from pcru_studio.engine.corpus.files import load_corpus


def test_formulas_are_marked_as_text_and_numbers_are_not():
    row = ["=1+1", " @x", "-a", "+b", "-3", -1e-9, None, "<b>"]
    assert table_text([], [row]) == "'=1+1,'@x,'-a,'+b,-3,-1e-09,,<b>\r\n"


@pytest.mark.parametrize("name", ["table.csv", "table.tsv"])
def test_an_export_opens_as_a_corpus(tmp_path, name):
    texts = ["=1+1", "'=1", "'tis", "0600", 'a, "b"\nc', "风"]
    export_table(tmp_path / name, ["input", "text"], enumerate(texts))
    assert (tmp_path / name).read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row.text for row in load_corpus(tmp_path / name).rows] == texts
