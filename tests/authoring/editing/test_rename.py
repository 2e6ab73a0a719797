"""The right result of a rename is the same template, filled in with the new name."""

import re

import pytest

from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.authoring.editing.index import NameIndex
from pcru_studio.authoring.editing.rename import rename, why_not_renamable
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.model.generator import Model

# Each of the four names also stands where it is something else: in a comment, in a string, as a
# word, as part of a longer name, or as a name of another kind.
TEMPLATES = {
    "main.pcru": """include "parts/sky.pcru"
# Sky, Speed, Speed_top and rain, in a comment
type $type = 1..2
type Speedy = $type | 3
start Report($type, Sky)
Report($type, Sky) -> $relation(Sky) Range($type, 2) | Skyline Speed
Range(${type}1, $variable) -> {${type}1} - {$variable}
  # between two alternatives
  | "Speed {$variable} Sky" $relation($constant)
Range(${type}_top, 1) -> {${type}_top}
Skyline -> rain
Speed -> Fast(3)
Fast(Speedy) -> {Speedy}
""",
    "parts/sky.pcru": """type Sky = $constant | rain-or-snow
relation $relation = Wet
Wet($constant) -> "rain" Gust(1)
Wet(rain-or-snow) -> sleet
Gust(${type}2) -> at {${type}2}
""",
}
MAIN, PART = TEMPLATES
OLD = {"type": "Speed", "relation": "Sky", "constant": "rain"}


def sources(suffix="_top", **new):
    names = OLD | new
    names["variable"] = names["type"] + suffix
    return {
        file: re.sub(r"\$(?:\{(\w+)\}|(\w+))", lambda found: names[found[1] or found[2]], text)
        for file, text in TEMPLATES.items()
    }


def name_at(index, file, marked):
    """The name at the ^ in a stretch of a file."""
    before = index.texts[file][: index.texts[file].index(marked.replace("^", ""))]
    lines = (before + marked[: marked.index("^")]).split("\n")
    return index.name_at(file, len(lines), len(lines[-1]) + 1)


def renamed(texts, file, marked, new):
    index = NameIndex(texts)
    return texts | apply_fix(texts, rename(index, name_at(index, file, marked), new))


def language(texts):
    model = Model(load_sources(texts).require())
    return sorted(model.expander.expand(model.form("")).realisations())


@pytest.mark.parametrize(
    ("file", "marked", "new", "change"),
    [
        (MAIN, "-> ^Sky(Sky)", "Weather", {"relation": "Weather"}),
        (PART, "relation Sky^", " Weather ", {"relation": "Weather"}),
        (PART, "relation S^ky", "<天>", {"relation": "<天>"}),
        (PART, "relation S^ky", "<Weather>", {"relation": "Weather"}),
        (PART, "relation S^ky", "Speedy", {"relation": "Speedy"}),  # only a type is called that
        (MAIN, "type ^Speed =", "Knots", {"type": "Knots"}),
        (MAIN, "= ^Speed | 3", "É", {"type": "É"}),
        (MAIN, "(Speed1, ^Speed_top)", "Speed2", {"suffix": "2"}),
        (MAIN, '"Speed {^Speed_top}', "Speed", {"suffix": ""}),
        (PART, "= ^rain |", "light-rain", {"constant": "light-rain"}),
        (MAIN, "Sky(^rain)", "sleet", {"constant": "sleet"}),  # only a word is called that
    ],
)
def test_all_and_only_the_uses_change_and_the_texts_stay(file, marked, new, change):
    after = renamed(sources(), file, marked, new)
    assert after == sources(**change)
    assert language(after) == language(sources())


def test_the_grammar_of_these_tests_has_the_texts_that_it_should():
    skies, ranges = ("rain at 1", "sleet"), ("1-2", "2-2", "Speed 2 Sky rain at 1")
    assert set(language(sources())) == {"rain 3", *(f"{s} {r}" for s in skies for r in ranges)}


@pytest.mark.parametrize(
    ("marked", "same"),
    [
        ("-> ^Sky(Sky)", "Sky"),
        ("type ^Speed =", "Speed"),
        ("(^Speed1,", "Speed1"),
        ("Sky(^rain)", "rain"),
    ],
)
def test_a_name_does_not_clash_with_itself(marked, same):
    assert renamed(sources(), MAIN, marked, same) == sources()


