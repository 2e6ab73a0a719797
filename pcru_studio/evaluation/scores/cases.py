"""What a system is tested on: each distinct input, with all its texts as references."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from pcru_studio.engine.corpus.groups import input_key
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.records.readers import reads_cells
from pcru_studio.evaluation.record_values import read_fields
from .data_values import DataValue, data_of
from .printed_values import printed_values


@dataclass(frozen=True)
class Case:
    rows: Sequence[int]  # by number
    data: tuple[DataValue, ...]  # none if the input cannot be read


def cases_of(grammar: Grammar, rows: Sequence[Row], numbers: Iterable[int]) -> dict[Hashable, Case]:
    """The cases in the numbered rows that have an input and a text, by what the input means.

    Two spellings of one input are one case, or a system would be tested on what it had seen.
    """
    expander = Expander(grammar)
    forms = expander.forms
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
                by_columns = reads_cells(grammar.input) or not row.input
                meanings[spelled] = _meaning(grammar, form, by_columns)
                if meanings[spelled] not in data:
                    data[meanings[spelled]] = data_of(form, printed_values(expander, form))
        members.setdefault(meanings[spelled], []).append(number)
    return {key: Case(own, data.get(key, ())) for key, own in members.items()}


def _meaning(grammar: Grammar, form: Form, by_columns: bool) -> Hashable:
    # Columns that the grammar does not read, such as an author or a date, are no part of an input.
    if by_columns or not form.records:
        records = form.records if grammar.has_expressions else ()
        read = ({name: each[name] for name in read_fields(each, grammar)} for each in records)
        return str(form), *(tuple(sorted(cells.items())) for cells in read)
    return tuple(tuple(sorted(record.items())) for record in form.records)
