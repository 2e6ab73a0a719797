import pytest

from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.inspector import explain
from pcru_studio.workspace.selection import RuleSubject
from pcru_studio.workspace.session import Session
from pcru_studio.workspace.status import status_of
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


def test_a_comment_is_saved_with_the_model_but_parses_nothing_again(bench):
    coverage = bench.session.coverage.value
    bench.type("# a remark\n" + GRAMMAR)
    assert bench.session.coverage.value is coverage
    assert "a remark" in bench.session.model.value.file.text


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
    assert "other.pcru" in bench.session.model.value.file.text
    assert suggestions.result.value.edits[0].fix.edits[0].span.file == "other.pcru"
