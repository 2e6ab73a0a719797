import pytest

from pcru_studio.engine.corpus.tokens import match_key
from pcru_studio.engine.writing.languages import elided, language_key, readings
from tests.support.words import written


def shown(text):
    return text.replace("\u00a0", "~").replace("\u202f", "`")


@pytest.mark.parametrize(
    ("language", "right", "expected"),
    [
        ("fr", "oui ; non : quoi ? ! bon", "oui`; non~: quoi`?! bon"),
        ("fr_CA", "oui ; non : « quoi ? » bon·!", "oui; non~: «~quoi?~» bon`!"),
        ("fr-CH", 'non : " quoi ? "', "non`: «`quoi`?`»"),
        ("fr", "«·oui·» bon·! x\u00a0? y ^!", "«~oui~» bon`! x~? y!"),
        ("fr", "à 12 : 30 sur https://a.example/?b ( ! )", "à 12:30 sur https://a.example/?b (!)"),
        ("fr", "bon , ! 5 % ou 6·%", "bon`! 5~% ou 6~%"),
        ("fr", "| --: |", "| --: |"),
        ("de", "5 % der 5%igen", "5~% der 5%igen"),
        ("de_CH", '5 % " so "', "5% «so»"),
        ("de", 'er sagt " sie·sagt·"ja" " .', "er sagt „sie sagt ‚ja‘“."),
        ("de", '55 " oder 65 " breit', '55" oder 65" breit'),
        ("de", '20" , "ein·15"·Schirm"', '20", „ein 15" Schirm“'),
        ("de", "sagt » so « , » nie", "sagt »so«, »nie"),
        ("pl", '" tak "', "„tak”"),
        ("sv", '" ja "', "”ja”"),
        ("ru", '""да"·нет"', "«„да“ нет»"),
        ("ja", '彼は " はい " と', "彼は「はい」と"),
        ("es", "y , ¿ qué ? ¡ ya !", "y, ¿qué? ¡ya!"),
        ("fr", "l' eau qu’ il ' a l' air '", "l'eau qu’il 'a l'air'"),
        ("it", "un po' dell' acqua", "un po' dell'acqua"),
        ("ca", "d' aigua", "d'aigua"),
        ("en_GB", 'l\' eau " x " 5 % !', 'l\' eau "x" 5%!'),
        ("xx", '" x " 5 %', '"x" 5%'),
    ],
)
def test_marks(language, right, expected):
    assert shown(written(right, language=language)) == expected


def test_a_value_keeps_its_marks_and_words():
    value = 'le "ami" : 5% y iris!'
    assert {written("{}", value, language=each) for each in ("fr", "es")} == {value}


@pytest.mark.parametrize(
    ("right", "value", "expected"),
    [
        ("la {}", "écharpe", "l'écharpe"),
        ("de·{}", "Yves", "d'Yves"),
        ("parce que le {}", "homme", "parce que l'homme"),
        ("je ne {} vais", "y", "je n'y vais"),
        ("ce {} si il", "est", "c'est s'il"),
        ("Le {}", "hôtel", "L'hôtel"),
        ("aujourd’hui le {}", "été", "aujourd’hui l’été"),
        *(
            ("le {}", value, f"le {value}")
            for value in ("héros", "hibou", "onze", "oui", "8", "yaourt", "A", "ou les", "« ami »")
        ),
        ("ce {}", "ami", "ce ami"),
        ("si {}", "elle", "si elle"),
        ("prends-le {}", "avec", "prends-le avec"),
        ("prends - le {}", "avec", "prends-le avec"),
        ("le· {}", "ami", "le ami"),
        ("table {}", "ovale", "table ovale"),
        ("par Le·Estac {}", "ici", "par Le Estac ici"),
    ],
)
def test_french_elision(right, value, expected):
    assert written(right, value, language="fr") == expected


def test_languages_see_through_markup():
    right = "le· ami , le·<b> {} </b> : de <br> eau <p> ! </p>"
    text = written(right, "été", options="html sentence_case", language="fr")
    assert shown(text) == "Le ami, l'<b>été</b>~: de<br>eau <p>!</p>"
    text = written('le ** {} ** ! ` a·: "b" `', "été", options="markdown", language="fr")
    assert shown(text) == 'l\'**été**`! `a : "b"`'


@pytest.mark.parametrize(
    "phrase",
    ["e Inés", "e hijos", "y hielo", "y yo", "y Ana", "u ocho", "u hoy", "u 80", "u 11.000",
     "o 110", "o Ana"],
)  # fmt: skip
def test_spanish_conjunctions(phrase):
    word, value = phrase.split()
    own = {"e": "y", "u": "o"}.get(word, word)
    for right in f"x {own} {{}}", f"x ·{own}· {{}}":
        assert written(right, value, language="es") == f"x {phrase}"


def test_a_spanish_question_keeps_its_y():
    assert written("¿ y {} ?", "Inés", options="sentence_case", language="es") == "¿Y Inés?"


@pytest.mark.parametrize(
    ("language", "option", "value", "expected"),
    [
        ("tr", "upper_case", "izmir ılık", "İZMİR ILIK"),
        ("az", "sentence_case", "iki il", "İki il"),
        ("nl", "sentence_case", "ijs", "IJs"),
        ("el", "upper_case", "βροχή ή Μάιος ταΐζω", "ΒΡΟΧΗ Ή ΜΑΪΟΣ ΤΑΪΖΩ"),
        ("el", "sentence_case", "ήλιος", "Ήλιος"),
    ],
)
def test_capitals(language, option, value, expected):
    assert written("{}", value, options=option, language=language) == expected
    keys = [[language_key(match_key(w), language) for w in t.split()] for t in (value, expected)]
    assert keys[0] == keys[1]


def test_readings():
    french = readings("fr_CA")
    assert [french[key] for key in ("l'", "s'", "«")] == [("le", "la"), ("se", "si"), ('"',)]
    assert readings("de") == dict.fromkeys("„‚'", ('"',))
    assert readings("es")["e"] == ("y",)
    assert readings("en") == {}


def test_elided():
    assert elided("fr").fullmatch("lorsqu") and elided("it").fullmatch("dell")
    assert not elided("fr").fullmatch("aujourd")
    assert elided("en") is elided("de") is None
