"""The texts of every row, their patterns, and the verdicts on those."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from pcru_studio.authoring.proofreading import verdicts
from pcru_studio.authoring.proofreading.patterns import Proofreading, joined
from pcru_studio.authoring.proofreading.verdicts import Approval, PatternVerdict
from pcru_studio.engine import storage
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.model.modes import MODES, SEEDED_MODES
from pcru_studio.evaluation.presentation.stored import read_labels
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.project.shipping import shipped_mode
from .jobs import corpora, outputs
from .jobs.corpora import CorpusTable
from .jobs.outputs import OpenedText, TextWriter
from .jobs.treebanking import MOST_KEPT_ROWS
from .runtime.results import Result
from .session import Feature, Session

NO_TEXT = "no text"  # a filter, beside the verdicts and the flags


class OutputsState(Feature):
    """The texts are written while someone is looking, and kept when they look away."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.other: Result[CorpusTable] = session.add_result(
            "Reading the data", session.pools.reading
        )
        self.result: Result[Proofreading] = session.add_result(
            "Writing every text", session.pools.learning
        )
        self.opened: Result[OpenedText] = session.add_result("Generating", session.pools.editing)
        # The texts of the rows in view, which come before the rest.
        self.early: Result[dict[int, str]] = session.add_result("Generating", session.pools.editing)
        self._watchers: set[str] = set()
        self._approval: tuple[object, object, Approval] | None = None
        self.reset()

    def reset(self) -> None:
        self._entry: CorpusEntry | None = None  # None for the corpus on show
        self._mode = ""  # empty for the one that the project ships
        self.seed = 0
        self.row: int | None = None  # the one that is opened
        self._in_view: tuple[int, ...] = ()

    def forget_corpus(self) -> None:
        self.show_data(None)

    def watch(self, watcher: str, on: bool) -> None:
        self._watchers.discard(watcher)
        if on:
            self._watchers.add(watcher)
            self.session.refresh()

    @property
    def entry(self) -> CorpusEntry | None:
        return self._entry or self.session.files.corpus

    @property
    def data(self) -> Result[CorpusTable]:
        return self.other if self._entry else self.session.corpus

    @property
    def mode(self) -> str:
        with suppress(FileError):  # which exporting reports
            return self._mode or shipped_mode(self.session.files.extra)
        return MODES[0]

    @property
    def writer(self) -> TextWriter | None:
        """The newest rules, with the last counts."""
        session = self.session
        if session.grammar is None:
            return None
        file = session.model.value.file if session.model.value else None
        return TextWriter(
            session.grammar.files, file, self.mode, self.seed * (self.mode in SEEDED_MODES)
        )

    def show_data(self, entry: CorpusEntry | None) -> None:
        """Show another file's texts. It joins the project, but is not trained on."""
        files = self.session.files
        if entry:
            entry = files.add_corpus(entry)
        self._entry, self.row = None if entry == files.corpus else entry, None
        for result in self.other, self.result, self.opened, self.early:
            result.clear()
        self.session.refresh()

    def choose(self, mode: str, seed: int) -> None:
        self._mode, self.seed = mode, seed
        self.session.refresh()

    def open_row(self, row: int | None) -> None:
        self.row = row
        self.session.refresh()

    def view(self, rows: Iterable[int]) -> None:
        """Say which rows' texts are in view."""
        if (rows := tuple(rows)) != self._in_view:
            self._in_view = rows
            self.refresh_texts()

    @property
    def early_texts(self) -> Mapping[int, str]:
        """Texts that are newer than `result` has."""
        return {} if self.result.current else self.early.value or {}

    @property
    def problem(self) -> str:
        """Why the project's verdicts cannot be read. They are then left untouched."""
        try:
            verdicts.read_verdicts(self.session.files.extra)
        except FileError as error:
            return str(error)
        return ""

    @property
    def approval(self) -> Approval | None:
        found, extra = self.result.value, self.session.files.extra
        if found is None:
            return None
        known, stored = self._approval, extra.get(verdicts.KEY)
        if not (known and known[0] is found and known[1] is stored):
            given = {} if self.problem else verdicts.read_verdicts(extra)
            known = self._approval = found, stored, Approval.of(found, given)
        return known[2]

    def judge(self, patterns: Collection[str], verdict: PatternVerdict) -> None:
        given = verdicts.read_verdicts(self.session.files.extra)
        given.update(dict.fromkeys(patterns, verdict))
        self.session.set_extra(verdicts.KEY, verdicts.dump_verdicts(given))
        self.session.refresh()

    def rows_with(self, wanted: str) -> Collection[int] | None:
        """The rows that a filter leaves, or None for all."""
        found, approval = self.result.value, self.approval
        if not (found and approval and wanted):
            return None
        if wanted == "approved":
            return set(range(approval.rows)) - approval.unapproved
        if wanted == "unread":
            return approval.unapproved.difference(approval.rejected, found.problems)
        named = {"rejected": approval.rejected, NO_TEXT: found.problems.keys()}
        return named[wanted] if wanted in named else set(found.flagged.get(wanted, ()))

    def patterns_with(self, wanted: str) -> Collection[int] | None:
        found, approval = self.result.value, self.approval
        if not (found and approval and wanted):
            return None
        judged = enumerate(zip(found.patterns, approval.verdicts, strict=True))
        return {at for at, (each, verdict) in judged if wanted == verdict or wanted in each.flagged}

    def stamp(self, writer: TextWriter) -> Hashable:
        grammar = self.session.grammar
        return grammar and grammar.rules_digest, *writer[1:]

    def refresh(self) -> None:
        if entry := self._entry:
            stamp = entry, storage.stamp(entry.path)
            self.other.want(stamp, corpora.read, entry.path, entry.mapping)
        writer, table = self.writer, self.data.current_value
        if not (writer and table):
            self.result.mark_stale()
            self.opened.mark_stale()
            return
        wanted, processes = (self.stamp(writer), table.digest), self.session.pools.learning.size
        if self.session.is_learning:  # the texts would soon be others
            self.result.mark_stale()
        elif self._watchers:
            coverage = None if self._entry else self.session.coverage.current_value
            split = partial(outputs.split, writer, table, processes, self.result.value, coverage)
            fits = len(table) <= MOST_KEPT_ROWS
            self.result.want_parts(wanted, outputs.proofread_part, split, joined, remembers=fits)
        else:
            self.result.keep(wanted)
        self.refresh_texts()

    def refresh_texts(self) -> None:
        writer, table = self.writer, self.data.current_value
        if not (writer and table and self._watchers):
            self.early.clear()
            self.opened.keep(((writer and self.stamp(writer), table and table.digest), self.row))
            return
        wanted = self.stamp(writer), table.digest
        if self.row is not None and self.row < len(table):
            row, labels = table.row(self.row), self._labels()
            self.opened.want((wanted, self.row), outputs.open_text, writer, row, labels)
        if self._in_view and self.result.value and not self.result.has(wanted):
            rows = {at: table.row(at) for at in self._in_view if at < len(table)}
            self.early.want((wanted, self._in_view), outputs.texts_of, writer, rows)
        else:
            self.early.clear()

    def _labels(self) -> dict[str, str]:
        with suppress(FileError):  # which presenting reports
            return read_labels(self.session.files.extra)
        return {}
