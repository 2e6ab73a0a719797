import pytest

from pcru_studio.authoring.suggestions.alternatives import MOST_WORDS

WIND = """S(Int) -> wind Verb Speed(Int) today
Verb -> rising
Speed(Int) -> to {Int} knots"""
SKY = """type Sky = rain | snow | hail | n
S(Sky) -> expect Fall(Sky) today
Fall(rain) -> showers
Fall(snow) -> flurries"""


@pytest.mark.parametrize(
    ("text", "row", "rule"),
    [
        (WIND, "S(5): wind picking up to 5 knots today", "Verb -> picking up"),
        (WIND, "S(5): wind to 5 knots today", 'Verb -> ""'),
        (WIND, "S(5): WIND SOARING TO 5 KNOTS TODAY", "Verb -> soaring"),
        (WIND, "S(5): wind NW-bound to 5 knots today", 'Verb -> "NW-bound"'),
        (WIND, "S(5): wind rising about 5 mph today", "Speed(Int) -> about {Int} mph"),
        (WIND, "S(5): wind rising force-5 today", "Speed(Int) -> force-{Int}"),
        (WIND, "wind rising about 7 mph today", "Speed(Int) -> about {Int} mph"),
        (WIND, "S(5): wind rising to 5 knots tonight", "S(Int) -> wind Verb Speed(Int) tonight"),
        (SKY, "S(rain): expect drizzle today", "Fall(rain) -> drizzle"),
        (SKY, "S(hail): expect ice today", "Fall(hail) -> ice"),
        (SKY, "S(n): expect nothing today", "Fall(n) -> nothing"),
        ("output sentence_case\nS -> Hi you all\nHi -> hi", "Howdy you all", "Hi -> howdy"),
        (
            "S(Text) -> try Place(Text) now\nPlace(Text) -> {Text}",
            'S("Elm Inn"): try old Elm Inn now',
            "Place(Text) -> old {Text}",
        ),
    ],
)
def test_the_missing_rule_is_found(case, text, row, rule):
    assert case(text, row).gains() == [(rule, (0,))]


def test_one_rule_with_a_variable_mends_rows_with_different_values(case):
    rows = (f"S({n}): wind rising about {n} mph today" for n in (5, 12, 30))
    assert case(WIND, *rows).gains() == [("Speed(Int) -> about {Int} mph", (0, 1, 2))]


@pytest.mark.parametrize("speed", ["to 6 knots", "strongly"])
def test_no_rule_says_a_wrong_value_or_drops_one_that_is_always_said(case, speed):
    assert case(WIND, f"S(5): wind rising {speed} today").gains() == []


@pytest.mark.parametrize(("count", "offered"), [(MOST_WORDS, True), (MOST_WORDS + 1, False)])
def test_a_long_phrase_is_not_stored(case, count, offered):
    assert bool(case(WIND, f"S(5): wind {'very ' * count}to 5 knots today").gains()) == offered


def test_a_whole_sentence_is_not_stored(case):
    assert case("S -> hello", "it is fine today").gains() == []


def test_a_phrase_is_kept_to_the_values_that_it_was_seen_with(case):
    text = SKY + "\nFall(Sky) -> weather"
    rows = [f"S({sky}): expect trouble today" for sky in ("rain", "snow")]
    assert case(text, rows[0]).gains() == [("Fall(rain) -> trouble", (0,))]
    assert case(text, *rows).gains() == [("Fall(Sky) -> trouble", (0, 1))]
