import pytest

from pcru_studio.authoring.suggestions.votes import Votes
from pcru_studio.engine.treebank.treebanker import Treebanker

TEXT = "S -> go Fast now | go Slow now\nFast -> quickly\nSlow -> slowly"


@pytest.mark.parametrize(
    ("usual", "likelier", "other"), [("quickly", "Fast", "Slow"), ("slowly", "Slow", "Fast")]
)
def test_a_row_votes_most_for_the_relation_that_the_corpus_uses_most(case, usual, likelier, other):
    given = case(TEXT, "go gently now", *[f"go {usual} now"] * 5)
    votes = Votes(Treebanker(given.grammar), given.summaries, raw=False)
    votes.add_row(0, given.rows[0])
    by_rule = {edit.rule: rows[0] for edit, rows in votes.tally().items()}
    assert 1 == by_rule[f"{likelier} -> gently"] > by_rule[f"{other} -> gently"] > 0
