"""Treebanking after an edit, by parsing only the rows that the edit can affect."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pcru_studio.engine.corpus.groups import input_key
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.garbage_collection import uncollected
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.progress import Progress, no_progress
from .change import GrammarChange
from .input_edit import EditAnswers, InputEdit, InputRuleFinder
from .kept import InputRules
from .parse import Parse, Summary
from .treebanker import Treebanker


def refresh(
    treebanker: Treebanker,
    old: Grammar,
    rows: Sequence[Row],
    summaries: Sequence[Summary],
    *,
    raw: bool = False,
    progress: Progress = no_progress,
) -> list[Summary]:
    """What `treebanker.summaries` would give, from the summaries that an older grammar gave."""
    keeps_rules = any(summary.rules for summary in summaries)
    return Keeper(treebanker, raw, keeps_rules=keeps_rules).refresh(old, rows, summaries, progress)


class Keeper:
    """Summarises rows, and with `keeps_rules` adds what lets the next edit skip most of them."""

    def __init__(self, treebanker: Treebanker, raw: bool, *, keeps_rules: bool = True) -> None:
        self.treebanker, self.raw = treebanker, raw
        self._keeps_rules = keeps_rules and treebanker.grammar.has_expressions
        self._finder = InputRuleFinder(treebanker)

    @uncollected()
    def summaries(self, rows: Sequence[Row], progress: Progress = no_progress) -> list[Summary]:
        found: dict[int, Summary] = {}
        for is_bound, alike in self._by_input(rows, progress):
            rules = self._rules(rows[alike[0][0]]) if is_bound else None
            for numbers in alike:
                progress(len(found), len(rows))
                found.update(dict.fromkeys(numbers, self._parsed(rows[numbers[0]], rules)))
        return [found[number] for number in range(len(rows))]

    @uncollected()
    def refresh(
        self,
        old: Grammar,
        rows: Sequence[Row],
        summaries: Sequence[Summary],
        progress: Progress = no_progress,
    ) -> list[Summary]:
        """As `summaries`, from those that an older grammar gave."""
        change = GrammarChange(old, self.treebanker)
        if change.affects_all:
            return self.summaries(rows, progress)
        shared, found = EditAnswers(change, self.treebanker, self._finder), dict[int, Summary]()
        for is_bound, alike in self._by_input(rows, progress):
            first = alike[0][0]
            edit = InputEdit(shared, rows[first], is_bound, summaries[first].rules)
            for numbers in alike:
                progress(len(found), len(rows))
                row, summary = rows[numbers[0]], summaries[numbers[0]]
                if (now := self._unparsed(row, summary, edit)) is None:
                    rules = edit.prepare() or (self._rules(row) if is_bound else None)
                    now = self._parsed(row, rules)
                found.update(dict.fromkeys(numbers, now))
        return [found[number] for number in range(len(rows))]

    def summary(self, row: Row, parse: Parse) -> Summary:
        """All that is kept of a parse."""
        return parse.summary()

    def carried(self, row: Row, summary: Summary, edit: InputEdit) -> Summary | None:
        """The summary of a row that parses as it did, or None if it must yet be parsed again."""
        counts, change = summary.counts, edit.change
        if not change.is_in_place:
            counts = {change.moved[rule]: count for rule, count in counts.items()}
        if counts is summary.counts and summary.rules is edit.rules and not summary.trace:
            return summary
        return replace(summary, counts=counts, rules=edit.rules, trace=None)

    def _unparsed(self, row: Row, summary: Summary, edit: InputEdit) -> Summary | None:
        with suppress(PcruError):  # which parsing reports
            if not edit.affects(row, summary):
                return self.carried(row, summary, edit)
        return None

    def _parsed(self, row: Row, rules: InputRules | None) -> Summary:
        summary = self.summary(row, self.treebanker.parse(row, raw=self.raw))
        return replace(summary, rules=rules) if rules else summary

    def _rules(self, row: Row) -> InputRules | None:
        with suppress(PcruError):
            return self._finder.of(self.treebanker.forms.of_row(row)) if self._keeps_rules else None
        return None

    def _by_input(
        self, rows: Sequence[Row], progress: Progress
    ) -> Iterator[tuple[bool, list[list[int]]]]:
        """Whether each input binds, and the numbers of its rows, those with one text together."""
        groups: dict[tuple[str, Hashable] | None, dict[str, list[int]]] = {}
        line = self.treebanker.grammar.input
        for number, row in enumerate(rows):
            is_bound = self.treebanker.is_bound(row, self.raw)
            key = (row.input, input_key(row, line)) if is_bound else None
            groups.setdefault(key, {}).setdefault(row.text, []).append(number)
        for key, texts in groups.items():
            yield key is not None, list(texts.values())
        progress(len(rows), len(rows))
