"""A sheet whose texts come from a template gives the template back."""

import pytest

from pcru_studio import load_corpus
from tests.support.drafts import generator
from tests.support.template_sheets import TEMPLATES, write_sheet


@pytest.mark.parametrize("template", TEMPLATES)
def test_unseen_rows_get_their_exact_text(template, tmp_path):
    seen = load_corpus(write_sheet(tmp_path / "seen.csv", template, 80, seed=1))
    assert len(seen.columns) == 30
    model = generator(seen)
    unseen = load_corpus(write_sheet(tmp_path / "unseen.csv", template, 40, seed=2)).rows
    assert sum(model.generate(row) == row.text for row in unseen) >= 38
