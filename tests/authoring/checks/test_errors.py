from random import Random

import pytest

from pcru_studio.authoring.checks.warnings import check_file, check_text
from pcru_studio.engine.errors import FileError
from tests.support.grammars import GUSTS, problems


def errors(text):
    return [
        (d.span.line, d.span.column, d.message)
        for d in check_text(text).diagnostics
        if d.severity == "error"
    ]


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("", 1, 1, "no rules"),
        ("S -> a\ngreeting -> hi", 2, 1, "Write Greeting"),
        ("风 -> a", 1, 1, "Write <风>"),
        ("S a b", 1, 3, "needs ->"),
        ("S -> a\nT", 2, 1, "needs ->"),
        ("S -> a\n-> b", 2, 1, "before its arrow"),
        ("S -> a |", 1, 9, "alternative is empty"),
        ("| a", 1, 1, "needs a rule"),
        ('S -> a "b', 1, 8, "no closing quotation"),
        ("S(Int -> a", 1, 2, "never closed"),
        ("S -> a (b)", 1, 8, 'write "("'),
        ("S -> a [x]", 1, 9, "A weight is a number"),
        ("S -> a [1] b", 1, 12, "weight comes last"),
        ("S -> a -> b", 1, 8, "arrow cannot stand"),
        ("S -> {x", 1, 6, "Braces hold a field, a variable"),
        ('S -> "a\\qb"', 1, 8, "no escape"),
        ('S -> "🌧🌧" Tyme\nTime -> t', 1, 11, "Did you mean Time?"),
        ("S -> A(1, 2)\nA(Int) -> a", 1, 6, "takes 1 argument, but has 2"),
        ("type Speed = Int\nS(Sped1) -> a", 2, 3, "Did you mean Speed?"),
        ("type A = B\ntype B = A | x\nS -> a", 1, 6, "made from itself"),
        ("type A = x\ntype A = y\nS -> a", 2, 6, "already declared"),
        ("type Int = x\nS -> a", 1, 6, "built in"),
        ("type A = 1 except Int\nS -> a", 1, 1, "no values"),
        ("typ A = x\nS -> a", 1, 1, "Did you mean type?"),
        ("relation R = A | B\nA -> a\nB(Int) -> b", 1, 18, "takes 1 argument"),
        ("output upper\nS -> a", 1, 8, "no output option"),
        ("input wnd -> S\nS -> a", 1, 7, "Did you mean wind?"),
        ("input wind -> S(lo)\nS(Int) -> a", 1, 17, "Did you mean low?"),
        ("start S\nstart S\nS -> a", 2, 1, "only one start"),
        ("version 2\nS ~> a", 1, 9, "version 2"),
        ('include "absent.pcru"\nS -> a', 1, 9, "cannot be read"),
        ("S -> S", 1, 1, "The cycle is S -> S."),
        ('S -> a | A\nA -> E S E\nE -> "" | e', 1, 10, "The cycle is S -> A -> S."),
        ("type M = Int | n\nL(M) -> L(n) | x", 2, 1, "The cycle is L(n) -> L(n)."),
        ("type P = 5..\nA(P) -> B(P)\nB(Int) -> A(Int)", 2, 1, "A(5) -> B(5) -> A(5)"),
        ("relation A = B\nrelation B = A", 1, 14, "The cycle is A -> B -> A."),
    ],
)
def test_one_mistake_gives_one_plain_message(text, line, column, words):
    ((found_line, found_column, message),) = errors(text)
    assert (found_line, found_column) == (line, column)
    assert words in message


def test_every_error_in_a_file_is_reported():
    text = "S -> A B(1) C\nA -> a |\n  | (\nB -> Missing\nC -> D(Kind)\nD(Int) -> D(Int)"
    assert [place[:2] for place in errors(text)] == [(1, 8), (2, 9), (3, 5), (4, 6), (5, 8), (6, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "A(p) -> A(q)\nA(q) -> x",
        "type Lo = 0..5\ntype Hi = 6..9\nA(Lo) -> B(Lo) | x\nB(Hi) -> A(Hi) | y",
        "L(Int1, Int2) -> L(Int2, n)\nL(Int, n) -> x",
        'S -> a S | ""',
    ],
)
def test_recursion_that_makes_progress_is_no_cycle(text):
    assert errors(text) == []


def test_a_sound_grammar_has_no_problems():
    assert [p for p in problems(GUSTS) if "Weather" not in p[2]] == []


def test_mangled_grammars_never_crash():
    random = Random(0)
    marks = [*'()[]{}|"\\#,.-<>=\n ', "->", "..", "except", "type ", "input ", "风", "\x00", "n"]
    for _ in range(600):
        text = GUSTS
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice(marks) + text[at + random.randint(0, 6) :]
        checked, lines = check_text(text), text.split("\n")
        for span in (diagnostic.span for diagnostic in checked.diagnostics):
            assert 1 <= span.column <= len(lines[span.line - 1]) + 1
        assert (checked.grammar is None) == bool(errors(text))


def test_a_file_in_another_encoding_is_named(tmp_path):
    (tmp_path / "g.pcru").write_bytes("S -> a\nT -> é".encode("cp1252"))
    with pytest.raises(FileError, match="line 2 is not UTF-8"):
        check_file(tmp_path / "g.pcru")
