from random import Random

import pytest

from pcru_studio.authoring.editing.changes import (
    Change,
    apply_changes,
    apply_edits,
    apply_fix,
    common_start,
    differences,
)
from pcru_studio.engine.errors import Edit, Fix, Span


@pytest.mark.parametrize(
    ("edits", "wanted"),
    [
        ([((2, 1, 2, 2), "X"), ((1, 2, 1, 3), "Y")], "🌧Yc\nXe"),
        ([((1, 3, 2, 2), "")], "🌧be"),
        ([((2, 1, 3, 1), "")], "🌧bc\n"),  # past the last line
        ([((1, 99, 1, 99), "!")], "🌧bc!\nde"),  # past the end of a line
        ([((1, 1, 1, 1), "2"), ((1, 1, 1, 1), "1")], "21🌧bc\nde"),
    ],
)
def test_edits_count_code_points_in_the_old_text(edits, wanted):
    assert apply_edits("🌧bc\nde", [Edit(Span("g", *at), text) for at, text in edits]) == wanted


def test_a_fix_gives_only_the_files_that_it_changes():
    texts = {"a": "S -> T U", "b": "T -> t\nT -> x", "c": "U -> u"}
    edits = Edit(Span("b", 1, 1, 2, 1), ""), Edit(Span("a", 1, 9, 1, 9), "\nS -> s")
    assert apply_fix(texts, Fix("", edits)) == {"a": "S -> T U\nS -> s", "b": "T -> x"}


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("same", "same", []),
        ("a b\nkept\nc d", "a  b\nkept\nc", [Change(2, 2, " "), Change(10, 12, "")]),
        ("a\nkept\nb\nc", "x\nkept\nb\ny\nz", [Change(0, 1, "x"), Change(9, 10, "y\nz")]),
    ],
)
def test_differences_leave_what_is_the_same(old, new, wanted):
    assert differences(old, new) == wanted


def test_differences_turn_any_text_into_any_other():
    chance = Random(0)
    for _ in range(1000):
        old, new = ("".join(chance.choices("ab\n", k=chance.randrange(10))) for _ in range(2))
        text = old
        for start, end, written in reversed(differences(old, new)):
            assert 0 <= start <= end <= len(old)
            text = text[:start] + written + text[end:]
        assert text == new == apply_changes(old, differences(old, new))


def test_long_texts_are_not_compared_line_by_line():
    middle = "\nx" * 2000
    assert differences(f"<a{middle}b>", f"<c\n{middle}d>") == [Change(1, 4003, f"c\n{middle}d")]


def test_common_start():
    assert [common_start("abc", other) for other in ("", "xbc", "abx", "abcd")] == [0, 0, 2, 3]
