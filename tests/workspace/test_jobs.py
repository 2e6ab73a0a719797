from pathlib import Path

import pytest

from pcru_studio.engine.corpus.length import count_words
from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.progress import no_progress
from pcru_studio.engine.wording import count_text
from pcru_studio.workspace import wording
from pcru_studio.workspace.jobs import checking, corpora, generation, sentences, treebanking
from pcru_studio.workspace.jobs.sentences import DerivationFilter


def outline(text):
    return checking.check(checking.EditorText(Path("g.pcru"), (("g.pcru", text),))).outline


def brackets(sentence, parent=-1):
    return " ".join(
        f"[{node.name} {brackets(sentence, at)}]"
        if node.rule
        else ("?" if node.kind == "uncovered" else "") + node.name
        for at, node in enumerate(sentence.nodes)
        if node.parent == parent
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a b c d e", "[S a [B b [E ] c] d [D e]]"),
        ("x b c y e z", "?x [B b [E ] c] ?y [D e] ?z"),
        ("x y", "?x ?y"),
    ],
)
def test_words_take_their_places_among_the_constituents(text, expected):
    files = outline('S -> a B d D\nB -> b E c\nE -> ""\nD -> e').files
    assert (
        brackets(sentences.parse(files, Row(text), False, 0, DerivationFilter(), None)) == expected
    )


def test_a_corpus_in_parts_gives_the_same_coverage_as_whole(monkeypatch):
    monkeypatch.setattr(treebanking, "FEWEST_PART_ROWS", 2)
    files = outline("S -> S S | a | b").files
    texts = ["a", "a a a", "c", "b c", "a b a b", "b", "a"]
    table = corpora.tabulate(Corpus(tuple(map(Row, texts)), text_column="text"))
    parts = treebanking.split(files, table, False, 3, None, treebanking.Kept())
    whole = treebanking.join([treebanking.treebank_part(*part, no_progress) for part in parts])
    assert len(parts) == 3
    assert whole.derivations == [1, 2, 0, 0, 5, 1, 1]
    assert [summary.derivations for summary in whole.summaries()] == whole.derivations
    by_status = {status: list(rows) for status, rows in whole.rows.items()}
    assert by_status == {"full": [0, 1, 4, 5, 6], "partial": [3], "none": [2]}
    assert list(whole.uses["S -> b"]) == [3, 4, 5]


def test_only_comments_and_blank_lines_leave_the_rules_digest_alone():
    rules_digest = outline('S -> "a # b"').rules_digest
    assert outline('# Hello\n\nS -> "a # b"  # why\n').rules_digest == rules_digest
    assert outline('S -> "a # c"').rules_digest != rules_digest


def test_the_rule_under_the_cursor():
    found = outline("S -> a | b\n   | c\n# nothing\n")
    assert [found.rule_at(*at) for at in [(1, 1), (1, 7), (1, 11), (2, 1), (3, 1)]] == [
        *("S -> a", "S -> a", "S -> b", "S -> c"),
        None,
    ]


def test_differences_ignore_case_and_the_spelling_of_numbers():
    text = "SW 08-12 THEN EASING LATER"
    found = generation.differences(text, "sw 8-12 easing by evening")
    assert [text[start:end] for start, end in found] == ["THEN", "LATER"]


def test_words_are_counted_as_people_count_them():
    assert count_words("S'LY 16-20 , later") == 3
    assert count_words("北风 3") == 3


def test_figures_never_round_to_a_falsehood():
    assert [wording.percent(s) for s in (0, 1e-5, 0.5, 0.99999, 1)] == [
        *("0%", "<0.1%", "50%", "99.9%", "100%")
    ]
    assert [count_text(n) for n in (0, 1000, 2.5, 3 * 10**5000)] == [
        *("0", "1,000", "2.5", "3.00e5000")
    ]
    assert [wording.probability(p) for p in (1e-5, 0.25, 0.99999, 1)] == [
        *("<0.001", "0.250", ">0.999", "1.000")
    ]
