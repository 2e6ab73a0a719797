import pytest

from pcru_studio.authoring.editing.data_samples import sample_fields
from pcru_studio.engine.corpus.files import load_corpus
from tests.support import election


@pytest.fixture
def data(tmp_path):
    """The fields of the election's corpus and table."""
    election.write(tmp_path)
    rows = load_corpus(tmp_path / "seats.jsonl").rows
    return sample_fields("json", rows, {"parties": tmp_path / "parties.csv"})
