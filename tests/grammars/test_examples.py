import re
import runpy

import pytest

from pcru_studio.authoring.checks.warnings import check_file
from pcru_studio.authoring.editing.formatting import format_text
from pcru_studio.authoring.expectations import ExpectationChecker, read_expectations
from pcru_studio.engine.bundled import find_corpus, folder, grammar_names
from pcru_studio.engine.corpus.files import load_corpus
from pcru_studio.engine.loading import load_grammar
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.model.training import train
from pcru_studio.project.project_file import load_project

REPORTS = ["earnings", "election", "products", "bulletin"]


def realisations(name, form):
    model = Model(load_grammar(name))
    return list(model.expander.expand(model.form(form)).realisations())


@pytest.mark.parametrize("name", grammar_names())
def test_a_bundled_grammar_checks_clean(name):
    assert not check_file(name).diagnostics


@pytest.mark.parametrize(
    ("name", "full"),
    [
        ("wind", 19),
        ("gusts", 19),
        ("leaflet", 16),
        ("restaurant", 17),
        ("marine", 19),
        ("shipping", 18),
        ("earnings", 20),
        ("election", 20),
        ("products", 20),
    ],
)
def test_an_example_project_trains_and_generates(name, full):
    project = load_project(folder("grammars") / f"{name}.pcruproj")
    (corpus,) = project.corpora
    rows = load_corpus(corpus.path).rows[:20]
    assert corpus.synthetic
    for raw in (False, True):
        model = train(load_grammar(project.grammar), rows, Settings(raw=raw))
        assert model.training.full >= full
        assert all(model.generate(row, mode) for row in rows for mode in MODES)


@pytest.mark.parametrize("name", grammar_names())
def test_an_examples_corpus_is_found_by_name(name):
    project = load_project(folder("grammars") / f"{name}.pcruproj")
    assert find_corpus(f"{name}-synthetic").resolve() == project.corpora[0].path


@pytest.mark.parametrize("name", REPORTS)
def test_the_script_reproduces_a_corpus_whose_rows_all_derive(name):
    path = find_corpus(f"{name}-synthetic")
    script = runpy.run_path(str(path.with_name("make_reports.py")))
    assert script["corpus"](path.name) == path.read_text(encoding="utf-8")
    assert train(load_grammar(name), load_corpus(path).rows, Settings()).training.full == 60


@pytest.mark.parametrize("name", REPORTS)
def test_an_example_meets_its_expectations(name):
    expectations = read_expectations(load_project(folder("grammars") / f"{name}.pcruproj").extra)
    checker = ExpectationChecker(load_grammar(name))
    verdicts = [checker.verdict(each) for each in expectations]
    # An input with no text at all would pass any "never".
    assert [(each.passed, each.failure) for each in verdicts] == [(True, None)] * 3


def test_gusts_has_the_wordings_of_figure_4():
    transitions = "gusting|gusts|gusts to|in gusts|risk gusts to|with gusts|with gusts to"
    assert set(realisations("gusts", "Gusts(30, n, n)")) == {
        f"{transition} 30" for transition in transitions.split("|")
    }
    showers = realisations("gusts", "Gusts(35, 40, s)")
    assert len(showers) == 7 * 3
    assert "with gusts to 35-40 in or near showers" in showers


def test_leaflet_yields_only_relations_and_counts_the_dose():
    forms = realisations("leaflet", "Instruction(take, tablet, 2, food)")
    # A command, or two modals with three subjects; two nouns; two ways to say "with food".
    assert len(forms) == (1 + 2 * 3) * 2 * 2
    for form in forms:
        assert re.fullmatch(r"(\w+\([\w, ]+\) ?)+", form)
        assert re.search(r"card_rel\(h11, x2, 2\) \w+_n_rel\(h11, x2, pl\)", form)


def test_a_leaflet_modal_agrees_with_its_subject():
    subjects = {
        "second, sg": "pron_rel(h9, x1, second, sg)",
        "third, sg": "patient_n_rel(h9, x1, sg)",
        "third, pl": "patient_n_rel(h9, x1, pl)",
    }
    seen = set()
    for form in realisations("leaflet", "Warning(chew, capsule)"):
        assert "neg_rel" in form
        if modal := re.search(r"_v_rel\(h2, e2, h3, (\w+, \w+)\)", form):
            assert subjects[modal[1]] in form
            seen.add(modal[1])
    assert seen == set(subjects)


@pytest.mark.parametrize("name", ["marine", "shipping"])
def test_a_sea_grammar_is_small(name):
    assert len(load_grammar(name).rules) < 200


def test_the_bundled_grammars_are_laid_out():
    for name in grammar_names():
        text = (folder("grammars") / f"{name}.pcru").read_text(encoding="utf-8")
        assert format_text(text) == text, name
