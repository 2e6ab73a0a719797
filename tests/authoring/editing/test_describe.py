import pytest

from pcru_studio.authoring.editing.describe import MOST_LINES, describe
from pcru_studio.authoring.editing.index import NameIndex

MAIN = """include "lib"
include "absent"
# Not about the type.

# What falls,
## if anything.
type Sky = rain | Int | n
S(Sky, Int) -> Verb Lost(hail, Foo) {Sky2}"""
LIB = "Verb -> a\n      # aside\n      | b\nOther -> Verb\nVerb -> c"
TYPE = "type Sky = rain | Int | n"
UNBOUND = "It is not on the left side, so it may take any value of its type."


@pytest.mark.parametrize(
    ("line", "word", "wanted"),
    [
        (1, "lib", ("The file lib", "", "")),
        (2, "absent", None),
        (7, "Sky", ("The type Sky, from line 7", TYPE, "What falls, if anything.")),
        (7, "rain", ("The constant rain, from line 7", TYPE, "")),
        (7, "Int", ("The built-in type Int: any whole number", "", "")),
        (7, "n", ("n is the missing value. A rule that prints it is a dead end.", "", "")),
        (8, "Sky,", ("A variable of the type Sky", TYPE, "")),
        (8, "Sky2", ("A variable of the type Sky", TYPE, UNBOUND)),
        (8, "Int", ("A variable of the type Int: any whole number", "", "")),
        (8, "Verb", ("The relation Verb, from line 1 of lib", "Verb -> a\n  | b\nVerb -> c", "")),
        (8, "hail", ("The constant hail", "", "")),
        (8, "Lost", None),
        (8, "Foo", None),
    ],
)
def test_each_kind_of_name(line, word, wanted):
    index = NameIndex({"main": MAIN, "lib": LIB})
    name = index.name_at("main", line, index.line("main", line).rindex(word) + 1)
    assert describe(index, name) == wanted


@pytest.mark.parametrize(("count", "end"), [(MOST_LINES, []), (MOST_LINES + 1, ["…"])])
def test_a_long_definition_is_cut_short(count, end):
    lines = [f"S -> {number}" for number in range(count)]
    index = NameIndex({"g": "\n".join(lines)})
    assert describe(index, index.name_at("g", 1, 1)).code.split("\n") == lines[:MOST_LINES] + end
