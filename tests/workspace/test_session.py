import pytest

from pcru_studio import load_model
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.authoring.guarantees.guarantee import Guarantee
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.changes import ChangesState
from pcru_studio.workspace.coverage import CoverageState
from pcru_studio.workspace.expectations import Expectations
from pcru_studio.workspace.field_warnings import FieldWarnings
from pcru_studio.workspace.inspector import explain
from pcru_studio.workspace.jobs import checking, expert, treebanking
from pcru_studio.workspace.outputs import OutputsState
from pcru_studio.workspace.runtime.workers import Pool
from pcru_studio.workspace.selection import RuleSubject
from pcru_studio.workspace.session import Session
from pcru_studio.workspace.status import status_of
from pcru_studio.workspace.styles import StylesState
from pcru_studio.workspace.suggestions import SuggestionsState
from tests.workspace.chores import Loop

GRAMMAR = "S -> a | b\n"


class Bench:
    def __init__(self):
        self.loop = Loop()
        self.session = Session(self.loop.post, lambda: None, lambda: None)

    def settle(self):
        self.loop.until(lambda: not self.session.running)
        session = self.session
        return status_of(session, session.corpus, session.coverage, session.model)

    def type(self, text):
        self.session.edit(text)
        self.session.typing_paused()
        return self.settle()

    def watch(self, on):
        for page in CoverageState, SuggestionsState, ChangesState, StylesState:
            self.session.feature(page).watch(on)
        self.session.feature(OutputsState).watch("author", on)

    def counts(self):
        return {rule.rule: rule.count for rule in self.session.model.value.rules}


@pytest.fixture(scope="module")
def warm():
    bench = Bench()
    yield bench
    bench.session.close()


@pytest.fixture
def bench(warm, tmp_path):
    (tmp_path / "g.pcru").write_text(GRAMMAR)
    (tmp_path / "c.txt").write_text("b\nb\na\nc\nc\nc\n")
    warm.session.set_keep_trained(True)
    warm.session.open(ProjectFiles.open(tmp_path / "g.pcru"))
    warm.session.use_corpus(CorpusEntry(tmp_path / "c.txt"))
    assert warm.settle().state == "current"
    return warm


def test_an_edit_reaches_coverage_model_and_outputs(bench):
    session = bench.session
    assert (session.coverage.value.share, session.outputs.value.of("greedy").text) == (0.5, "b")
    session.edit("S -> a | b | c")
    assert status_of(session, session.coverage).state == "updating" and not session.can_save_model
    session.typing_paused()
    assert bench.settle().state == "current"
    assert (session.coverage.value.share, session.outputs.value.of("greedy").text) == (1, "c")


SHOP = """\
input columns -> S
include "more.pcru"
S -> {name} Verb open {colour} | {name} Verb open
"""
SHOPS = "name,text\nElm,Elm is open\nOak,Oak stays open\nAsh,Ash is open\n"
RESPACED = """\
# Shops.

input columns  ->  S
include "more.pcru"
S
  -> { name } Verb open {colour}   # No row has one.
   | {name} Verb open
"""


@pytest.fixture
def shop(bench, tmp_path):
    """A project with every page on show."""
    for name, text in {"g.pcru": SHOP, "more.pcru": "Verb -> is\n", "c.csv": SHOPS}.items():
        (tmp_path / name).write_text(text)
    session = bench.session
    session.open(ProjectFiles.open(tmp_path / "g.pcru"))
    session.use_corpus(CorpusEntry(tmp_path / "c.csv"))
    session.feature(FieldWarnings)
    session.feature(Expectations).add(Guarantee(never_says="shut"))
    bench.watch(True)
    bench.settle()
    yield bench
    bench.watch(False)


@pytest.fixture
def jobs(monkeypatch):
    """The jobs that start, but for the checks of the text."""
    started, submit = [], Pool.submit

    def noting(pool, job):
        started.extend([job] * (job.function.__module__ != checking.__name__))
        submit(pool, job)

    monkeypatch.setattr(Pool, "submit", noting)
    return started


def test_comments_and_spacing_start_no_job_and_put_nothing_out_of_date(shop, jobs, tmp_path):
    session, suggestions = shop.session, shop.session.feature(SuggestionsState)
    results = [r for r in session.results if r.current and r.activity != "Checking the grammar"]
    assert len(results) > 9
    for text, file in (RESPACED, None), ("\n\nVerb->is # Plain.\n", "more.pcru"):
        session.edit(text, file)
        assert status_of(session, *results).state == "current"
        session.typing_paused()
        assert status_of(session, *results).state == "current"
        shop.settle()
    assert jobs == [] and all(result.current for result in results)
    assert session.place_of("Verb -> is").line == 3
    [unknown] = session.feature(FieldWarnings).problems
    assert RESPACED.split("\n")[unknown.span.line - 1][unknown.span.column - 1 :][:6] == "colour"
    fix = suggestions.fix(suggestions.result.value.edits[0])
    assert "\n\nVerb->is | stays # Plain.\n" in apply_fix(session.files.texts, fix).values()
    assert exported(session, tmp_path).grammar.sources == session.files.texts


def exported(session, folder):
    path = folder / "m.pcrumodel"
    expert.export(path, session.grammar.files, session.model.value.file, "greedy", [], [])
    return load_model(path)


