import pytest

from pcru_studio.engine.records import slots_reader


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        (
            "colour=black rim , grey stand;ports=4",
            {"colour": "black rim , grey stand", "ports": "4"},
        ),
        ('ports=4; colour=black, 4" stand', {"ports": "4", "colour": 'black, 4" stand'}),
        ("colour=black rim , grey stand", {"colour": "black rim , grey stand"}),
        ("price=1,200", {"price": "1,200"}),
        ("a=1,;b=2,", {"a": "1", "b": "2"}),
        ("a=1; b=2, c=3, d[4]", {"a": "1", "b": "2", "c": "3", "d": "4"}),
        ("food=Thai, price range", {"food": "Thai", "price_range": "present"}),
        ("a=1 , b=2 , area", {"a": "1", "b": "2", "area": "present"}),
        ("a=1, area, b='x;y'", {"a": "1", "area": "present", "b": "x;y"}),
        (r'a:"x\", \\ ]", b=2', {"a": 'x", \\ ]', "b": "2"}),
    ],
)
def test_what_separates_the_slots(written, wanted):
    assert slots_reader.read(f"inform({written})", {}) == [{"act": "inform", **wanted}]
    assert slots_reader.read(written, {}) == [{"act": "", **wanted}]


def test_values_are_written_in_the_plainest_form_that_holds_them():
    record = {"name": "Fish 'n', Chips", "food": '["Thai", "Greek"]', "area": "present"}
    assert (
        slots_reader.write([record])
        == "name[Fish 'n', Chips], food[Thai], food[Greek], area[present]"
    )
    assert slots_reader.write([{"act": "inform", **record}]) == (
        """inform(name="Fish 'n', Chips", food='Thai', food='Greek', area)"""
    )


def test_an_act_whose_slots_are_all_empty_names_them():
    [record] = slots_reader.read("ask(area[])", {})
    assert record["unfilled"] == "area"
    assert "unfilled" not in slots_reader.read("ask(area[], food[Thai])", {})[0]
