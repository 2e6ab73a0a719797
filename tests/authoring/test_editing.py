from random import Random

import pytest

from pcru_studio.authoring.check import check_text
from pcru_studio.authoring.editing.changes import apply_edits, apply_fix
from pcru_studio.authoring.editing.completion import complete, insertion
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


@pytest.mark.parametrize("start", ["", "start S\n"])
def test_no_quick_fix_makes_another_rule_the_start(start):
    text = f"{start}S -> B(x, y)\nA -> a\nS -> A B(x, x) B(y, y)\nB(x, x) -> b\nB(y, y) -> c"
    fixes = [fix for problem in check_text(text).diagnostics for fix in problem.fixes]
    results = [check_text(apply_fix({FILE: text}, fix)[FILE]).grammar for fix in fixes]
    assert all(grammar.start == (Nonterminal("S"),) for grammar in results)
    assert any(len(grammar.rules) == 4 for grammar in results) == bool(start)


@pytest.mark.parametrize(
    ("line", "chosen", "wanted"),
    [
        ("S -> Ve^", "Verb", "S -> Verb"),
        ("S -> Ve^later", "Verb", "S -> Verb later"),
        ("S -> Ve^rb x", "Verb", "S -> Verb x"),
        ("S -> Ve^rb x", "Veer", "S -> Veer x"),
        ("S -> ^later", "Verb", "S -> Verb later"),
        ("S -> '^", "Verb", "S -> ' Verb"),
        ("S -> <a^>", "<a-b>", "S -> <a-b>"),
        ("S -> Wi^", "Wind", "S -> Wind("),
        ("S -> Wi^nd(north-east)", "Wind", "S -> Wind(north-east)"),
        ("S -> Wind(north-e^)", "north-east", "S -> Wind(north-east)"),
        ("T(Dir) -> a{D^ir}b", "Dir", "T(Dir) -> a{Dir}b"),
        ("T(Dir) -> a{D^b", "Dir", "T(Dir) -> a{Dir}b"),
        ("input wind -> Wind(next.lo^)", "low", "input wind -> Wind(next.low)"),
    ],
)
def test_a_completion_leaves_one_whole_name(line, chosen, wanted):
    rest = "\ntype Dir = north-east | east\nWind(Dir) -> w\nVerb -> v\nVeer -> v\n<a-b> -> c"
    text, place = line.replace("^", "") + rest, (FILE, 1, line.index("^") + 1)
    index = NameIndex({FILE: text})
    found = complete(index, *place)
    [candidate] = [each for each in found.candidates if each.text == chosen]
    assert apply_edits(text, [insertion(index, found, candidate, *place)]) == wanted + rest
