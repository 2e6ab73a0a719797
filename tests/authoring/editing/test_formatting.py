import pytest

from pcru_studio.authoring.editing.formatting import WIDEST_ALIGNED, format_text
from pcru_studio.engine.errors import GrammarError

LONG = "L" * (WIDEST_ALIGNED + 1)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "S->a|b  [ 2 ]\nLong( x ,Int )->  {Int}",
            "S            -> a | b [2]\nLong(x, Int) -> {Int}",
        ),
        ("S -> a\n\nLong -> b", "S -> a\n\nLong -> b"),
        ("S -> a\n|b|c", "S -> a\n   | b | c"),
        ("S → a\n|b", "S → a\n  | b"),
        ("S\n->a\n|b", "S\n  -> a\n   | b"),
        ("<风> -> a\nS -> b", "<风> -> a\nS    -> b"),  # a Han character takes two columns
        (f"{LONG} -> a\n|b\nS -> c", f"{LONG} -> a\n   | b\nS -> c"),
        ("S -> a # x\nS -> bcd#y\n  # alone  ", "S -> a    # x\nS -> bcd  #y\n  # alone"),
        ('S -> "a  |  b"   rel( x,"y" )', 'S -> "a  |  b" rel(x, "y")'),
        ("\n\nS -> a\n\n\n\n\nT -> b\n\n", "S -> a\n\n\nT -> b"),
        ("type A=1 .. 5|x except 2|3\ntype Bb=y", "type A  = 1..5 | x except 2 | 3\ntype Bb = y"),
        ("relation  R=A|B", "relation R = A | B"),
        ("output  a_an,upper_case\nstart   S( 1 )", "output a_an, upper_case\nstart S(1)"),
        (
            'input columns->S(a  -  b) each  c  split  ";"( T(item) ) each d(x)',
            'input columns -> S(a - b) each c split ";" (T(item)) each d (x)',
        ),
    ],
)
def test_a_text_is_laid_out_once_and_for_all(text, wanted):
    assert format_text(text) == wanted + "\n"
    assert format_text(wanted) == wanted + "\n"


def test_a_blank_file_stays_empty():
    assert format_text(" \n\n") == ""


def test_syntax_errors_are_listed_with_their_places():
    with pytest.raises(GrammarError) as raised:
        format_text('S -> a |\nT -> b\nU -> "c', "g.pcru")
    places = [(d.span.file, d.span.line) for d in raised.value.diagnostics]
    assert places == [("g.pcru", 1), ("g.pcru", 3)]
