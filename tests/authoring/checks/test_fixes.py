import pytest

from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.engine.grammar.terms import Nonterminal

FILE = "untitled.pcru"


@pytest.mark.parametrize("start", ["", "start S\n"])
def test_no_quick_fix_makes_another_rule_the_start(start):
    text = f"{start}S -> B(x, y)\nA -> a\nS -> A B(x, x) B(y, y)\nB(x, x) -> b\nB(y, y) -> c"
    fixes = [fix for problem in check_text(text).diagnostics for fix in problem.fixes]
    results = [check_text(apply_fix({FILE: text}, fix)[FILE]).grammar for fix in fixes]
    assert all(grammar.start == (Nonterminal("S"),) for grammar in results)
    assert any(len(grammar.rules) == 4 for grammar in results) == bool(start)
