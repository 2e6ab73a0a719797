"""Running the checks of a grammar against a corpus."""

from collections.abc import Iterable
from contextlib import suppress

from pcru_studio.authoring.checks.field_uses import FieldUses
from pcru_studio.authoring.checks.places import TextPlaces
from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import Diagnostic, PcruError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.records.readers import Record, reader_of
from .cells import SeenCells
from .failing_rows import FailingRows
from .findings import RowsRead
from .paired_fields import PairedFields
from .unfit_cells import UnfitCells
from .unknown_fields import find_unknown_fields, lacking_uses
from .unsplit_lists import find_unsplit

MOST_ROWS = 10_000  # whose cells are counted. Later rows are only searched for unknown fields
_MOST_CHARACTERS = 2_000_000  # likewise


class CorpusCheck:
    """Takes a corpus's rows in any number of parts, and keeps only a few of them."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._reader = grammar, reader_of(grammar.input)
        self._uses = FieldUses(grammar)
        self._seen, self._failing = SeenCells(self._uses), FailingRows(grammar)
        self._paired = PairedFields(grammar)
        self._total = self._read = self._characters = 0
        self._sought: list[str] | None = None  # the words of the fields that no row has had

    def see(self, rows: Iterable[Row]) -> None:
        if self._reader is None or (self._reader.fields and not self._grammar.has_expressions):
            return
        for row in rows:
            if not row.input.strip() and not (self._reader.uses_cells and row.columns):
                continue  # a text alone
            self._total += 1
            if self._read < MOST_ROWS and self._characters < _MOST_CHARACTERS:
                self._count(row)
            elif self._sought != []:
                self._search(row)

    def see_fields(self, rows: Iterable[Row]) -> None:
        """Take rows that are not to be checked, but that show which fields there are."""
        for row in rows if self._total else ():
            if self._sought == []:
                return
            self._search(row)

    def diagnostics(self) -> list[Diagnostic]:
        """In file order. Spans name files as the grammar's `sources` does."""
        if not self._total:
            return []
        # Only the text says where a field is written, and a saved model has no more than that.
        loaded = load_sources(self._grammar.files)
        grammar, seen = loaded.require(), self._seen
        uses, places = FieldUses(grammar), TextPlaces(grammar, loaded.document)
        found = list(find_unknown_fields(grammar, uses, seen, places))
        if grammar.has_expressions:
            spans, lacking = {each.span for each in found}, lacking_uses(uses, seen).values()
            unknown = [
                use
                for own in lacking
                if any(places.of_name(u.name) in spans for u in own)
                for use in own
            ]
            rows = RowsRead(self._read, self._total)
            unfit = UnfitCells(grammar, places, rows, self._failing.is_refused)
            misread = list(unknown)
            for path, texts in seen.texts.items():
                own, cells = uses.by_path[path], list(texts.values())
                is_plain = path not in seen.lists
                if is_plain and (unsplit := find_unsplit(grammar, places, rows, own, cells)):
                    found.append(unsplit)
                    misread += own  # its other misfits follow from this one
                    continue
                for check in (unfit.of_wrong_kind, unfit.not_in_table, unfit.nearly_equal):
                    found += check(own, cells)
            misnamed = {"_".join(use.path) for use in unknown}
            found += self._paired.diagnostics(places, rows, self._failing.has_no_text, misnamed)
            explained = unfit.explained | self._paired.explained
            found += self._failing.diagnostics(places, self._total, explained, misread)
        files = list(grammar.sources)
        return sorted(dict.fromkeys(found), key=lambda d: (files.index(d.span.file), d.span))

    def _count(self, row: Row) -> None:
        self._read += 1
        self._characters += len(row.input) + sum(map(len, row.columns.values()))
        records = self._records(row)
        is_new = self._seen.see(records, row, self._total)
        if records and self._grammar.has_expressions:
            self._failing.see(row, records, self._total, is_new=is_new)
            self._paired.see(records, row, self._total)

    def _search(self, row: Row) -> None:
        """Read a row only if it may have a field that no row has had."""
        text = " ".join([row.input, *row.columns.values()]).casefold()
        if self._sought is None or any(word in text for word in self._sought):
            known = len(self._seen.found)
            self._seen.see_names(self._records(row))
            if self._sought is None or len(self._seen.found) > known:
                lacking = lacking_uses(self._uses, self._seen)
                self._sought = [path[-1].split("_")[-1] for path in lacking]

    def _records(self, row: Row) -> list[Record]:
        assert self._reader
        row = as_read(row, self._grammar.input)
        with suppress(PcruError):  # the row itself fails, and says why
            if self._reader.input_from_cells and not row.input.strip():
                return list(self._reader.read(self._reader.input_from_cells(row.columns), {}))
            return list(self._reader.read(row.input, row.columns))
        return []


def check_corpus(grammar: Grammar, rows: Iterable[Row]) -> list[Diagnostic]:
    check = CorpusCheck(grammar)
    check.see(rows)
    return check.diagnostics()
