import pytest
from openpyxl import Workbook

from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.expansion.example_input import example_input
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.loading import load_grammar, load_text
from pcru_studio.project import document, open_files
from pcru_studio.project.autosave import Autosave, read_autosave, write_autosave
from pcru_studio.project.open_files import ProjectFiles

GRAMMAR = 'input columns -> S\ntable nouns = "words/nouns.xlsx"\nS -> {nouns[thing].noun}\n'


@pytest.fixture
def files(tmp_path):
    (tmp_path / "old/words").mkdir(parents=True)
    (tmp_path / "new").mkdir()
    book = Workbook()
    book.active.append(["key", "noun"])
    book.active.append(["hat", "Hut"])
    book.save(tmp_path / "old/words/nouns.xlsx")
    (tmp_path / "old/g.pcru").write_text(GRAMMAR)
    return ProjectFiles.open(tmp_path / "old/g.pcru")


def texts(grammar, data="thing=hat"):
    expander = Expander(grammar)
    return list(expander.expand(expander.forms.read(data)).realisations())


def test_a_workbook_goes_along_to_another_folder(files, tmp_path):
    files.save_grammar(tmp_path / "new/h.pcru")
    assert texts(load_grammar(tmp_path / "new/h.pcru")) == ["Hut"]
    assert list(files.documents) == ["h.pcru"]


def test_an_example_is_saved_with_its_table(files, tmp_path, monkeypatch):
    for module in (document, open_files):
        monkeypatch.setattr(module, "is_example", lambda p: p.is_relative_to(tmp_path / "old"))
    files.save_project(tmp_path / "new/mine.pcruproj")
    assert texts(load_grammar(tmp_path / "new/mine.pcru")) == ["Hut"]


def test_another_table_of_that_name_is_not_replaced(files, tmp_path):
    (tmp_path / "new/words").mkdir()
    (tmp_path / "new/words/nouns.xlsx").write_text("precious")
    with pytest.raises(FileError, match="has a table of this name"):
        files.save_grammar(tmp_path / "new/h.pcru")
    assert (tmp_path / "new/words/nouns.xlsx").read_text() == "precious"
    assert not (tmp_path / "new/h.pcru").exists()


def test_a_grammar_is_not_saved_over_its_table(files, tmp_path):
    files.document.text = 'table t = "t.csv"'
    with pytest.raises(FileError, match="has this file as a table"):
        files.save_grammar(tmp_path / "old/t.csv")


def test_recovered_work_finds_its_table(files, tmp_path):
    files.document.text += "S -> other"
    write_autosave(tmp_path / "auto", Autosave.of(files))
    found = read_autosave(tmp_path / "auto").restore().document
    assert sorted(texts(load_text(found.text, found.path).require())) == ["Hut", "other"]


def test_a_new_grammar_has_no_warning_and_has_a_text():
    files = ProjectFiles.new()
    checked = check_text(files.document.text, files.project.grammar)
    assert checked.diagnostics == ()
    assert texts(checked.grammar, files.first_input)[0] == "Leeds beat York by two goals."
    assert texts(checked.grammar, example_input(checked.grammar))
