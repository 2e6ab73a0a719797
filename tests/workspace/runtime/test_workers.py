import multiprocessing
import threading

import pytest

from pcru_studio.workspace.runtime.results import Result
from pcru_studio.workspace.runtime.workers import DIED, Pool
from tests.workspace import chores


@pytest.fixture(scope="module")
def running():
    loop = chores.Loop()
    pool = Pool(loop.post)
    yield loop, pool
    pool.close()


@pytest.fixture
def loop(running):
    return running[0]


@pytest.fixture
def result(running):
    return Result("Working", running[1], lambda: None, lambda: None)


def answer(loop, result, value):
    result.want(value, chores.identify, value)
    loop.until(lambda: result.current)
    assert result.value[0] == value
    return result.value[1]


def children():
    return {child.pid: child for child in multiprocessing.active_children()}


def test_jobs_run_in_one_other_process_that_stays_warm(loop, result):
    assert answer(loop, result, "a") == answer(loop, result, "b") in children()


def test_the_newest_request_wins(loop, running):
    seen = []
    result = Result("Working", running[1], lambda: seen.append(result.value[0]), lambda: None)
    for value in range(50):
        result.want(value, chores.identify, value)
    loop.until(lambda: result.current)
    assert seen == [49]


def test_the_last_value_stays_but_is_not_current(loop, result):
    answer(loop, result, "old")
    result.want("new", chores.refuse)
    assert not result.current
    loop.until(lambda: result.error)
    assert (result.value[0], result.current) == ("old", False)
    assert result.error == "That is not a vector."
    result.want("old", chores.identify, "old")
    assert result.current and not result.running and not result.error


def test_cancelling_keeps_the_process(loop, result):
    before = answer(loop, result, "a")
    result.want("long", chores.count_for_ever)
    loop.until(lambda: result.progress[0] > 0)
    result.cancel()
    assert result.halted
    assert answer(loop, result, "b") == before


def test_a_job_that_ignores_cancelling_loses_its_process(loop, result):
    before = answer(loop, result, "a")
    result.want("stuck", chores.hang)
    loop.until(lambda: result.progress == (1, 2))
    assert answer(loop, result, "b") != before
    assert before not in children()


def test_a_killed_process_is_replaced_unnoticed(loop, result):
    before = answer(loop, result, "a")
    children()[before].kill()
    assert answer(loop, result, "b") != before


@pytest.mark.parametrize(("job", "said"), [(chores.die, DIED), (chores.divide, "ZeroDivision")])
def test_a_fatal_job_is_reported_and_the_next_one_runs(loop, result, job, said):
    result.want("fatal", job)
    loop.until(lambda: result.error)
    assert said in result.error
    assert answer(loop, result, "next") in children()


@pytest.mark.parametrize(
    ("job", "arguments", "said"),
    [
        (chores.identify, [threading.Lock()], "cannot pickle"),
        (chores.identify, [chores.Unreadable()], "no number"),
        (lambda progress: 1, [], "lambda"),
        (chores.give_lock, [], "cannot pickle"),
        (chores.give_unreadable, [], "no number"),
        (chores.raise_lock, [], "ValueError"),
        (chores.report_lock, [], "cannot pickle"),
    ],
)
def test_what_cannot_pass_between_processes_fails_only_its_job(loop, result, job, arguments, said):
    before = answer(loop, result, "a")
    result.want("odd", job, *arguments)
    loop.until(lambda: result.error)
    assert said in result.error
    assert answer(loop, result, "next") == before


def test_parts_run_side_by_side_and_closing_leaves_no_process():
    loop, others = chores.Loop(), set(children())
    pool = Pool(loop.post, 2)
    result = Result("Working", pool, lambda: None, lambda: None)
    result.want_parts(1, chores.identify, lambda: [(n,) for n in range(5)], list)
    loop.until(lambda: result.current)
    assert [value for value, _ in result.value] == [0, 1, 2, 3, 4]
    result.want_parts(2, chores.hang, lambda: [(), ()], list)
    loop.until(lambda: result.progress == (2, 4))
    busy = set(children()) - others
    pool.close()
    assert len(busy) == 2 and not busy & set(children())
