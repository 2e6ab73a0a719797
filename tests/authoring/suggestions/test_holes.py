from math import log

import pytest

from pcru_studio.authoring.suggestions.holes import find_holes, windows
from pcru_studio.engine.treebank.treebanker import Treebanker


def test_a_hole_costs_what_the_derivation_around_it_does(case):
    given = case("S -> a X C | a Y C\nX -> x\nY -> y\nC -> c | d", "a new c")
    treebanker = Treebanker(given.grammar)
    goal = treebanker.goal(given.rows[0], False)
    holes = find_holes(treebanker, [3, 1, 1, 1, 1, 4], goal, ["a", "new", "c"], windows(1, 3)[0])
    costs = {(hole.goal.relation, hole.start, hole.end): hole.cost for hole in holes}
    wanted = {("S", 0, 3): 0, ("X", 1, 2): -log(3 / 4 * 1 / 5), ("Y", 1, 2): -log(1 / 4 * 1 / 5)}
    assert costs == pytest.approx(wanted)


def test_a_narrow_window_is_tried_before_a_wide_one():
    narrow, wide = windows(20, 40)
    assert {20} < set(narrow.starts) < set(wide.starts) == set(range(21))
    assert {20} < set(narrow.ends) < set(wide.ends) == set(range(20, 41))
    assert len(windows(1, 3)) == 1


def test_a_rule_that_starts_far_before_the_failure_is_found(case):
    given = case("S -> Long end\nLong -> a b c d e f g", "a b c d e f g stop")
    assert given.gains() == [("S -> Long stop", (0,))]
