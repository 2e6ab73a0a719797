import pytest

from pcru_studio.engine import bundled
from pcru_studio.engine.errors import FileError, Span
from pcru_studio.project.document import EditorDocument
from pcru_studio.project.open_files import ProjectFiles, corpus_title, first_example
from pcru_studio.project.project_file import (
    CorpusEntry,
    ModelEntry,
    Project,
    load_project,
    save_project,
)


def test_a_bundled_grammar_opens_with_its_corpus():
    files = ProjectFiles.open(bundled.find_grammar("wind"))
    assert files.example and files.own_path is None and not files.modified
    assert corpus_title(files.corpus) == "wind-synthetic.tsv (synthetic)"


def test_a_copy_of_an_example_overwrites_no_grammar_beside_it(tmp_path):
    (tmp_path / "mine.pcru").write_text("S -> precious")
    files = ProjectFiles.open(first_example())
    files.save_project(tmp_path / "mine.pcruproj")
    assert (tmp_path / "mine.pcru").read_text() == "S -> precious"
    again = ProjectFiles.open(tmp_path / "mine.pcruproj")
    assert again.document.path == tmp_path / "mine-2.pcru"
    assert again.document.text == bundled.find_grammar("wind").read_text("utf-8")
    assert not files.example and not files.modified


def test_nothing_is_saved_among_the_examples(tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "folder", lambda name: tmp_path)
    files = ProjectFiles.new()
    for save, name in ((files.save_grammar, "a.pcru"), (files.save_project, "a.pcruproj")):
        with pytest.raises(FileError, match="holds the examples"):
            save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_saving_keeps_what_the_window_does_not_show(tmp_path):
    (tmp_path / "g.pcru").write_text("S -> a")
    corpus, path = tmp_path / "c.csv", tmp_path / "p.pcruproj"
    models = (ModelEntry("first", corpus), ModelEntry("second", corpus, raw=True))
    save_project(Project(tmp_path / "g.pcru", (CorpusEntry(corpus),), models, {"note": "x"}), path)
    files = ProjectFiles.open(path)
    files.use_corpus(CorpusEntry(tmp_path / "d.csv"))
    assert files.modified
    files.save_project(path)
    saved = load_project(path)
    assert saved.models == (ModelEntry("first", tmp_path / "d.csv"), models[1])
    assert saved.extra == {"note": "x"} and len(saved.corpora) == 2


def test_a_span_follows_its_line_through_edits():
    document = EditorDocument(None, "broken (\n\nS -> A\nA -> a")
    older = "S -> A\nA -> a\nB -> b"
    assert document.follow(Span("g", 2, 1, 2, 7), older) == Span("g", 4, 1, 4, 7)
    assert document.follow(Span("g", 3, 1, 3, 7), older) is None