@pytest.mark.parametrize(
    ("marked", "new", "message"),
    [
        ("^Skyline ->", "Wet", "There is a relation Wet already."),
        ("^Skyline ->", "<Wet>", "There is a relation Wet already."),
        *(("^Skyline ->", bad, "a relation is one word") for bad in ("", "sky", "A B", "<a b>")),
        ("type ^Speed =", "Sky", "There is a type Sky already."),
        ("type ^Speed =", "Int", "There is a type Int already."),
        *(("type ^Speed =", bad, "a type is one word") for bad in ("", "knots", "<Knots>")),
        ("(^Speed1,", "Speed_top", "This rule has a variable Speed_top already."),
        ("(^Speed1,", "low", "a variable is one word that starts with a capital"),
        ("(^Speed1,", "Low", "as in Speed2 or Speed_other. To rename the type, start from"),
        ("(^Speed1,", "Speedy", "named after its type"),
        ("Sky(^rain)", "rain-or-snow", "There is a constant rain-or-snow already."),
        ("Sky(^rain)", "n", "n has a meaning of its own."),
        ("Sky(^rain)", "except", "except has a meaning of its own."),
        *(("Sky(^rain)", bad, "a constant is one word") for bad in ("", "Rain", "12", "a b")),
    ],
)
def test_a_clash_or_a_bad_name_is_refused(marked, new, message):
    with pytest.raises(InputError, match=re.escape(message)):
        renamed(sources(), MAIN, marked, new)


@pytest.mark.parametrize(
    ("marked", "new", "message"),
    [
        ("type ^Dust", "PM", "PM10 in line 3 of g would then be of the type PM10, not PM."),
        (
            "type ^PM10",
            "Dust10",
            "Dust10 in line 3 of g would then be of the type Dust10, not Dust.",
        ),
    ],
)
def test_no_variable_may_change_its_type(marked, new, message):
    text = "type Dust = 1..9\ntype PM10 = a\nS(Dust10, PM10) -> x"
    with pytest.raises(InputError, match=re.escape(message)):
        renamed({"g": text}, "g", marked, new)


def test_a_variable_of_a_built_in_type_is_not_told_to_rename_the_type():
    with pytest.raises(InputError, match=r"as in Int2 or Int_other\.$"):
        renamed({"g": "S(Int) -> {Int}"}, "g", "(^Int", "Count")


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ('"^part', "A file is renamed outside the studio."),
        ("= ^Int", "The type Int is built in."),
        ("| ^n", "n is the missing value, and is built in."),
    ],
)
def test_files_and_built_in_names_cannot_be_renamed(marked, message):
    index = NameIndex({"g": 'include "part"\ntype Maybe = Int | n'})
    assert why_not_renamable(name_at(index, "g", marked)) == message
    with pytest.raises(InputError, match=re.escape(message)):
        rename(index, name_at(index, "g", marked), "Other")


def test_the_input_line_keeps_its_fields():
    text = "input columns -> {0}(Say, rain) {{Say}}\ntype Sky = {1}\n{0}(Text, {1}) -> x"
    texts = {"g": text.format("Say", "rain")}
    assert renamed(texts, "g", "\n^Say", "Tell") == {"g": text.format("Tell", "rain")}
    assert renamed(texts, "g", "= ^rain", "wet") == {"g": text.format("Say", "wet")}


def test_a_constant_that_is_printed_is_printed_by_its_new_name():
    texts = {"g": "type Sky = rain | snow\nS -> {Sky} today"}
    assert language(renamed(texts, "g", "^rain", "hail")) == ["hail today", "snow today"]


def test_a_text_with_errors_can_be_renamed_in():
    text = "S -> {0}( |\n{0}(Spede) -> {{Spede}} ["
    texts = {"g": text.format("Verb")}
    assert renamed(texts, "g", "^Verb(", "Act") == {"g": text.format("Act")}
    assert renamed(texts, "g", "(^Spede", "Int") == {"g": texts["g"].replace("Spede", "Int")}


def test_the_title_names_both_and_only_files_with_a_use_are_touched():
    index = NameIndex(sources())
    fix = rename(index, name_at(index, PART, "^Gust(1)"), "Blast")
    assert fix.title == "Rename Gust to Blast"
    assert list(apply_fix(index.texts, fix)) == [PART]
