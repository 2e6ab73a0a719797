"""The checks for cells that are not what the rules take them for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import regex

from pcru_studio.authoring.checks.field_uses import FieldUse
from pcru_studio.authoring.checks.mixed_kinds import KINDS
from pcru_studio.authoring.checks.places import TextPlaces
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import Diagnostic, PcruError
from pcru_studio.engine.expressions import data
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.lexicon import text_key
from pcru_studio.engine.grammar.values import string
from pcru_studio.engine.syntax.hints import closest, did_you_mean, rewrites
from .cells import SeenCell
from .findings import RowsRead, listed, row_example

_MOST_TRIED = 10  # different cells of one field
_MOST_COMPARED = 300  # different cells that a constant is held against
_SHORTEST = 3  # letters, below which any two strings are alike


class UnfitCells:
    """Each method takes one field's uses and its different cells."""

    def __init__(
        self,
        grammar: Grammar,
        places: TextPlaces,
        rows: RowsRead,
        is_refused: Callable[[Row], bool],
    ) -> None:
        self._grammar, self._places, self._rows = grammar, places, rows
        self._is_refused = is_refused
        self.explained: set[int] = set()  # the rows whose failure has been reported

    def of_wrong_kind(
        self, uses: Sequence[FieldUse], cells: list[SeenCell]
    ) -> Iterator[Diagnostic]:
        for kind, use in {_kind(use): use for use in reversed(uses) if _kind(use) in KINDS}.items():
            wrong = [cell for cell in cells if not self._is_of_kind(cell, kind)]
            # A condition may keep such a cell from the rule that needs its kind.
            refused = [cell for cell in wrong[:_MOST_TRIED] if self._is_refused(cell.first)]
            if refused:
                all_refused = len(refused) == _MOST_TRIED
                claim = f"{use.name} must be {KINDS[kind]} here, but it is"
                yield self._warning(use, claim, wrong if all_refused else refused)
                return

    def not_in_table(self, uses: Sequence[FieldUse], cells: list[SeenCell]) -> Iterator[Diagnostic]:
        expected = {use.need.table for use in uses if use.function in ("has", "either")}
        for table, use in {use.need.table: use for use in reversed(uses)}.items():
            if not table or table in expected:
                continue
            rows = self._grammar.tables[table].rows
            if lacking := [cell for cell in cells if not any(map(rows.__contains__, _keys(cell)))]:
                close = closest(lacking[0].datum.text, rows) if len(lacking) == 1 else ""
                hint = did_you_mean(close and f'"{rows[close][0]}"')
                claim = f"The table {table} has no row for {use.name} ="
                yield self._warning(use, claim, lacking, hint)

    def nearly_equal(self, uses: Sequence[FieldUse], cells: list[SeenCell]) -> Iterator[Diagnostic]:
        constants = {
            text_key(value.text): (value, use)
            for use in reversed(uses)
            for value in use.need.compared
            if value.is_string
        }
        keys = {text_key(cell.datum.text): cell for cell in reversed(cells)}
        unmatched = list(islice((key for key in keys if key not in constants), _MOST_COMPARED))
        for key, (value, use) in constants.items():
            near = (keys[other] for other in unmatched if _is_nearly(key, other))
            if key in keys or not (cell := max(near, key=lambda c: len(c.rows), default=None)):
                continue
            name = self._places.of_name(use.name)
            span = self._places.of_string(str(value), name)
            meant = str(string(cell.datum.text))
            message = (
                f"No row has {use.name} = {value}, but it is {meant} in "
                f"{self._rows.phrase(len(cell.rows))}. {_example(use, cell, len(cell.rows))}"
            )
            self.explained.update(cell.rows)
            yield Diagnostic(
                "warning", span or name, message, rewrites(span, meant) if span else ()
            )

    def _warning(
        self, use: FieldUse, claim: str, cells: list[SeenCell], hint: str = ""
    ) -> Diagnostic:
        rows = {number for cell in cells for number in cell.rows}
        self.explained |= rows
        texts = listed([data.shown(cell.datum) for cell in cells])
        example = _example(use, cells[0], len(rows))
        message = f"{claim} {texts} in {self._rows.phrase(len(rows))}.{hint} {example}"
        return Diagnostic("warning", self._places.of_name(use.name), message)

    def _is_of_kind(self, cell: SeenCell, kind: str) -> bool:
        try:
            if kind == "date":
                data.as_moment(cell.datum, self._grammar.language)
            else:
                (data.as_number if kind == "number" else data.as_truth)(cell.datum)
        except PcruError:
            return False
        return True


def _example(use: FieldUse, cell: SeenCell, rows: int) -> str:
    return row_example(cell.first, rows, {use.path[-1]: cell.datum.text})


def _kind(use: FieldUse) -> str:
    return (
        "number" if use.function in ("sum", "mean") and use.need.kind == "list" else use.need.kind
    )


def _keys(cell: SeenCell) -> list[str]:
    amount = cell.datum.amount
    return [text_key(cell.datum.text), *([] if amount is None else [data.plain_digits(amount)])]


def _is_nearly(one: str, other: str) -> bool:
    """Whether two strings differ only in their marks, by one letter, or by two that are swapped."""
    one, other = sorted((regex.sub(r"[\W_]+", "", text) for text in (one, other)), key=len)
    if one == other:
        return bool(one) and not one.isdigit()
    if len(other) < _SHORTEST or regex.findall(r"\d", one) != regex.findall(r"\d", other):
        return False
    at = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))
    swapped = one[:at] + one[at : at + 2][::-1] + one[at + 2 :]
    return swapped == other or other[at + 1 :] == one[at + (len(one) == len(other)) :]
