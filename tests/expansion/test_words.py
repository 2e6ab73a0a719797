import pytest

from tests.support.grammars import texts


@pytest.mark.parametrize(
    ("right", "expected"),
    [
        ("16 - 20", "16-20"),
        ("backing / easing", "backing/easing"),
        ('rain , then sun "(" 2.5 mm ")" .', "rain, then sun (2.5 mm)."),
        ("at -3", "at -3"),
        ("from -5 to -3", "from -5 to -3"),
        ('home " - " away', "home - away"),
        ('a "" b', "a b"),
        ("it 's 5 %", "it's 5%"),
        ('"S" \' "LY"', "S'LY"),
        ('she said "\\"" hi "\\"" twice', 'she said "hi" twice'),
        ("£ 20 at 12 : 30 : now", "£20 at 12:30: now"),
        ("北 风 5 级 。", "北风5级。"),
        ('one "\\n" two', "one\ntwo"),
        ('"{{x}" "a  b"', "{x} a  b"),
    ],
)
def test_joining(right, expected):
    assert texts(f"S -> {right}") == [expected]


def test_a_value_never_leans_on_its_neighbours():
    assert texts("S(Text) -> a {Text} b", 'S("-") S(".NET")') == ["a - b a .NET b"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("St. mary's", "St. mary's is near St. mary's. It costs 2.5 more! Go"),
        ("the iPod", "The iPod is near the iPod. It costs 2.5 more! Go"),
        ("3 bells", "3 bells is near 3 bells. It costs 2.5 more! Go"),
    ],
)
def test_sentence_case_follows_the_rules_own_full_stops(value, expected):
    text = 'output sentence_case\nS(Text) -> {Text} is near {Text} . "it costs 2.5 more! go"'
    assert texts(text, f'S("{value}")') == [expected]


def test_upper_case():
    assert texts("output upper_case\nS(Text) -> by {Text}", 'S("größe")') == ["BY GRÖSSE"]


@pytest.mark.parametrize(
    "phrase",
    ["an owl", "a pub", "an hour", "a European", "an Italian", "a university", "an unusual",
     "an 8", "an 11", "a 110", "an 18,000", "a one-off", "an MRI", "a UK", "an umbrella"],
)  # fmt: skip
def test_a_and_an(phrase):
    value = phrase.split(" ", 1)[1]
    for article in ("a", "an"):
        assert texts(f"output a_an\nS(Text) -> {article} {{Text}}", f'S("{value}")') == [phrase]


def test_an_article_inside_a_value_is_left():
    assert texts("output a_an\nS(Text) -> {Text} only", 'S("vitamin A")') == ["vitamin A only"]
