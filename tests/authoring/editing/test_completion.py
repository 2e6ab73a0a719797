import pytest

from pcru_studio.authoring.editing.candidates import MOST_OFFERED, Completion
from pcru_studio.authoring.editing.changes import apply_edits
from pcru_studio.authoring.editing.completion import complete, detail, insertion
from pcru_studio.authoring.editing.grammar_lines import LONGEST_LINE
from pcru_studio.authoring.editing.index import NameIndex

FILE = "untitled.pcru"
LIBRARY = """type Dir = north-east | Calm | "due west" except south
type Calm = still
type Sky = rain
Wind(Dir, 0) -> w
Wind(n, Int) -> w
relation Shift = Wind
Verb -> v
Adverb -> a"""


def offered(marked):
    """The completions at the ^, in a file that includes the library."""
    lines = marked[: marked.index("^")].split("\n")
    index = NameIndex({FILE: marked.replace("^", ""), "library": LIBRARY})
    return complete(index, FILE, len(lines), len(lines[-1]) + 1)


def texts(marked):
    return [candidate.text for candidate in offered(marked).candidates]


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("S -> Ver^", ["Verb", "Adverb"]),
        ("S -> V^", ["Verb"]),
        ("S -> ver^", []),  # a terminal
        ("S -> a # Ver^", []),
        ('S -> "a Ver^', []),
        ("Ver^", ["Verb", "Adverb", "version"]),  # and not the half-typed name itself
        ("Verbs -> v\nS -> Verb^", ["Verb", "Verbs", "Adverb"]),
        ("in^", ["input", "include"]),
        ("start Sh^", ["Shift"]),
        ("relation R = Verb | Wi^", ["Wind"]),
        ("relation Wi^", []),
        ("type Ca^", []),
        ("type T = Ca^", ["Calm"]),
        ("type T = Sky\n  | ra^", ["ra", "rain"]),  # it may be a new constant
        ("type T = Sky ex^", ["ex", "except", "Text"]),
        ("output upp^", ["upper_case"]),
        ("input col^", ["columns"]),
        ("input wind -> Wind(low^", ["low", "gust_low"]),
        ("input columns -> {pos^", ["position"]),
        ("T(Int2) -> a\nS(Int1, Int) -> a\n  | {I^", ["Int1", "Int"]),
        ('S(Dir1) -> "a {D^}"', ["Dir1"]),
        ("S -> Wind(n, 0) V^", ["Verb"]),
        ("S -> Lost(ra^", ["rain"]),
        ("S -> take_rel(ra^", ["rain"]),
        ("S -> " + "a " * LONGEST_LINE + "V^", []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_offered_depends_on_the_place(marked, wanted):
    assert texts(marked) == wanted


@pytest.mark.parametrize("relation", ["Wind", "Shift"])
def test_arguments_that_the_relation_takes_come_first(relation):
    found = texts(f"S(Sky, Dir2) -> {relation}(^")
    assert found[:7] == ["Dir2", "n", "north-east", '"due west"', "still", "Sky", "Dir"]
    assert not {"south", "rain"} & set(found)


@pytest.mark.parametrize(
    ("marked", "hint"),
    [
        ("S -> Wind(^", "Argument 1 of 2: Dir | n"),
        ("S -> Wind(n, ^", "Argument 2 of 2: 0 | Int"),
        ("Wind(n, ^", "Argument 2 of 2: 0 | Int"),
        ("S -> Wind(n, 0, ^", ""),
        ("S -> Wind(n, 0) ^", ""),
    ],
)
def test_the_hint_says_which_argument_is_next(marked, hint):
    assert offered(marked).hint == hint


def test_a_long_list_is_cut_short():
    rules = "".join(f"R{number} -> r\n" for number in range(2 * MOST_OFFERED))
    assert texts(rules + "S -> R^") == [f"R{number}" for number in range(MOST_OFFERED)]


@pytest.mark.parametrize(
    ("text", "kind", "wanted"),
    [
        ("Wind", "relation", "(Dir, 0)"),
        ("Verb", "relation", "relation"),
        ("Int", "type", "any whole number"),
        ("Dir", "type", "type"),
        ("n", "constant", "missing value"),
        ("rain", "constant", "constant"),
    ],
)
def test_the_detail_beside_a_candidate(text, kind, wanted):
    assert detail(NameIndex({FILE: LIBRARY}), Completion(text, kind)) == wanted


@pytest.mark.parametrize(
    ("line", "chosen", "wanted"),
    [
        ("S -> Ve^", "Verb", "S -> Verb"),
        ("sta^", "start", "start "),
        ("relation R = Wi^", "Wind", "relation R = Wind"),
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
