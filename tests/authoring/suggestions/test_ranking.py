from pcru_studio import load_corpus, load_grammar
from pcru_studio.authoring.suggestions.ranking import apply_best
from pcru_studio.authoring.suggestions.votes import Votes
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.benchmarks.suggestions import without

GONE = ["Falling(down) -> easing", "GustTrans -> gusts", "Rising(up) -> increasing"]


def test_deleted_rules_come_back_and_no_rule_is_proposed_that_is_there():
    grammar, rows = load_grammar("wind"), load_corpus("wind-synthetic").rows[:40]
    for rule in GONE:
        grammar = without(grammar, rule)
    treebanker = Treebanker(grammar)
    summaries = treebanker.summaries(rows)
    evidence = Votes(treebanker, summaries, raw=False)
    for number, summary in enumerate(summaries):
        if summary.status != "full":
            evidence.hear(number, rows[number])
    proposed = {getattr(candidate, "rule", None) for candidate in evidence.votes()}
    assert not proposed & {rule.text for rule in grammar.rules}
    assert sorted(each.rule for each in apply_best(grammar, rows, summaries, 3)[1]) == GONE
