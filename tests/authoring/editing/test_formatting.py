from random import Random

import pytest
import regex

from pcru_studio.authoring.editing.formatting import WIDEST_ALIGNED, format_text
from pcru_studio.engine.errors import GrammarError
from pcru_studio.engine.loading import load_text
from tests.support.data_brute_force import RandomDataGrammar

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
        (
            "S  when a>-1  and not(b in[1 ,2])->c\nS otherwise->d",
            "S when a > -1 and not (b in [1, 2]) -> c\nS otherwise                         -> d",
        ),
        ('S says a="x  y" ,b and c when  d\n->e', 'S says a = "x  y", b and c when d\n  -> e'),
        (
            "let a=b . c[ 1 ]*( d-e )#x\nlet long=f ( )",
            "let a    = b.c[1] * (d - e)  #x\nlet long = f()",
        ),
        ("let a = b  not  in c", "let a = b not in c"),
        (
            'say a ,b . c\nlanguage   de\ntable t="a  b"',
            'say a, b.c\nlanguage de\ntable t = "a  b"',
        ),
        (
            'S -> "a  { f(b,"  ") }  {{ c"  x{ - d }y T( { e+1 } )',
            'S -> "a  {f(b, "  ")}  {{ c" x{-d}y T({e + 1})',
        ),
        ('S -> "{ "a" = b}"', 'S -> "{ "a" = b }"'),
        (
            'S -> { list a where b>1 by -c ,d first 2 ,"or" :T( x )  , }{ rest :U }',
            'S -> {list a where b > 1 by -c, d first 2, "or": T(x) ,} {rest: U}',
        ),
        ("input json->S({a-b}) { c }", "input json -> S({a - b}) {c}"),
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


def scrambled(text, random):
    """The same grammar with other spaces around its operators, and at the edges of its braces."""

    def spaces(found):
        return " " * random.choice([0, 1, 3])

    text = regex.sub(r" ", lambda found: " " * random.randint(1, 3), text)
    return regex.sub(r" *(?=[<=+:,.)}]|(?<!-)>)|(?<=[<>=+:,.({]) *", spaces, text)


@pytest.mark.parametrize("seed", range(60))
def test_spacing_makes_no_difference_and_the_rules_stay_the_same(seed):
    text = RandomDataGrammar(seed).text + "\nlet m = (a + b) * -c"
    untidy = scrambled(text, Random(seed))
    tidy = format_text(untidy)
    assert [" ".join(line.split()) for line in tidy.splitlines()] == text.splitlines()
    assert format_text(tidy) == tidy
    before, after = (load_text(each).require() for each in (untidy, tidy))
    assert (before.rules, before.lets, before.say) == (after.rules, after.lets, after.say)
