import runpy
from collections import Counter

import pytest

from pcru_studio.engine.bundled import folder
from pcru_studio.engine.corpus.files import load_corpus
from pcru_studio.wind.faithful import faults
from pcru_studio.wind.vectors import parse_vector

SAMPLE = folder("corpora") / "wind-synthetic.tsv"


@pytest.fixture(scope="module")
def rows():
    return load_corpus(SAMPLE).rows


def test_the_script_reproduces_the_file():
    script = runpy.run_path(str(SAMPLE.with_name("make_wind.py")))
    assert script["corpus"]() == SAMPLE.read_text(encoding="utf-8")


def test_each_style_has_enough_rows_to_train_on(rows):
    styles = Counter(row.columns["style"] for row in rows)
    assert styles.total() == 2000
    assert len(styles) == 4
    assert min(styles.values()) > 300


def test_only_a_few_rows_are_unfaithful(rows):
    assert 0 < sum(bool(faults(row.input, row.text)) for row in rows) < 20


def test_no_real_row_is_reproduced(rows, data):
    real = load_corpus(data / "wind" / "prodigy-meteo.tsv").rows
    assert not {row.text.lower() for row in rows} & {row.text.lower() for row in real}
    vectors = {tuple(parse_vector(row.input)) for row in real}
    assert not any(tuple(parse_vector(row.input)) in vectors for row in rows)