def test_undoing_an_edit_neither_parses_nor_trains_nor_writes_every_text(shop, jobs):
    session, outputs = shop.session, shop.session.feature(OutputsState)
    before = session.coverage.value, session.model.value, outputs.result.value
    shop.type(SHOP.replace("open", "shut"))
    assert outputs.result.value.texts[0] == "Elm is shut"
    jobs.clear()
    assert shop.type(SHOP).state == "current"
    assert (session.coverage.value, session.model.value, outputs.result.value) == before
    assert treebanking.treebank_part not in [job.function for job in jobs]


def test_a_comment_stops_no_job(shop, jobs):
    session = shop.session
    session.configure(raw=True)
    running = list(jobs)
    session.edit(RESPACED)
    session.typing_paused()
    assert session.coverage.running and not any(job.cancelled for job in running)
    shop.settle()
    assert [job.function for job in jobs].count(treebanking.treebank_part) == 1


def test_a_page_keeps_its_work_when_it_is_left(shop, jobs):
    session, suggestions = shop.session, shop.session.feature(SuggestionsState)
    session.edit(SHOP + "S -> closed")
    session.typing_paused()
    shop.loop.until(lambda: suggestions.result.running)
    shop.watch(False)
    assert suggestions.result.running and session.feature(ChangesState).result.running
    shop.settle()
    shop.watch(True)
    assert suggestions.result.current and session.feature(CoverageState).result.current
    assert [job.function for job in jobs].count(SuggestionsState.job) == 1
    shop.watch(False)
    shop.type(SHOP + "S -> shut")
    assert not suggestions.result.current and not session.feature(CoverageState).result.current


def test_a_corpus_and_the_texts_on_show_wait_for_no_other_work(bench, tmp_path):
    session = bench.session
    (tmp_path / "d.txt").write_text("a\n")
    pools = session.pools.learning, session.pools.long_jobs, session.pools.experiments
    # No thread of a pool can take a job while this one holds its lock.
    with pools[0]._wake, pools[1]._wake, pools[2]._wake:
        session.edit("S -> z")
        session.typing_paused()
        bench.loop.until(lambda: session.outputs.value.of("greedy").text == "z")
        assert status_of(session, session.coverage, session.outputs).state == "updating"
        session.use_corpus(CorpusEntry(tmp_path / "d.txt"))
        bench.loop.until(lambda: session.corpus.current)
        assert session.coverage.running
    bench.settle()


def test_errors_keep_the_last_good_results_as_stale(bench):
    assert bench.type("\nS -> a | b\nT -> (").remedy == "problems"
    assert bench.counts() == {"S -> a": 1, "S -> b": 2}
    assert bench.session.place_of("S -> b").line == 2
    assert not bench.session.can_save_model
    assert bench.type(GRAMMAR).state == "current"


def test_training_by_hand_waits_to_be_asked_and_takes_the_newest_text(bench):
    bench.session.set_keep_trained(False)
    assert bench.type("S -> a | c").remedy == "train"
    assert "S -> c" not in bench.counts()
    bench.session.edit("S -> c")
    bench.session.train()
    assert bench.settle().state == "current"
    assert bench.counts() == {"S -> c": 3}


def test_cancelled_work_stays_stopped_until_it_is_resumed(bench):
    bench.session.configure(raw=True)
    bench.session.cancel()
    bench.session.select(seed=5)
    assert bench.settle().message == "Treebanking was cancelled."
    bench.session.resume()
    assert bench.settle().state == "current"


def test_a_subset_that_matches_nothing_is_a_failure_with_its_cause(bench):
    bench.session.configure(where=("office=Oslo",))
    now = bench.settle()
    assert now.state == "failed" and "no column 'office'" in now.message


def test_the_inspector_names_a_general_rule_that_swamps_a_specific_one(bench):
    bench.type("type K = x | y\nS -> A(x)\nA(x) -> a\nA(K) -> b")
    bench.session.select(subject=RuleSubject("A(x) -> a"))
    said = explain(bench.session)
    assert "more general rule" in said.facts
    assert said.links[-1].target == RuleSubject("A(K) -> b")


def test_long_rivals_lose_their_arguments(bench):
    many = "(1000001, 1000002, 1000003, 1000004)"
    bench.type(f'S -> A{many} "(" b | B{many} c\nA{many} -> a\nB{many} -> b')
    bench.session.select(subject=RuleSubject(f'S -> A{many} "(" b'))
    assert explain(bench.session).rivals[0].shown == 'A(…) "(" b'


def test_a_rule_that_moves_into_an_included_file_keeps_its_count(bench, tmp_path):
    (tmp_path / "more.pcru").write_text("S -> b\n")
    bench.type('S -> c\ninclude "more.pcru"\nS -> a\n')
    counts = {"S -> a": 1, "S -> b": 2, "S -> c": 3}
    assert bench.counts() == counts
    bench.session.edit("S -> a\nS -> b\n", "more.pcru")
    assert bench.type('S -> c\ninclude "more.pcru"\n').state == "current"
    assert bench.counts() == counts


def test_a_grammar_saved_under_another_name_has_results_under_that_name(bench, tmp_path):
    suggestions = bench.session.feature(SuggestionsState)
    suggestions.watch(True)
    bench.settle()
    bench.session.save_grammar(tmp_path / "other.pcru")
    assert bench.settle().state == "current"
    suggestions.watch(False)
    assert list(exported(bench.session, tmp_path).grammar.sources) == ["other.pcru"]
    assert suggestions.fix(suggestions.result.value.edits[0]).edits[0].span.file == "other.pcru"
