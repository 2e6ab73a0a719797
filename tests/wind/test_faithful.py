import csv

import pytest

from pcru_studio.wind.faithful import faults

RISE = "1 NW 08 12 - - 0600 2 N-NE 20 24 35 - 2100"
THREE = "1 S 20 24 - - 0600 2 SE - - - - 1200 3 - 10 14 - - 2400"


def kinds(vector, text):
    return [fault.kind for fault in faults(vector, text)]


@pytest.mark.parametrize(
    ("vector", "text"),
    [
        (RISE, "NW'LY 8-12 VEERING/FRESHENING N-NE 20-24 GUSTS 35 IN SHOWERS BY MIDNIGHT"),
        (RISE, "nw 08 - 12, n-ne'ly 20-24 by late afternoon with gusts to 35."),
        (RISE, "nw 8-12 becoming n-ne 20-24 gusts 35 by 1800"),
        (THREE, "s 20-24 backing se by mid-afternoon then easing 10-14 late in the evening"),
        (THREE, "s 20-24 backing se then by midnight easing 10-14"),
        ("1 E 8 12 - - -1 2 W - - - - -1", "e 8-12 backing w by midday"),
        ("1 E 8 12 - - -1 2 W - - - - -1", "e 8-12 veering w overnight"),
        ("1 E 8 12 - - -1 2 - 10 - - - 0200", "e 8-12 easing 10 or less by midnight"),
        ("1 E 8 12 - - -1 2 CVAR - - - - -1", "e 8-12 falling cyclonic variable"),
        ("1 ORVAR-SE - 10 - - 0600", "variable or se'ly less than 10"),
        ("1 M-W-NW 7 - - - 0300", "mainly w-nw 7 or less"),
    ],
)
def test_faithful_texts(vector, text):
    assert faults(vector, text) == []


@pytest.mark.parametrize(
    ("vector", "text", "expected"),
    [
        (RISE, "", ["value"]),
        (RISE, "nw 8-12 veering n-ne 20-24", ["value"]),
        (RISE, "nw 8-12 veering ne-n 20-24 gusts 35", ["value"]),
        (RISE, "nw 8-12 veering n-ne 20-24 gusts 35-40", ["value"]),
        (RISE, "nw or variable 8-12 veering n-ne 20-24 gusts 35", ["value"]),
        (RISE, "nw 8-12 backing n-ne 20-24 gusts 35", ["verb"]),
        (RISE, "nw 8-12 veering n-ne easing 20-24 gusts 35", ["verb"]),
        (RISE, "nw 8-12 veering n-ne 20-24 gusts 35 by midday", ["time"]),
        (RISE, "nw 8-12 veering n-ne 20-24 by 1700 gusts 35", ["time"]),
        (RISE, "nw 8-12 backing/easing n-ne 20-24 gusts 35 this morning", ["verb", "verb", "time"]),
        (THREE, "s 20-24 backing se by late evening easing 10-14", ["time"]),
        (THREE, "s 20-24 backing se rising 10-14 early in the evening", ["verb", "time"]),
        ("1 S 8 12 - - -1 2 S 8 12 - - -1", "s 8-12 veering and rising s 8-12", ["verb", "verb"]),
        ("1 S 20 24 - - -1 2 - 8 - - - -1", "s 20-24 rising 8 or less", ["verb"]),
    ],
)
def test_unfaithful_texts(vector, text, expected):
    assert kinds(vector, text) == expected


def test_a_fault_names_the_words_and_the_data():
    (fault,) = faults(RISE, "nw 8-12 veering n-ne 20-24 gusts 35 by midday")
    assert fault.message == '"midday" is more than three hours from 2100'


def test_about_95_percent_of_real_forecasts_are_faithful(data):
    with (data / "wind" / "prodigy-meteo.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    faithful = sum(not faults(row["input"], row["text"]) for row in rows)
    assert 0.93 <= faithful / len(rows) <= 0.97
