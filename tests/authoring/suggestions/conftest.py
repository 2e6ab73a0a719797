import pytest

from pcru_studio.authoring.suggestions.ranking import suggest
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.treebank.treebanker import Treebanker


class Case:
    """A grammar of one file or several, and rows that are written as `input: text`."""

    def __init__(self, sources, *rows):
        self.sources = {"g": sources} if isinstance(sources, str) else sources
        self.grammar = load_sources(self.sources).require()
        self.rows = [Row(text, data) for data, _, text in (row.rpartition(": ") for row in rows)]
        self.summaries = Treebanker(self.grammar).summaries(self.rows)

    def suggest(self, **options):
        return suggest(self.grammar, self.rows, self.summaries, **options)

    def gains(self, **options):
        return [(each.rule, each.rows) for each in self.suggest(**options).edits]


@pytest.fixture
def case():
    return Case
