import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcru_studio.engine.corpus.files import load_corpus
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.records.json_values import items
from pcru_studio.engine.records.readers import READERS


def read(reader, data, columns=None):
    return READERS[reader].read(data, columns or {})


@pytest.mark.parametrize(
    ("data", "fields"),
    [
        ("name[The Mill], star rating[5]", {"act": "", "name": "The Mill", "star_rating": "5"}),
        (" a [x, (y)] b[] ,", {"act": "", "a": "x, (y)", "b": ""}),
        ("inform(name='X, Y', food=French)", {"act": "inform", "name": "X, Y", "food": "French"}),
        ("tell(a='Mary's Place';b=04)", {"act": "tell", "a": "Mary's Place", "b": "04"}),
        ("tell(a = “x”, b=‘y’, c=z (new))", {"act": "tell", "a": "x", "b": "y", "c": "z (new)"}),
        ("tell(name[X (2)], year[1999])", {"act": "tell", "name": "X (2)", "year": "1999"}),
        ("?request(area)", {"act": "?request", "area": "present"}),
        ("goodbye()", {"act": "goodbye"}),
    ],
)
def test_slots(data, fields):
    assert read("slots", data) == [fields]


def test_each_act_is_a_record_with_its_place():
    records = READERS["slots"].records("hello() & found(count=12)", {})
    assert records == (
        {"index": "1", "count": "2", "position": "first", "act": "hello"},
        {"index": "2", "count": "12", "position": "last", "act": "found", "own_count": "12"},
    )


def test_repeated_values_can_be_recovered():
    (record,) = read("slots", 'food[Thai], Food[say "hi"]')
    assert items(record["food"]) == ["Thai", 'say "hi"']
    (record,) = read("json", '{"a": [1.50, "x"], "b": 1, "b": 2}')
    assert (items(record["a"]), items(record["b"])) == (["1.50", "x"], ["1", "2"])
    assert (items("[not json"), items("")) == (["[not json"], [])


def test_json():
    data = '[{"home team": {"goals": 1.50}, "won": true, "note": null}, {}]'
    assert read("json", data) == [{"home_team_goals": "1.50", "won": "true", "note": ""}, {}]


def test_columns_come_from_the_row_or_are_typed():
    assert read("columns", "", {"Home goals": "04"}) == [{"Home_goals": "04"}]
    for typed in ["home goals=04, away=York", '{"home goals": "04"}']:
        assert read("columns", typed)[0]["home_goals"] == "04"


@pytest.mark.parametrize(
    ("reader", "data", "message"),
    [
        ("slots", "", "empty"),
        ("slots", "just some words", "character 1"),
        ("slots", "a[1], b[2", "character 7"),
        ("slots", "tell(a=1", "closing bracket"),
        ("slots", "tell(a='1)", "character 6"),
        ("json", "{a: 1}", "character 2"),
        ("json", "[1]", "list of objects"),
        pytest.param("json", "[" * 100_000, "nested", id="deep"),
        ("columns", "", "no columns"),
    ],
)
def test_faults_name_their_place(reader, data, message):
    with pytest.raises(InputError, match=message):
        read(reader, data)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["slots", "json", "columns"]), st.text("a1 =,()[]{}:'\"", max_size=12))
def test_any_input_gives_records_or_a_message(reader, data):
    try:
        records = read(reader, data)
    except InputError as error:
        assert str(error).startswith("The input")
    else:
        assert records
        assert all(isinstance(value, str) for record in records for value in record.values())


def test_every_real_restaurant_input_keeps_all_its_slots(data):
    for name, mark in [("restaurants/devset.csv", "["), ("restaurants-cs/train.csv", "=")]:
        for spelled in {row.input for row in load_corpus(data / name).rows}:
            (record,) = read("slots", spelled)
            values = [item for value in record.values() for item in items(value)]
            valued = [value for value in values if value not in ("present", record["act"])]
            assert len(valued) == spelled.count(mark), spelled
