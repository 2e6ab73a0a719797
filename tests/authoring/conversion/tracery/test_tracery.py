import json
from itertools import islice

import pytest

import pcru_studio
from pcru_studio import PcruError
from pcru_studio.authoring.conversion.convert import convert_file
from tests.support.grammars import expansion, grammar, texts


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
        ({"origin": "#n#.#n#", "n": ["3", "0"]}, ["3.3", "3.0", "0.3", "0.0"]),
        ({"origin": " #x#  #x# ", "x": ["", "a"]}, ["    ", " a   ", "   a ", " a  a "]),
        ({"origin": "#x# , #x#.", "x": "Go!"}, ["Go! , Go!."]),
        ({"origin": "' #x# '#x#\"\n#x#", "x": "a"}, ["' a 'a\"\na"]),
        ({"origin": "a #x# b", "x": []}, ["a  b"]),
        ({"origin": "#x.a#", "x": "#u##v#", "u": "u", "v": ["nit", "rn"]}, ["a unit", "an urn"]),
        ({"origin": "#x.s#", "x": "#v##y#", "v": ["da", "sk"], "y": "y"}, ["days", "skies"]),
        ({"origin": "#x.firstS#!", "x": ["cup of tea", "box"]}, ["cups of tea!", "boxes !"]),
        ({"origin": "#x.capitalizeAll#", "x": "#y##y# naïve", "y": "ab"}, ["Abab NaïVe"]),
        ({"origin": "#x.replace(ba, )#", "x": "#y##y#", "y": "ab"}, ["a b"]),
        ({"origin": "#who.a##pet#", "who": "[k:v]", "x": "#k#"}, ["a owl", "a fox", "a puppy"]),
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
    for text in filter(str.strip, language):
        assert pcru_studio.parse(grammar(done.text), text).status == "full", text


@pytest.mark.parametrize(
    ("rule", "written"),
    [
        ("the #pet# saw #pet#, #pet# #pet#.", 'the Pet saw Pet "," Pet Pet "."'),
        ("#pet#'s (#pet#-#pet#)", """Pet "'s (" Pet "-" Pet ")\""""),
        ("un#pet##pet#ish", r'"un\b" Pet "\b" Pet "\bish"'),
        ("#pet# - #pet#", 'Pet " - " Pet'),
    ],
)
def test_a_boundary_is_stated_only_where_the_studio_would_differ(convert, rule, written):
    assert f"Origin -> {written}\n" in convert({"origin": rule} | PETS).text


LETTERS = {"word": "#c##c##c##c##c#", "c": list("abcdeiosuy")}


def test_joined_symbols_are_not_multiplied_out(convert):
    done = convert({"origin": "#word#"} | LETTERS)
    assert (done.rules, done.notes) == (12, ())
    assert pcru_studio.Model(grammar(done.text)).generate("") == "aaaaa"


@pytest.mark.parametrize("modifier", ["a", "s", "ed", "capitalize", "capitalizeAll", "firstS"])
def test_a_modifier_on_joined_symbols_needs_few_rules(convert, modifier):
    done = convert({"origin": f"#word.{modifier}#"} | LETTERS)
    assert done.notes == ()
    assert done.rules < 300


def test_a_modifier_reaches_into_a_recursive_symbol(convert):
    done = convert({"origin": "#x.s.capitalize#", "x": ["fly", "#x##x#", "#x.capitalize# y"]})
    assert done.notes == ()
    first = set(islice(expansion(done.text).realisations(), 12))
    assert first >= {"Flies", "Flyflies", "Fly ies", "Flyflyflies", "Fly yflies", "FlyFly ies"}


@pytest.mark.parametrize(
    ("rules", "note"),
    [
        ({"origin": "#pet.shout#"}, "The modifier .shout cannot carry over"),
        ({"origin": "#gone#"}, "gone has no rules"),
        ({"story": "a"}, "There is no origin"),
        ({"origin": "[k:a][k:b]#k#[k:POP]#k#"}, "The actions on k cannot carry over"),
        ({"origin": ["a", None]}, "not a string"),
        ({"origin": "a # b"}, "unmatched #"),
        ({"origin": "#pet.uppercase#"}, "Tracery alone writes ((.uppercase))"),
        ({"origin": "#[k:v]#"}, "Tracery writes ((undefined))"),
        ({"origin": "[k:10:30]#k#"}, "every colon and comma"),
        ({"origin": "[k:#pet.replace(o,a)#]#k#"}, "every colon and comma"),
        ({"origin": "a\r\nb"}, "carriage return"),
        ({"origin": "a\u2060b"}, "word joiner"),
        ({"origin": r"a\\b\#"}, "which Tracery loses"),
        ({"origin": r"\a"}, "escapes none of"),
        ({"origin": ["a", " #origin#"]}, "adding only spaces"),
    ],
)
def test_what_cannot_carry_over_is_named(convert, rules, note):
    assert any(note in each for each in convert(rules | PETS).notes)


def test_modifiers_that_pile_up_for_ever_are_cut_short_with_a_note(convert):
    done = convert({"origin": ["#origin.s# #origin.a#", "#origin.firstS##origin.ed#", "a"]})
    assert "too many forms" in done.notes[0]
    assert done.rules < 600


@pytest.mark.parametrize(
    ("source", "message"),
    [('{"origin": ', "line 1 is not JSON"), ("[]", "looks like"), ("[" * 99_999, "too deeply")],
)
def test_a_bad_file_is_refused_with_its_cause(convert, source, message):
    with pytest.raises(PcruError, match=message):
        convert(source)
