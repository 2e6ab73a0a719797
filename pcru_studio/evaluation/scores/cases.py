"""What a system is tested on: each distinct input, with all its texts as references."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from pcru_studio.engine.corpus.groups import input_key
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.forms import Form, FormReader
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.records.readers import reads_cells
from .values import DataValue, data_of


@dataclass(frozen=True)
class Case:
    rows: Sequence[int]  # by number
    data: tuple[DataValue, ...]  # none if the input cannot be read


def cases_of(grammar: Grammar, rows: Sequence[Row], numbers: Iterable[int]) -> dict[Hashable, Case]:
    """The cases in the numbered rows that have an input and a text, by what the input means.

    Two spellings of one input are one case, or a system would be tested on what it had seen.
    """
    forms = FormReader(grammar)
    meanings: dict[Hashable, Hashable] = {}
    members: dict[Hashable, list[int]] = {}
    data: dict[Hashable, tuple[DataValue, ...]] = {}
    for number in numbers:
        row = rows[number]
        if not (row.text.strip() and forms.has_input(row)):
            continue
        if (spelled := input_key(row, grammar.input)) not in meanings:
            try:
                form = forms.of_row(row)
            except PcruError:
                meanings[spelled] = spelled
            else:
                meanings[spelled] = _meaning(form, reads_cells(grammar.input) or not row.input)
                data.setdefault(meanings[spelled], data_of(form))
        members.setdefault(meanings[spelled], []).append(number)
    return {key: Case(own, data.get(key, ())) for key, own in members.items()}


def _meaning(form: Form, by_columns: bool) -> Hashable:
    # Columns that the grammar does not read, such as an author or a date, are no part of an input.
    if by_columns or not form.records:
        return str(form)
    return tuple(tuple(sorted(record.items())) for record in form.records)
