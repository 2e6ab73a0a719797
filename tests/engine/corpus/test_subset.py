import pytest

from pcru_studio.engine.corpus.rows import Corpus, Row
from pcru_studio.engine.corpus.subset import select, values
from pcru_studio.engine.errors import InputError

CORPUS = Corpus(
    tuple(
        Row(text, "", {"House style": style, "hour": hour})
        for text, style, hour in [
            ("a", "Terse", "06"),
            ("b", "terse", "6"),
            ("c", "x=y", "06"),
            ("d", "", "06"),
        ]
    ),
    ("House style", "hour"),
    text_column="text",
)


@pytest.mark.parametrize(
    ("where", "texts"),
    [
        ([], "abcd"),
        (["house_style = TERSE"], "ab"),
        (["House style=terse", "hour=06"], "a"),
        (["house style=terse", "house style=x=y"], "abc"),
        (["house style="], "d"),
        (["text=c"], "c"),
    ],
)
def test_select(where, texts):
    assert "".join(row.text for row in select(CORPUS, where).rows) == texts


@pytest.mark.parametrize(
    ("where", "message"),
    [
        (["hour"], "COLUMN=VALUE"),
        (["day=1"], "no column 'day'.*House style, hour"),
        (["hour=7"], "no row has '7'.*'06', '6'"),
        (["hour=6", "house style=x=y"], "together"),
    ],
)
def test_faults_say_what_there_is(where, message):
    with pytest.raises(InputError, match=message):
        select(CORPUS, where)


def test_values_come_commonest_first():
    assert list(values(CORPUS, "HOUR").items()) == [("06", 3), ("6", 1)]
