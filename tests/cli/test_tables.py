from pathlib import Path

import pytest

TABLE = "key,word\nsun,  Sonne\nrain,Regen\n"


@pytest.fixture(autouse=True)
def files(write):
    write("words.csv", TABLE)
    write("w.pcru", 'input slots->S\ntable t="words.csv"\nS->Lead {t[ sky ].word}\nLead->heute\n')
    write("w.csv", "input,text\nsky[sun],heute Sonne\nsky[rain],morgen Regen\n")


def test_a_table_is_not_formatted(pcru):
    assert pcru("format", "w.pcru").lines == ["w.pcru"]
    assert Path("words.csv").read_text() == TABLE


def test_an_edited_grammar_in_another_folder_finds_its_table(pcru):
    Path("out").mkdir()
    assert pcru("suggest", "w.pcru", "w.csv", "--apply", "1", "-o", "out/b.pcru").status == 0
    assert "morgen Sonne" in pcru("expand", "out/b.pcru", "--input", "sky[sun]").lines


def test_an_exported_model_holds_its_table(pcru):
    assert pcru("export", "w.pcru", "w.csv", "-o", "w.pcrumodel").status == 0
    Path("words.csv").unlink()
    assert pcru("generate", "w.pcrumodel", "--input", "sky[rain]").lines == ["heute Regen"]


def test_no_output_replaces_a_table(pcru):
    assert "would replace" in pcru("generate", "w.pcru", "--corpus", "w.csv", "-o", "words.csv").err
    assert Path("words.csv").read_text() == TABLE
