"""The check for rows that have no text, which it finds by trying some."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import regex

from pcru_studio.authoring.checks.conditions.tested import expanded
from pcru_studio.authoring.checks.field_uses import FieldUse
from pcru_studio.authoring.checks.places import TextPlaces
from pcru_studio.authoring.checks.same_cause import RowsWarning, gap_cause, unsaid_cause
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import Diagnostic, InputError, PcruError, Span
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.expressions.scope import RecordScope, scopes_of
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.grammar.expression import FieldName
from pcru_studio.engine.records.fields import field_key, key_of
from pcru_studio.engine.records.readers import SEQUENCE_FIELDS, Record, numbered
from .findings import RowsRead, listed, row_example
from .lacking_keys import LackingKey, LackingKeys

_MAX_EDGES = 100_000
_MOST_ROWS = 1_000
_MOST_NEW_ROWS = 100  # beyond those, for a string that a condition has not met yet
_MAX_WORK = 80_000  # roughly in edges, for each of the two
_MOST_WARNINGS = 10
_MOST_KEYS = 12
_UNSAID = regex.compile(r'no rule can say (.+?) = (".*?"|\S+)( \(.*)?', regex.DOTALL)


@dataclass
class _FailedRow:
    number: int
    row: Row
    cause: Failure | str  # the message of an error
    tops: Sequence[RecordScope]
    keys: Sequence[LackingKey]


class FailingRows:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._expander = Expander(grammar, _MAX_EDGES)
        self._keys = LackingKeys(self._expander.matcher.use)
        self._failed: list[_FailedRow] = []
        self._work = self._edges = self.tried = 0

    def see(self, row: Row, records: Sequence[Record], number: int, *, is_new: bool) -> None:
        if self.tried < _MOST_ROWS + _MOST_NEW_ROWS * is_new and self._work < _MAX_WORK * (
            1 + is_new
        ):
            self.tried += 1
            if cause := self._cause(row):
                tops = scopes_of(numbered(records))
                keys = self._keys.behind(cause, tops) if isinstance(cause, Failure) else []
                self._failed.append(_FailedRow(number, row, cause, tops, keys))

    def has_no_text(self, row: Row) -> bool:
        return isinstance(self._cause(row), Failure)

    def is_refused(self, row: Row) -> bool:
        """Whether a row fails for a cell that is not what a rule needs."""
        cause = self._cause(row)
        return bool(cause) and isinstance(cause, str)

    def diagnostics(
        self,
        places: TextPlaces,
        total: int,
        explained: Collection[int],
        misread: Sequence[FieldUse],
    ) -> Iterator[Diagnostic]:
        """Leaves out the rows that are `explained`, and those that a `misread` field stops."""
        groups: dict[object, list[_FailedRow]] = {}
        names, rules = {use.path[-1] for use in misread}, {use.rule for use in misread}
        for each in self._failed:
            words = regex.findall(r"\w+", _said(each.cause).casefold())
            tried = each.cause.candidates if isinstance(each.cause, Failure) else ()
            is_misread = not names.isdisjoint(words) or any(c.rule in rules for c in tried)
            if each.number not in explained and not is_misread:
                groups.setdefault(_group(each), []).append(each)
        for group in sorted(groups.values(), key=len, reverse=True)[:_MOST_WARNINGS]:
            first, count = group[0], RowsRead(self.tried, total).phrase(len(group))
            message = (
                f"There is no text for {count}: {_why(group)}. "
                f"{row_example(first.row, len(group), self._cells(first))}"
            )
            causes = frozenset(cause for each in group for cause in _causes(each))
            yield RowsWarning("warning", self._place(places, first), message, (), causes)

    def _cells(self, failed: _FailedRow) -> dict[str, str]:
        """The row's fields that its cause names, itself or through a `let`."""
        if failed.keys:
            read = list(failed.keys[0].read)
        elif isinstance(failed.cause, Failure) and failed.cause.field:
            read = [f for f in self._grammar.say.values() if str(f) == failed.cause.field]
        else:
            # Neither the strings nor the message's own opening words are names.
            text = regex.sub(r'^no rule (?:of|matches)|"[^"]*"', "", _said(failed.cause))
            read = [FieldName(a or b) for a, b in regex.findall(r"`([^`]+)`|(\w+)", text)]
        parts = (part for each in read for part in expanded(each, self._grammar))
        keys = {key_of(part) for part in parts if isinstance(part, FieldName)} - {*SEQUENCE_FIELDS}
        cells = failed.tops[0].cells if len(failed.tops) == 1 else {}
        return {name: cell for name, cell in cells.items() if cell and field_key(name) in keys}

    def _cause(self, row: Row) -> Failure | str:
        """Why a row has no text, or "" if it has one or is too large to try."""
        try:
            found = self._expander.attempt(self._expander.forms.of_row(row))
        except InputError as error:
            return str(error)
        except PcruError:
            self._work += _MAX_EDGES
            return ""
        self._work += len(self._grammar.rules) // 2
        if isinstance(found, Failure):
            self._work += len(self._grammar.rules) + len(self._grammar.say) ** 2
            return found
        edges = len(found.space.steps)
        self._work, self._edges = self._work + max(edges - self._edges, 0), edges
        return ""

    def _place(self, places: TextPlaces, failed: _FailedRow) -> Span:
        if failed.keys:
            return places.of_head(failed.keys[0].rules[-1])
        cause = failed.cause
        if isinstance(cause, Failure) and cause.field:
            say = self._grammar.say
            return places.of_say(next(key for key in say if str(say[key]) == cause.field))
        if isinstance(cause, Failure) and cause.candidates:
            return places.of_head(cause.candidates[0].rule)
        return places.input_line


def _group(failed: _FailedRow) -> object:
    if isinstance(cause := failed.cause, str):
        return regex.split(r", but |: |\d", cause)[0]
    if failed.keys:
        return "table", failed.keys[0].table
    if cause.field:  # whatever its value
        return cause.field, cause.cause.partition(cause.field)[0]
    return gap_cause(cause)


def _why(group: Sequence[_FailedRow]) -> str:
    """The first row's cause, with the keys or the values of them all."""
    first = group[0]
    if first.keys:
        table = first.keys[0].table
        keys = {key.key: None for each in group for key in each.keys if key.table == table}
        return f"the table {table} has no row for {listed(list(keys), _MOST_KEYS)}"
    unsaid = [found for each in group if (found := _UNSAID.fullmatch(_said(each.cause)))]
    if len(values := list(dict.fromkeys(found[2] for found in unsaid))) > 1:
        return f"no rule can say {unsaid[0][1]} = {listed(values)}"
    return _said(first.cause)


def _causes(failed: _FailedRow) -> list[str]:
    if isinstance(cause := failed.cause, str) or failed.keys:
        return []
    if not cause.field:
        return [gap_cause(cause)]
    found = _UNSAID.fullmatch(cause.cause)
    facts = [cause.field, f"{cause.field} = {found[2]}"] if found else [cause.field]
    return list(map(unsaid_cause, facts))


def _said(cause: Failure | str) -> str:
    return cause.cause if isinstance(cause, Failure) else cause.removesuffix(".")
