import csv

import pytest

from pcru_studio import load_corpus


@pytest.fixture
def corpus(tmp_path):
    def corpus(rows, header=("input", "text")):
        with (tmp_path / "c.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return load_corpus(tmp_path / "c.csv")

    return corpus
