import pytest

from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.editing.changes import apply_fix


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("S -> a Thing", "Add a rule for Thing"),
        ("input json -> S\nS when x > 0 -> a\nS when x < 0 -> b", "Add a rule for S"),
        ('input json -> S\nsay a\nS -> x {rest: D}\nD says a = "yes" -> y', "Add a rule for D"),
    ],
)
def test_an_added_rule_is_warned_of_until_it_is_written(text, title):
    found = check_text(text)
    [fix] = [fix for fix in found.diagnostics[0].fixes if fix.title == title]
    [text] = apply_fix(found.document.sources, fix).values()
    [warning] = check_text(text).diagnostics
    assert "not written yet" in warning.message and warning.span.line == text.count("\n") + 1
    assert check_text(text.replace("…", "words")).diagnostics == ()


@pytest.mark.parametrize(
    ("right", "count"), [('a | "…" .', 1), ('well "…"', 0), (r'"\u2026"', 0), ('""', 0)]
)
def test_only_a_stub_with_no_other_words_is_warned_of(right, count):
    assert len(check_text(f"S -> {right}").diagnostics) == count
