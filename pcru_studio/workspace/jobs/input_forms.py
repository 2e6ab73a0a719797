"""Making the form for the input of the Compare page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.evaluation.presentation.form_builder import FormBuilder
from pcru_studio.evaluation.presentation.form_to_row import row_of
from pcru_studio.evaluation.presentation.input_form import InputForm
from .checking import GrammarFiles, load
from .corpora import CorpusTable

_SAMPLE = 200


@dataclass(frozen=True, eq=False)
class BuiltForm:
    form: InputForm | None
    problem: str = ""  # why there is none


def form_sample(table: CorpusTable | None) -> list[Row]:
    """The rows whose values a form suggests."""
    return [*map(table.row, range(0, len(table), len(table) // _SAMPLE + 1))] if table else []


def build(
    files: GrammarFiles, sample: Sequence[Row], labels: Mapping[str, str], row: Row
) -> BuiltForm:
    try:
        form = FormBuilder(load(files), [*sample, row], labels).of(row)
        row_of(form)  # some readers cannot write an input
    except PcruError as error:
        return BuiltForm(None, str(error))
    return BuiltForm(form)
