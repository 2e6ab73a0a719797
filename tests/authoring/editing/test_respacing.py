from random import Random

import pytest

from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.authoring.editing.respacing import Respacing, code_of, same_code
from pcru_studio.engine.errors import Edit, Fix, Span
from pcru_studio.engine.loading import load_text
from tests.support.data_grammars import BRIEF, ELECTION, GAME
from tests.support.grammars import GUSTS, grammar


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("S -> a | b", "# Why.\n\n  S->a|b   # and why\n"),
        ("S -> a | b | c", "S\n  -> a\n\n  # Rare:\n  | b | c"),
        ("S when a>1 -> {f(a,b)} T(1,x) [2]", "S  when a > 1 -> { f( a, b ) }  T( 1, x ) [ 2 ]"),
        ('S -> "{a+b}" {rest:T}', 'S -> "{a + b}" {rest: T }'),
        ("let a=b*2\nsay a,b", "let a = b * 2\nsay a, b"),
    ],
)
def test_comments_and_spacing_are_no_code(one, other):
    assert same_code(one, other) and code_of(one) == code_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("S -> {a}b", "S -> {a} b"),
        ("S -> {a}{b}", "S -> {a} {b}"),
        ('S -> "a b"', 'S -> "a  b"'),
        ('S -> "{a} {b}"', 'S -> "{a}{b}"'),
        ('S -> "a # b"', 'S -> "a # c"'),
        ('S when a = "x y" -> b', 'S when a = "x  y" -> b'),
        ("S -> a b", "S -> a\nb"),
        ("S -> a | b", "S -> a # | b"),
    ],
)
def test_some_spacing_has_meaning(one, other):
    assert not same_code(one, other) and code_of(one) != code_of(other)


def meaning(found):
    return found.rules, found.types, found.start, found.input, found.lets, found.say, found.output


def test_texts_with_the_same_code_are_the_same_grammar_with_its_rules_moved():
    random, same = Random(0), 0
    for text in BRIEF, ELECTION, GAME, GUSTS:
        old = grammar(text)
        for _ in range(100):
            at = random.randrange(len(text))
            space = "" if text[at] == " " else random.choice([" ", " ", "\n ", " # c\n"]) + text[at]
            changed = text[:at] + space + text[at + 1 :]
            if same_code(text, changed) and (new := load_text(changed).grammar):
                assert meaning(new) == meaning(old), changed
                moved = map(Respacing(old.sources, new.sources).span, old.spans)
                assert tuple(moved) == new.spans, changed
                same += 1
    assert same > 40


@pytest.mark.parametrize(
    ("place", "text", "expected"),
    [
        ((1, 7), " | x", "# Why.\nS -> a | x | b # Rare.\nT->c"),
        ((2, 6), "\nU -> x", "# Why.\nS -> a | b # Rare.\nU -> x\nT->c"),
        ((3, 1), "U -> x\n", "# Why.\nS -> a | b # Rare.\nU -> x\nT->c"),
        ((4, 1), "U -> x\n", "# Why.\nS -> a | b # Rare.\nT->c\nU -> x\n"),
    ],
)
def test_an_insertion_keeps_its_place(place, text, expected):
    old, new = {"a": "S -> a\n  | b\nT -> c\n"}, {"b": "# Why.\nS -> a | b # Rare.\nT->c"}
    fix = Respacing(old, new).fix(Fix("", (Edit(Span("a", *place, *place), text),)))
    assert apply_fix(new, fix) == {"b": expected}
