"""The check for rows that have no text, which it finds by trying some."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import regex

from pcru_studio.authoring.checks.field_uses import FieldUse
from pcru_studio.authoring.checks.places import TextPlaces
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import Diagnostic, InputError, PcruError, Span
from pcru_studio.engine.expansion.expander import Expander
from pcru_studio.engine.expansion.failure import Failure
from pcru_studio.engine.grammar.base_generator import Grammar
from .findings import RowsRead, row_example

_MAX_EDGES = 100_000
_MOST_ROWS = 1_000
_MOST_NEW_ROWS = 100  # beyond those, for a string that a condition has not met yet
_MAX_WORK = 80_000  # roughly in edges, for each of the two
_MOST_WARNINGS = 10


@dataclass
class _FailedRow:
    number: int
    row: Row
    cause: Failure | str  # the message of an error


class FailingRows:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._expander = Expander(grammar, _MAX_EDGES)
        self._failed: list[_FailedRow] = []
        self._work = self._edges = self.tried = 0

    def see(self, row: Row, number: int, *, is_new: bool) -> None:
        if self.tried < _MOST_ROWS + _MOST_NEW_ROWS * is_new and self._work < _MAX_WORK * (
            1 + is_new
        ):
            self.tried += 1
            if cause := self._cause(row):
                self._failed.append(_FailedRow(number, row, cause))

    def is_refused(self, row: Row) -> bool:
        """Whether a row fails for a cell that is not what a rule needs."""
        cause = self._cause(row)
        return bool(cause) and isinstance(cause, str)

    def diagnostics(
        self,
        places: TextPlaces,
        total: int,
        explained: Collection[int],
        unknown: Sequence[FieldUse],
    ) -> Iterator[Diagnostic]:
        """Leaves out the rows that are `explained`, and those that an `unknown` field stops."""
        groups: dict[object, list[_FailedRow]] = {}
        names, rules = {use.path[-1] for use in unknown}, {use.rule for use in unknown}
        for each in self._failed:
            words = regex.findall(r"\w+", _said(each.cause).casefold())
            tried = each.cause.candidates if isinstance(each.cause, Failure) else ()
            is_unknown = not names.isdisjoint(words) or any(c.rule in rules for c in tried)
            if each.number not in explained and not is_unknown:
                groups.setdefault(self._group(each.cause), []).append(each)
        for group in sorted(groups.values(), key=len, reverse=True)[:_MOST_WARNINGS]:
            first, count = group[0], RowsRead(self.tried, total).phrase(len(group))
            message = (
                f"There is no text for {count}: {_said(first.cause)}. "
                f"{row_example(first.row, len(group))}"
            )
            yield Diagnostic("warning", self._place(places, first.cause), message)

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

    def _group(self, cause: Failure | str) -> object:
        if isinstance(cause, str):
            return regex.split(r", but |: |\d", cause)[0]
        if cause.field:  # each string that cannot be said needs a rule of its own
            return regex.sub(r"= -?[\d.,]+", "", cause.cause)
        return tuple(each.rule for each in cause.candidates[:1])

    def _place(self, places: TextPlaces, cause: Failure | str) -> Span:
        if isinstance(cause, Failure) and cause.field:
            say = self._grammar.say
            return places.of_say(next(key for key in say if str(say[key]) == cause.field))
        if isinstance(cause, Failure) and cause.candidates:
            return places.of_head(cause.candidates[0].rule)
        return places.input_line


def _said(cause: Failure | str) -> str:
    return cause.cause if isinstance(cause, Failure) else cause.removesuffix(".")
