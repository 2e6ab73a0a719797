import json
import re
from xml.etree import ElementTree

import pytest

from pcru_studio import Row
from pcru_studio.evaluation.presentation.domains import INKS
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.wind.form import FORM
from pcru_studio.wind.picture import picture
from tests.support.grammars import grammar
from tests.support.weather import VECTOR

ANY_WIND = "input json -> S(direction, high, gust)\nS(Text1, Text2, Text3) -> x"


def of_vector(vector):
    return picture(FORM.build(vector))


def of_records(*records, rules=ANY_WIND):
    form_builder = FormBuilder(grammar(rules), [Row(input='{"direction": "N"}')])
    return picture(form_builder.of(Row(input=json.dumps(records))))


def drawn(wind, lit=()):
    """Each ink is its own name. The plot is 600 wide from x = 24, and 200 high down to y = 256."""
    return ElementTree.fromstring(wind.svg(624, 275, 10, {ink: ink for ink in INKS}, lit))


def shapes(svg, tag, **attributes):
    found = svg.iterfind(f"{{*}}{tag}")
    return [shape for shape in found if attributes.items() <= shape.attrib.items()]


def words(svg, **attributes):
    return [shape.text for shape in shapes(svg, "text", **attributes) if shape.text]


def test_a_direction_and_a_speed_hold_until_another_is_stated():
    wind = of_vector(f"{VECTOR} 4 - 10 10 - - NOTIME")
    assert wind.describe() == "SSW 16–20; then SSE 16–20; then variable 4–8; then variable 10"
    assert drawn(wind).get("aria-label") == wind.describe()


def test_what_is_stated_is_dark_and_what_is_carried_over_is_muted():
    svg = drawn(of_vector("1 S 10 20 - - 0600 2 W - - - - NOTIME 3 - 20 20 - - 1800"))
    assert words(svg, fill="text") == ["S", "10–20", "W", "20"]
    scale = ["0", "5", "10", "15", "20"]
    assert words(svg, fill="muted") == [*scale, "06:00", "10–20", "Period 2", "W", "18:00"]
    assert [arrow.get("fill") for arrow in shapes(svg, "path")] == ["accent", "accent", "muted"]


@pytest.mark.parametrize(
    ("direction", "degrees"),
    [("N", 0), ("E", 90), ("SSW", 202.5), ("S-W", 225), ("NW-NNE", 348.75), ("M-NW", 315)],
)
def test_an_arrow_is_turned_to_the_middle_of_its_direction(direction, degrees):
    [arrow] = shapes(drawn(of_vector(f"1 {direction} 10 14 - - 0600")), "path")
    assert float(re.search(r"rotate\((.*)\)", arrow.get("transform"))[1]) == degrees


@pytest.mark.parametrize(("direction", "rings"), [("VAR", 1), ("CVAR", 1), ("N-S", 1), ("-", 0)])
def test_a_wind_with_no_one_direction_has_a_ring_and_no_arrow(direction, rings):
    svg = drawn(of_vector(f"1 {direction} 10 14 - - 0600"))
    assert len(shapes(svg, "circle")) == rings and not shapes(svg, "path")


def test_bands_and_gusts_stand_at_their_speeds():
    # The scale ends at 40 knots, so a knot is 5 high. A band reaches 2 beyond each end.
    svg = drawn(of_vector("1 S 10 20 30 40 0600"))
    [band] = shapes(svg, "rect", fill="bar")
    assert (float(band.get("y")), float(band.get("height"))) == (256 - 100 - 2, 50 + 4)
    gusts = [line.get("d") for line in shapes(svg, "path", stroke="warning")]
    assert [float(re.search(" (.*)h", line)[1]) for line in gusts] == [256 - 150, 256 - 200]
    assert words(svg, fill="warning") == ["gusts 30–40"]


@pytest.mark.parametrize("speeds", ["0 0 - -", "0 4 - -", "- - - -", "190 199 199 199"])
def test_the_calmest_and_the_strongest_wind_stay_inside_the_picture(speeds):
    svg = drawn(of_vector(f"1 S {speeds} 0600"))
    assert all(0 < float(shape.get("y")) < 275 for shape in svg if shape.get("y"))
    assert 2 <= len(shapes(svg, "rect", fill="border")) <= 6


def test_a_lit_period_is_marked_over_its_own_width():
    assert not shapes(drawn(of_vector(VECTOR)), "rect", fill="selection")
    [lit] = shapes(drawn(of_vector(VECTOR), [1]), "rect", fill="selection")
    assert (float(lit.get("x")), float(lit.get("width"))) == (24 + 200, 200)


def test_any_reader_gets_a_picture_and_what_is_no_speed_is_left_out():
    records = [{"direction": "se", "high": 15, "gust": 25}]
    records += [{"direction": "N", "high": high} for high in ("brisk", -5, 10**400)]
    wind = of_records(*records)
    assert wind.describe() == "se 15; then N 15; then N 15; then N 15"
    assert words(drawn(wind), fill="warning") == ["gusts 25"]


@pytest.mark.parametrize(
    "rules",
    [
        "type Way = up | down\ninput json -> S(direction, high)\nS(Way, Int) -> x",
        'type Way = "N" | "S"\ninput json -> S(direction, low)\nS(Way, Int) -> x',
        "input json -> S(high)\nS(Int) -> x",
    ],
)
def test_share_prices_and_roads_get_no_picture(rules):
    assert of_records({"direction": "N", "low": 1, "high": 2}, rules=rules) is None


def test_markup_in_a_direction_stays_text():
    svg = drawn(of_records({"direction": '"><b>&amp;', "high": 5}))
    assert words(svg, fill="text")[0] == '"><b>&amp;'
    assert svg.get("aria-label") == '"><b>&amp; 5'


def test_a_label_that_is_too_wide_is_cut_short():
    [label, _] = words(drawn(of_records({"direction": "x" * 500, "high": 5})), fill="text")
    assert re.fullmatch("x{50,120}…", label)


def test_a_control_character_in_a_direction_does_not_spoil_the_picture():
    svg = drawn(of_records({"direction": "S\x0bW\x01", "high": 5}))
    assert words(svg, fill="text")[0] == "SW" and svg.get("aria-label") == "SW 5"
