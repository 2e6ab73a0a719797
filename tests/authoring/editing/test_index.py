import pytest

from pcru_studio.authoring.editing.index import LONGEST_LINE, NameIndex
from pcru_studio.engine.errors import Span

MAIN = """include "lib/a.pcru"
output a_an
type Sky = rain
  | snow
S(Sky1) -> Verb {Sky1}
  # Verb
  | <风>(Sky1, Int)

Verb -> rain
Verbose -> Verb("""
LIB = 'include "b.pcru"\nVerb -> v\nrelation <风> = Verbose\ntype Wet = rain'
INDEX = NameIndex({"main": MAIN, "lib/a.pcru": LIB})


def place(span):
    return span and (span.file, span.line, span.column)


def test_declared_names_are_listed_once_in_file_order():
    assert INDEX.relations == ["S", "Verb", "Verbose", "<风>"]
    assert INDEX.types[:2] == ["Sky", "Wet"]
    assert set(INDEX.types[2:]) == {"Int", "Number", "Text"}
    assert [INDEX.type_of(v) for v in ("Sky", "Sky2", "Sky_x", "Skye")] == ["Sky", "Sky", "Sky", ""]


def test_a_statement_runs_over_comments_to_its_last_continuation():
    assert [list(INDEX.statement("main", n)) for n in (5, 6, 7)] == [[5, 6, 7]] * 3
    assert list(INDEX.statement("main", 10)) == [10]
    assert [INDEX.kind("main", n) for n in (1, 4, 7)] == ["include", "type", "rule"]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        (1, [("file", "lib/a.pcru", False)]),
        (2, []),
        (3, [("type", "Sky", True), ("constant", "rain", True)]),
        (
            5,
            [
                ("relation", "S", True),
                ("variable", "Sky1", True),
                ("relation", "Verb", False),
                ("variable", "Sky1", False),
            ],
        ),
        (6, []),
        (7, [("relation", "风", False), ("variable", "Sky1", False), ("variable", "Int", False)]),
    ],
)
def test_the_names_on_a_line(line, wanted):
    assert [(n.kind, n.name, n.defines) for n in INDEX.names("main", line)] == wanted


def test_a_cursor_finds_the_name_that_it_touches():
    found = [INDEX.name_at("main", 5, column) for column in (11, 12, 16, 17, 18)]
    assert [name and name.name for name in found] == [None, "Verb", "Verb", None, "Sky1"]
    assert found[-1].span == Span("main", 5, 18, 5, 22)
    assert NameIndex({"g": "S -> " + "a" * LONGEST_LINE}).name_at("g", 1, 1) is None


@pytest.mark.parametrize(
    ("at", "wanted"),
    [
        ((9, 1), [("main", 5, 12), ("main", 9, 1), ("main", 10, 12), ("lib/a.pcru", 2, 1)]),
        ((3, 6), [("main", 3, 6), ("main", 5, 3), ("main", 5, 18), ("main", 7, 9)]),
        ((5, 3), [("main", 5, 3), ("main", 5, 18), ("main", 7, 9)]),
        ((3, 12), [("main", 3, 12), ("lib/a.pcru", 4, 12)]),
        ((1, 10), [("main", 1, 9)]),
    ],
)
def test_uses(at, wanted):
    assert [place(use.span) for use in INDEX.uses(INDEX.name_at("main", *at))] == wanted


@pytest.mark.parametrize(
    ("at", "wanted"),
    [
        (("main", 5, 12), ("main", 9, 1)),
        (("main", 9, 1), ("lib/a.pcru", 2, 1)),  # on to the next definition,
        (("lib/a.pcru", 2, 1), ("main", 9, 1)),  # and round to the first
        (("main", 7, 5), ("lib/a.pcru", 3, 10)),
        (("main", 5, 18), ("main", 3, 6)),  # a variable leads to its type,
        (("main", 7, 15), ("main", 7, 15)),  # unless that is built in
        (("main", 1, 10), ("lib/a.pcru", 1, 1)),
        (("lib/a.pcru", 1, 10), None),
    ],
)
def test_going_to_a_definition(at, wanted):
    assert place(INDEX.definition(INDEX.name_at(*at))) == wanted
