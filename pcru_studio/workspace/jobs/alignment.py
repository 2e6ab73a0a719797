"""The word alignment that the learned systems share."""

from typing import TYPE_CHECKING

from pcru_studio.engine.progress import Progress
from .checking import GrammarFiles, load
from .corpora import CorpusTable

if TYPE_CHECKING:
    from pcru_studio.evaluation.baselines.examples import RowAlignment

MOST_ALIGNED = 5_000  # rows around the chosen one


def align(
    files: GrammarFiles, table: CorpusTable, progress: Progress
) -> "list[RowAlignment | None]":
    from pcru_studio.evaluation.baselines.examples import align_rows  # slow to import

    return align_rows(load(files), table.corpus().rows, progress)
