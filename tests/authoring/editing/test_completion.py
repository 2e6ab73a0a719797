import pytest

from pcru_studio.authoring.editing.changes import apply_edits
from pcru_studio.authoring.editing.completion import complete, insertion
from pcru_studio.authoring.editing.index import NameIndex

FILE = "untitled.pcru"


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
