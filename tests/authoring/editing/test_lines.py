import pytest

from pcru_studio.authoring.editing.lines import (
    alternatives,
    brackets_at,
    break_points,
    toggle_comments,
)


@pytest.mark.parametrize(
    ("lines", "commented"),
    [
        (["  | a", "", "    | b"], ["  # | a", "", "  #   | b"]),
        (["# note", "S -> a"], ["# # note", "# S -> a"]),
        (["", " "], ["", " "]),
    ],
)
def test_comments_go_on_and_come_off_again(lines, commented):
    assert toggle_comments(lines) == commented
    assert toggle_comments(commented) == lines


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("S^(a) -> b", [1, 3]),
        ("S(a)^ -> b", [3, 1]),
        ("S -> ^{Int}", [5, 9]),
        ("S -> a [2]^", [9, 7]),
        ("S(^a -> b", [1]),
        ('S -> "a ^{f(x[1])}"', [8, 16]),
        ("S -> {f(^x[1])}", [7, 12]),
        ("S -> ^{f(x}", [5, 9]),
        ("S -> {each a: {b}}^", [17, 5]),
        ('S when ^(a = ")") -> b', [7, 15]),
        ("let a = b[^1]", [9, 11]),
        ('S -> "^{a"', [6]),
        ("S -> a)^", [6]),
        ('S -> "(^)"', []),
        ("S -> a # (^)", []),
        ("input c -> each x ^(T(item))", [18, 26]),
    ],
)
def test_the_bracket_at_a_cursor_comes_before_its_partner(marked, wanted):
    assert brackets_at(marked.replace("^", ""), "rule", marked.index("^")) == wanted


@pytest.mark.parametrize(
    ("line", "kind", "left", "parts"),
    [
        ('S(a) -> b C(d) | "|" [2]  # e | f', "rule", "S(a)", ["b C(d)", '"|" [2]']),
        ("   | a b | c", "rule", "", ["a b", "c"]),
        ("relation R = A | B", "relation", "relation R", ["A", "B"]),
        ("S(a)", "rule", "", []),
        (
            'S when a = "|" -> {b = 1} | {each c: d e}',
            "rule",
            'S when a = "|"',
            ["{b = 1}", "{each c: d e}"],
        ),
        ("S says a = 1", "rule", "", []),
    ],
)
def test_the_alternatives_on_a_line(line, kind, left, parts):
    found, places = alternatives(line, kind)
    assert (found, [line[start:end] for start, end in places]) == (left, parts)


def test_a_line_wraps_inside_a_repeat_but_not_inside_a_placeholder():
    line = "S when a > f(b, c) -> {d - e} {each f: g h} | I(j, k)"
    marks, words = break_points(line)
    assert [line[at] for at in marks] == ["-", "|"]
    assert "".join(line[at] for at in words) == "wa>f{{fghI"
