import pytest

from pcru_studio import PcruError, load_corpus, load_grammar
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.authoring.suggestions.ranking import apply_best
from pcru_studio.authoring.suggestions.votes import Votes
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.treebank.treebanker import Treebanker
from tests.benchmarks.suggestions import without

GONE = ["Falling(down) -> easing", "GustTrans -> gusts", "Rising(up) -> increasing"]
SOURCES = {
    "main": 'include "words"\ntype Speed = 1..10\nstart S(Speed)\n'
    "S(Speed) -> wind Verb to {Speed} knots Time",
    "words": "Verb -> rising\nTime -> today",
}
ROWS = [
    "S(5): wind rising to 5 knots today",
    "S(5): wind rising to 5 knots overnight",
    "S(5): wind soaring to 5 knots today",
    "S(6): wind soaring to 6 knots today",
    "S(5): wind soaring to 5 knots today",
    "S(20): wind rising to 20 knots today",
    "S(30): wind rising to 30 knots today",
    "S(7): wind soaring to 7 knots overnight",  # two faults
    "S(: wind rising",  # an input that cannot be read
]


def covered(grammar, rows):
    """Found by listing every text of each input, and so without the parser."""
    model = Model(grammar)

    def texts(row):
        try:
            return model.expander.expand(model.form(row.input)).realisations()
        except PcruError:
            return ()

    return {number for number, row in enumerate(rows) if row.text in texts(row)}


def test_the_edits_that_gain_most_come_first(case):
    given = case(SOURCES, *ROWS)
    assert given.gains() == [
        ("Verb -> soaring", (2, 3, 4)),
        ("type Speed = 1..30", (5, 6)),
        ("Time -> overnight", (1,)),
        ("S(Speed) -> wind soaring to {Speed} knots overnight", (7,)),
    ]
    assert given.suggest().failed == 8
    assert len(given.gains(most=2)) == 2


def test_an_applied_edit_gains_exactly_the_rows_that_it_claims(case):
    given = case(SOURCES, *ROWS)
    edits = given.suggest().edits
    assert covered(given.grammar, given.rows) == {0} and edits
    for edit in edits:
        edited = load_sources(SOURCES | apply_fix(SOURCES, edit.fix)).require()
        assert covered(edited, given.rows) == {0, *edit.rows}


@pytest.mark.parametrize(("count", "made", "rows"), [(0, 0, {0}), (9, 3, set(range(8)))])
def test_edits_in_turn_mend_a_row_with_two_faults_and_then_stop(case, count, made, rows):
    given = case(SOURCES, *ROWS)
    edited, applied = apply_best(given.grammar, given.rows, given.summaries, count)
    assert (len(applied), covered(edited, given.rows)) == (made, rows)


def test_a_covered_corpus_needs_nothing(case):
    found = case(SOURCES, ROWS[0]).suggest()
    assert (found.edits, found.typos, found.failed) == ((), {}, 0)


def test_rows_that_do_not_vote_still_count_in_the_gain(case, monkeypatch):
    monkeypatch.setattr("pcru_studio.authoring.suggestions.ranking.MOST_VOTERS", 1)
    assert case(SOURCES, *ROWS[2:5], ROWS[1]).gains() == [("Verb -> soaring", (0, 1, 2))]


def test_raw_parsing_ignores_the_inputs(case):
    given = case(SOURCES, "S(9): wind soaring to 5 knots today")
    assert given.gains() == []
    assert given.gains(raw=True) == [("Verb -> soaring", (0,))]


@pytest.mark.parametrize(
    ("rules", "added"),
    [
        ("V(up) -> a [2]^  # note", " | soaring"),
        ("V(up) -> a\n  | b^\nV(down) -> c", " | soaring"),
        (f"V(up) -> {'a' * 85}^", "\n       | soaring"),
        (f"V(up) -> a\n    | {'b' * 90}^", "\n    | soaring"),
        ("V(down) -> a  # note^\nOther -> b", "\nV(up) -> soaring"),
    ],
)
def test_a_new_rule_is_written_beside_its_relations_others(case, rules, added):
    main = 'type Way = up | down\nS(Way) -> wind V(Way) today\ninclude "verbs"'
    given = case({"main": main, "verbs": rules.replace("^", "")}, "S(up): wind soaring today")
    [found] = given.suggest().edits
    assert found.title == "Add V(up) -> soaring" and found.kind == "rule"
    assert apply_fix(given.sources, found.fix) == {"verbs": rules.replace("^", added)}


@pytest.mark.parametrize(
    ("verb", "times", "caution"),
    [
        ("soaring", 1, ""),
        ("easing", 1, "The grammar can say this from other data, so the corpus may be wrong."),
        (
            "easing",
            2,
            "The grammar can say 2 of these from other data, so the corpus may be wrong.",
        ),
    ],
)
def test_an_edit_is_doubtful_if_other_data_has_the_text(case, verb, times, caution):
    text = "type Way = up | down\nS(Way) -> wind V(Way) today\nV(up) -> rising\nV(down) -> easing"
    [found] = case(text, *[f"S(up): wind {verb} today"] * times).suggest().edits
    assert (found.rule, " ".join(found.warnings[1:])) == (f"V(up) -> {verb}", caution)


def test_deleted_rules_come_back_and_no_rule_is_proposed_that_is_there():
    grammar, rows = load_grammar("wind"), load_corpus("wind-synthetic").rows[:40]
    for rule in GONE:
        grammar = without(grammar, rule)
    treebanker = Treebanker(grammar)
    summaries = treebanker.summaries(rows)
    votes = Votes(treebanker, summaries, raw=False)
    for number, summary in enumerate(summaries):
        if summary.status != "full":
            votes.add_row(number, rows[number])
    proposed = {getattr(candidate, "rule", None) for candidate in votes.tally()}
    assert not proposed & {rule.text for rule in grammar.rules}
    assert sorted(each.rule for each in apply_best(grammar, rows, summaries, 3)[1]) == GONE
