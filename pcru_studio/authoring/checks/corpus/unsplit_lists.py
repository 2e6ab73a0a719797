"""The check for a field that is used as a list, where each cell is one string of several items."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import regex

from pcru_studio.authoring.checks.field_uses import FieldUse
from pcru_studio.authoring.checks.places import TextPlaces
from pcru_studio.engine.errors import Diagnostic, Edit, Fix, PcruError, Span
from pcru_studio.engine.expressions import data
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import FieldName
from .cells import SeenCell
from .findings import RowsRead, row_example

_FEWEST_ROWS = 2
_MOST_CELLS = 1_000  # different ones
_NAME_ENDS = r"inc|ltd|limited|llc|llp|plc|co|corp|gmbh|ag|s\.?a|jr|sr|ii|iii|ph\.?d|the"
_SEPARATORS = {
    ";": regex.compile(r"(?<!&#?\w+);"),  # not the end of &amp;
    "|": regex.compile(r"\|"),
    ",": regex.compile(rf"(?i)(?!(?<=\d),\d),(?!\s*(?:{_NAME_ENDS})\.?\s*(?:$|[,;|]))"),
}
_HOLDERS = regex.compile(r"(?r)(?:(?:\w+|`[^`]*`)\.)*$")  # as in outer.home.


def find_unsplit(
    grammar: Grammar,
    places: TextPlaces,
    rows: RowsRead,
    uses: Sequence[FieldUse],
    cells: Sequence[SeenCell],
) -> Diagnostic | None:
    """Takes the uses and the different cells of a field that is a list in no row."""
    if not (names := [use.name for use in uses if use.need.kind == "list"]):
        return None
    holding = {
        mark: [cell for cell in cells[:_MOST_CELLS] if _holds(cell, mark, grammar.language)]
        for mark in _SEPARATORS
    }
    numbers = {mark: {n for cell in own for n in cell.rows} for mark, own in holding.items()}
    mark = max(numbers, key=lambda each: len(numbers[each]))
    if (size := len(numbers[mark])) < _FEWEST_ROWS:
        return None
    name, first = names[0], holding[mark][0]
    count = ("at least " if cells[_MOST_CELLS:] else "") + rows.phrase(size)
    message = (
        f'{name} is used as a list, but each cell is one item, with "{mark}" in {count}. '
        f"Split it. {row_example(first.first, size, {str(name): first.datum.text})}"
    )
    spans = dict.fromkeys(places.of_name(each) for each in names if isinstance(each, FieldName))
    edits = tuple(filter(None, (_split(span, mark, grammar.sources) for span in spans)))
    fixes = (Fix(f"Write {edits[0].text}", edits),) if edits else ()
    return Diagnostic("warning", places.of_name(name), message, fixes)


def _holds(cell: SeenCell, mark: str, language: str) -> bool:
    if not _SEPARATORS[mark].search(cell.datum.text):
        return False
    with suppress(PcruError):
        return not (regex.search(r"\d", cell.datum.text) and data.moment_of(cell.datum, language))
    return False


def _split(name: Span, mark: str, sources: Mapping[str, str]) -> Edit | None:
    line = sources[name.file].split("\n")[name.line - 1]
    holders = _HOLDERS.search(line[: name.column - 1])
    start = holders.start() if holders else name.column - 1
    if line[:start].endswith("."):  # a field of something computed
        return None
    span = Span(name.file, name.line, start + 1, name.line, name.end_column)
    return Edit(span, f'split({line[start : name.end_column - 1]}, "{mark}")')
