from pathlib import Path

import pytest

from pcru_studio import load_corpus
from pcru_studio.wind.faithful import faults
from tests.support.weather import BULLETIN, TABLE, TEXT, VECTOR


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.lower().replace(" ", "\t"),
        "\ufeff" + TABLE.replace(" ", ";").replace("\n", "\r\n\r\n"),
        TABLE.replace("05-10-00", "2000-10-05"),
        TABLE.replace("05-10-00", "5 Oct 2000"),
    ],
)
def test_the_papers_files_give_the_papers_vector(pcru, write, table):
    wrapped = BULLETIN.replace("SSE THEN", "SSE\n     THEN")
    result = pcru("weather", "vector", write("a.tab", table), write("a.txt", wrapped))
    assert result.lines == [f"{VECTOR}\t{TEXT}"]


def test_an_accent_stored_apart_does_not_cut_a_direction_out_of_a_word(pcru, write):
    bulletin = BULLETIN.replace("EVENING", "EVENING OFF SE\u0300TE")
    result = pcru("weather", "vector", write("a.tab", TABLE), write("a.txt", bulletin))
    assert result.lines[0].split("\t")[0] == VECTOR


def test_a_folder_becomes_a_corpus_and_a_stray_file_is_named(pcru, write):
    Path("raw").mkdir()
    write("raw/a.tab", TABLE), write("raw/a.txt", BULLETIN), write("raw/notes.txt", "hello")
    result = pcru("weather", "corpus", "raw", "-o", "made.csv")
    assert [(row.input, row.text) for row in load_corpus("made.csv").rows] == [(VECTOR, TEXT)]
    assert "notes.txt: it has no wind statement" in result.err


def test_a_forecast_from_a_table_reports_its_ends(pcru, write):
    vector, text = pcru("weather", "forecast", write("a.tab", TABLE), "wind").lines
    assert vector.startswith("1 SSW 16 20 - - 0600") and vector.endswith("VAR 04 08 - - 2400")
    assert not faults(vector, text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("05-10-00\n", "", "line 2: no date"),
        ("SSE 12", "XYZ 12", "line 7: XYZ is not a direction"),
        ("05/12", "05/03", "line 5: its time is not after"),
        ("SSW 14", "SSW 999", "line 6: 999 is not a speed"),
    ],
)
def test_a_bad_table_is_refused_at_its_line(pcru, write, old, new, cause):
    result = pcru("weather", "forecast", write("a.tab", TABLE.replace(old, new)))
    assert result.status == 1 and cause in result.err
