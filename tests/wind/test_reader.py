import random

import pytest

import pcru_studio
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.records.readers import READERS, SEQUENCE_FIELDS
from pcru_studio.wind.faithful import faults

WIND = READERS["wind"]
PLAIN = "1 S-SW 06 10 - - 0600 2 N - - 30 - NOTIME 3 - 12 16 - - 2400"


def read(vector):
    return WIND.records(vector, {})


def last(vector, *fields):
    return tuple(read(vector)[-1][field] for field in fields)


def test_a_record_has_the_stated_values_and_the_changes():
    assert read("1 W 10 14 - - 0900 2 M-S-SW 22 28 35 40 2100")[1] == {
        "index": "2",
        "count": "2",
        "position": "last",
        "direction": "M-S-SW",
        "qualifier": "mainly",
        "point": "S",
        "end_point": "SW",
        "low": "22",
        "high": "28",
        "gust_low": "35",
        "gust_high": "40",
        "time": "2100",
        "speed_change": "up",
        "speed_step": "13",
        "turn": "counterclock",
        "turn_step": "68",
        "pace": "slow",
        "hours": "12",
    }


def test_every_record_has_the_declared_fields():
    for record in read(WIND.example):
        assert set(record) == {*WIND.fields, *SEQUENCE_FIELDS}


@pytest.mark.parametrize(
    "typed",
    [
        "[[1,_S-SW,06,10,-,-,0600],[2,_N,-,-,30,-,-1],[3,-,12,16,-,-,0000]]",
        "[[1,S-SW,06,10,-,-,0600],[2,N,-,-,30,-,NOTIME],[3,_-,12,16,-,-,2400]]",
        " [ [1, s - sw, 06, 10, , , 600], [2, n, -, -, 30, -, notime],\n[3,,12,16,,,00:00] ] ",
        "(1 S–SW 06 10 – – 06:00) (2 N – – 30 – −1) (3 – 12 16 – – 24:00)",
        "1\tS-SW\t06\t10\t-\t-\t0600; 2 N - - 30 - -; 3 - 12 16 - - 0000",
        "1,S-SW,06,10,-,-,0600,2,N,-,-,30,-,NoTime,3,-,12,16,-,-,2400",
        "[[1,'S-SW','06',10,'-','-','0600'],[2,'N',-,-,30,-,-1],[3,-,12,16,-,-,2400]]",
        "1 S-SW 06 10 - - 0600 2 N - - 30 - -1 3 - - - - - -1 4 - 12 16 - - 2400",
    ],
)
def test_spellings_read_alike(typed):
    assert read(typed) == read(PLAIN)


def test_speeds_keep_their_spelling_and_north_is_a_value():
    first, second, third = read(PLAIN)
    assert (first["low"], second["direction"], third["direction"]) == ("06", "N", "")


@pytest.mark.parametrize(
    ("old", "new", "turn", "step"),
    [
        ("SW", "W", "clock", "45"),
        ("NNW", "NNE", "clock", "45"),
        ("NE", "NW", "counterclock", "90"),
        ("NW-N", "N-NE", "clock", "45"),
        ("NNE-NNW", "NW", "counterclock", "45"),
        ("SE", "SE-SSE", "clock", "11"),
        ("S-SW", "SW-S", "same", "0"),
        ("M-SE", "ORVAR-E", "counterclock", "45"),
        ("E", "W", "", "180"),
        ("N-NE", "SSW", "", "180"),
        ("S-W", "SSW", "", "23"),
        ("N-S", "E", "", ""),
        ("VAR", "SW", "", ""),
        ("SW", "CVAR", "", ""),
        ("SW", "-", "", ""),
    ],
)
def test_turn(old, new, turn, step):
    assert last(f"1 {old} 10 14 - - -1 2 {new} 10 14 - - -1", "turn", "turn_step") == (turn, step)


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("8 12", "10 14", "up"),
        ("20 25", "20 24", "down"),
        ("08 12", "8 12", "same"),
        ("10 20", "12 16", ""),
        ("8 12", "10 -", "down"),
        ("- 10", "8 12", "up"),
        ("10 -", "- 8", "down"),
        ("02 06", "8 -", ""),
        ("04 08", "8 -", ""),
        ("- -", "8 12", ""),
        ("8 12", "- -", ""),
    ],
)
def test_speed_change(old, new, change):
    assert last(f"1 S {old} - - -1 2 S {new} - - -1", "speed_change") == (change,)


