import json

import pytest

from pcru_studio import PcruError
from pcru_studio.authoring.conversion.convert import convert_file
from tests.support.grammars import texts


@pytest.fixture
def convert(tmp_path):
    def convert(rules):
        source = rules if isinstance(rules, str) else json.dumps(rules)
        (tmp_path / "g.json").write_text(source, encoding="utf-8")
        return convert_file(tmp_path / "g.json")

    return convert


PETS = {"pet": ["owl", "fox", "puppy"]}


@pytest.mark.parametrize(
    ("rules", "language"),
    [
        ({"origin": "Hi, #pet#!"}, ["Hi, owl!", "Hi, fox!", "Hi, puppy!"]),
        ({"origin": "#pet.a.capitalize#."}, ["An owl.", "A fox.", "A puppy."]),
        ({"origin": "two #pet.s#"}, ["two owls", "two foxes", "two puppies"]),
        ({"origin": "un#pet#like"}, ["unowllike", "unfoxlike", "unpuppylike"]),
        ({"origin": "#x.s#", "x": ["big #y#"], "y": ["cat", "bus"]}, ["big cats", "big buses"]),
        ({"origin": "#x.capitalizeAll#", "x": "old #y#", "y": "sea dog"}, ["Old Sea Dog"]),
        ({"origin": ['a \\#1 {b} | c -> "d"']}, ['a #1 {b} | c -> "d"']),
        ({"origin": "#x#b", "x": ["", "a "]}, ["b", "a b"]),
        (
            {"origin": "#[hero:#pet#]story#", "story": "#hero# met #hero.a#"},
            ["owl met an owl", "fox met a fox", "puppy met a puppy"],
        ),
        (
            {
                "origin": "#[#who#]story#",
                "who": ["[they:she][their:her]", "[they:he][their:his]"],
                "story": "#they.capitalize# lost #their# hat",
            },
            ["She lost her hat", "He lost his hat"],
        ),
    ],
)
def test_the_texts_are_tracerys(convert, rules, language):
    done = convert(rules | PETS)
    assert (done.format, done.notes) == ("Tracery", ())
    assert sorted(texts(done.text)) == sorted(language)


@pytest.mark.parametrize(
    ("rules", "note"),
    [
        ({"origin": "#pet.shout#"}, "The modifier .shout cannot carry over"),
        ({"origin": "#gone#"}, "gone has no rules"),
        ({"story": "a"}, "There is no origin"),
        ({"origin": "[k:a][k:b]#k#[k:POP]#k#"}, "The actions on k cannot carry over"),
        ({"origin": ["a", None]}, "not a string"),
        ({"origin": "a # b"}, "unmatched #"),
    ],
)
def test_what_cannot_carry_over_is_named(convert, rules, note):
    assert any(note in each for each in convert(rules | PETS).notes)


def test_a_recursive_symbol_with_a_modifier_ends(convert):
    assert convert({"origin": ["#origin.s#", "a"]}).rules > 2


@pytest.mark.parametrize(
    ("source", "message"),
    [('{"origin": ', "line 1 is not JSON"), ("[]", "looks like"), ("[" * 99_999, "too deeply")],
)
def test_a_bad_file_is_refused_with_its_cause(convert, source, message):
    with pytest.raises(PcruError, match=message):
        convert(source)
