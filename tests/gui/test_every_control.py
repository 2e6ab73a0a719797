from functools import partial

import pytest
from PySide6.QtWidgets import QToolBar

from pcru_studio.project.open_files import ProjectFiles
from tests.gui.crawling import Crawler, Fault
from tests.gui.driving import CORPUS, GRAMMAR
from tests.support.trains import TRAINS
from tests.support.weather import BULLETIN, TABLE


@pytest.fixture
def folder(tmp_path):
    """A file of each kind that the window opens."""
    (folder := tmp_path / "files").mkdir()
    files = {"a.tab": TABLE, "a.txt": BULLETIN, "a.csv": TRAINS, "a.cfg": "S -> 'a'", "a.pcru": ""}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def reopen(studio, path, grammar):
    """The crawl may have saved over the files."""
    for suffix, content in (".pcru", grammar), (".tsv", CORPUS):
        path.with_suffix(suffix).write_text(content)
    studio.session.open(ProjectFiles.open(path))
    studio.settle()


def example(studio, project):
    studio.example("football")


def empty_grammar(studio, project):
    reopen(studio, project, "")


def grammar_with_errors(studio, project):
    reopen(studio, project, GRAMMAR)
    studio.write(GRAMMAR.replace("-> Verb", "-> Vreb") + "Where -> (")
    studio.point_at("Vreb")


def no_corpus(studio, project):
    project.with_name("words.pcru").write_text("Wind(Int) -> {Int} knots | about {Int}\n")
    reopen(studio, project.with_suffix(".pcru"), 'input wind -> Wind(low)\ninclude "words.pcru"\n')
    studio.point_at("Wind")


@pytest.mark.parametrize("state", [example, empty_grammar, grammar_with_errors, no_corpus])
def test_every_control_works(studio, project, folder, state):
    saved = project.read_bytes()

    def start():
        project.write_bytes(saved)
        state(studio, project)

    crawler = Crawler(studio, start, folder)
    crawler.run()
    assert {"Menu Help > Tutorial", "MainWindow/RulesPanel/Strip: Problems"} < {*crawler.worked}
    assert [name for name, control in crawler.missed.items() if control.at_start] == []


def test_the_crawl_finds_a_slot_that_only_a_real_click_breaks(studio, project, folder):
    def clicked(page, checked, never_given):
        pass

    strip = studio.window.rules.strip
    strip.tabs[strip.expectations].clicked.connect(partial(clicked, strip.expectations))
    for other in studio.window.tabs, studio.window.findChild(QToolBar):  # only to save time
        other.setEnabled(False)
    with pytest.raises(Fault, match=r"(?s)Strip: Expectations:.*TypeError"):
        Crawler(studio, partial(empty_grammar, studio, project), folder).run()