def test_changes_are_measured_against_the_last_stated_value():
    vector = "1 S 20 24 - - 0600 2 - - - 40 - -1 3 SE 10 14 - - 0900"
    assert last(vector, "turn", "speed_change", "hours") == ("counterclock", "down", "3")
    assert last("1 S 8 12 - - -1 2 VAR - - - - -1 3 W - - - - -1", "turn") == ("",)


@pytest.mark.parametrize(
    ("old", "new", "pace", "hours"),
    [
        ("0600", "1200", "fast", "6"),
        ("0600", "1300", "slow", "7"),
        ("0600", "0000", "slow", "18"),
        ("2100", "0300", "fast", "6"),
        ("0000", "0130", "fast", "2"),
        ("0600", "0600", "", ""),
        ("-1", "0600", "", ""),
    ],
)
def test_pace(old, new, pace, hours):
    assert last(f"1 S 8 12 - - {old} 2 W - - - - {new}", "pace", "hours") == (pace, hours)


@pytest.mark.parametrize(
    ("vector", "message"),
    [
        ("", "states no direction"),
        ("[[1,-,-,-,-,-,0600]]", "states no direction"),
        ("SSW 16 20 - - 0600", 'Segment 1 .* starts with "SSW"'),
        ("1 SSW 16-20 - - 0600", "Segment 1 .* only 6 of its fields"),
        ("[[1,S,8,12,-,-,0600],[2,W,-,-,-,-1],[3,N,-,-,-,-,-1]]", "Segment 2 .* only 6"),
        ("1 S 8 12 - 0600 2 W - - - - -1", 'Segment 1 .* highest gust is "0600"'),
        ("1 SWS 16 20 - - 0600", '"SWS" is not a direction'),
        ("1 S-SW-W 16 20 - - 0600", "is not a direction"),
        ("1 M 16 20 - - 0600", "is not a direction"),
        ("1 S 16.5 20 - - 0600", "lowest speed .* whole number"),
        ("1 S 16 200 - - 0600", "highest speed .* 0 to 199"),
        ("1 S 20 16 - - 0600", "lowest speed, 20, is above"),
        ("1 S 16 20 40 30 0600", "lowest gust, 40, is above"),
        ("1 S 16 20 - - 2500", 'time is "2500"'),
        ("1 S 16 20 - - 0675", 'time is "0675"'),
        ("2 S 16 20 - - 0600 1 W - - - - -1", "Segment 2 .* must rise"),
        ("1 S " + "9" * 5000 + " 20 - - 0600", '"9{20}…"'),
    ],
)
def test_a_bad_vector_names_its_fault(vector, message):
    with pytest.raises(InputError, match=message):
        read(vector)


def test_damaged_vectors_are_read_or_refused():
    rng = random.Random(0)
    refused = 0
    for _ in range(2000):
        characters = list(PLAIN)
        for _ in range(rng.randint(1, 3)):
            characters[rng.randrange(len(characters))] = rng.choice("[],- 09NSM²٣é\0:")
        try:
            assert read("".join(characters))
        except InputError:
            refused += 1
    assert 1000 < refused < 2000


@pytest.mark.parametrize(
    ("direction", "qualifier", "point"),
    [
        *((d, "mainly_or_variable", "NW") for d in ("MVAR-NW", "M-ORVAR-NW", "ORVAR-M-NW-N")),
        ("VAR-NW", "or_variable", "NW"),
        ("MVAR", "mainly", "VAR"),
    ],
)
def test_prefixes_combine(direction, qualifier, point):
    vector = f"[[1,_{direction},8,12,-,-,0600]]"
    assert last(vector, "qualifier", "point") == (qualifier, point)
    texts = list(pcru_studio.expand(pcru_studio.load_grammar("wind"), vector).realisations())
    assert all("variable" in text.lower() and not faults(vector, text) for text in texts)
    assert all(("mainly" in text.lower()) == ("mainly" in qualifier) for text in texts)
