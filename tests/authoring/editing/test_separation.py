from random import Random

import pytest

from pcru_studio.authoring.checks.warnings import check_text
from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.authoring.editing.index import NameIndex
from pcru_studio.authoring.editing.rename import rename
from pcru_studio.engine.grammar.terms import Nonterminal
from pcru_studio.engine.loading import load_text
from pcru_studio.engine.syntax.statements import relation_name

FILE = "untitled.pcru"


def renamed(text, new):
    """The name that starts the last line."""
    index = NameIndex({FILE: text})
    name = index.name_at(FILE, text.count("\n") + 1, 1)
    return apply_fix(index.texts, rename(index, name, new))[FILE]


@pytest.mark.parametrize(
    ("right", "wanted"),
    [
        ("a <x>b", "a Foo b"),
        ("a<x>", "a Foo"),
        ("<x><x>", "Foo Foo"),
        ("<<x>>", "< Foo >"),
        ('"("<x>")"', '"("Foo")"'),
        ("<x>|<x>, <x>[2]", "Foo|Foo, Foo[2]"),
    ],
)
def test_a_new_name_is_kept_apart_from_its_neighbours(right, wanted):
    assert renamed(f"S -> {right}\n<x> -> y", "Foo") == f"S -> {wanted}\nFoo -> y"


def test_renaming_changes_nothing_but_the_name():
    def rules(text, name):
        def item(part):
            return "it" if part == Nonterminal(relation_name(name)) else part

        grammar = load_text(text).grammar
        return grammar and [list(map(item, (rule.left, *rule.right))) for rule in grammar.rules]

    chance, compared = Random(0), 0
    names = ["<x>", "Foo", "<a-b>", "<A²>", "É_1", "<1>"]
    others = [*"a7_'’-<>,. |", " ", "é", "风", '"q"', "{Int}", "f(1)", "B", "<c>", "[2]"]
    for _ in range(1500):
        old, new = chance.sample(names, 2)
        right = "".join(chance.choices([old] * 9 + others, k=chance.randint(2, 5)))
        text = f"S(Int) -> {right}\nB -> b\n<c> -> c\n{old}->y"
        if before := rules(text, old):
            assert rules(renamed(text, new), new) == before, (text, new)
            compared += 1
    assert compared > 600


@pytest.mark.parametrize(
    ("text", "title", "wanted"),
    [
        ("S -> a<Verbb>b\nVerb -> v", "Write Verb", "S -> a Verb b\nVerb -> v"),
        ("S -> Verb(1)b\nVerb -> v", "Write Verb", "S -> Verb b\nVerb -> v"),
        ("S(Int1) -> a{Int2}b", "Write Int1", "S(Int1) -> a{Int1}b"),
        ('S(Int1) -> "a{Int2}b"', "Write Int1", 'S(Int1) -> "a{Int1}b"'),
    ],
)
def test_a_quick_fix_is_kept_apart_from_its_neighbours(text, title, wanted):
    [fix] = [f for d in check_text(text).diagnostics for f in d.fixes if f.title == title]
    assert apply_fix({FILE: text}, fix) == {FILE: wanted}
