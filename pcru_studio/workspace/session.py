"""The state behind the window: the open files, the selection and every result.

Each method changes a setting and calls `refresh`, which asks for whatever that has put out of
date. A request with an unchanged stamp costs nothing, so nothing tracks what depends on what.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pcru_studio.engine.corpus.files import FilePreview
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import Diagnostic, Span
from pcru_studio.engine.model.modes import ALL_MODES, MODES
from pcru_studio.engine.records.readers import Reader, reads_cells
from pcru_studio.project.inputs import corpora_of
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry
from .checks import Checks
from .jobs import checking, corpora, generation, sentences, training, treebanking
from .runtime.pools import Pools
from .runtime.results import Result
from .runtime.workers import Pool, Post
from .selection import (
    QUESTIONS,
    ChoiceSubject,
    NodeSubject,
    ProblemSubject,
    Selection,
    SentenceSubject,
    same_choice,
)


class Feature:
    """The state of one feature. `Session.feature` makes it on first use and keeps it in step."""

    def __init__(self, session: "Session") -> None:
        self.session = session

    def refresh(self) -> None:
        """Ask for whatever has gone out of date. This follows every change, so it must be quick."""

    def refresh_texts(self) -> None:
        """Ask for the texts that it has on show, ahead of those of the Compare page."""

    def reset(self) -> None:
        """Start afresh, because another project has been opened."""

    def forget_corpus(self) -> None:
        """Drop whatever refers to rows by number, because another corpus is on show."""

    @property
    def problems(self) -> Sequence[Diagnostic]:
        """Its own warnings about the text that was last checked."""
        return ()


_F = TypeVar("_F", bound=Feature)


class Session:
    """Calls `changed` after any change of state, and `advanced` after any report of progress."""

    def __init__(
        self, post: Post, changed: Callable[[], None], advanced: Callable[[], None]
    ) -> None:
        self._changed, self._advanced = changed, advanced
        self.pools = pools = Pools.start(post)
        self.short_jobs, self.long_jobs = pools.short_jobs, pools.long_jobs
        self.results: list[Result[Any]] = []
        self.files = ProjectFiles.new()
        self.selection = Selection()
        self.questions = 0  # how often something has been picked only to be explained
        self.keep_trained = True
        self._train_when_ready = False
        self._features: dict[type[Feature], Any] = {}
        self._last_results: tuple[object, generation.Outputs | None] = (None, None)

        add = self.add_result
        self.check: Result[checking.Check] = add("Checking the grammar", pools.short_jobs)
        self.checks = Checks(add("Checking the grammar", pools.editing), self.check)
        self.corpus: Result[corpora.CorpusTable] = add("Reading the corpus", pools.reading)
        self.coverage: Result[treebanking.Coverage] = add("Treebanking", pools.learning)
        self.model: Result[training.Trained] = add("Training", pools.learning)
        self.lengths: Result[generation.Lengths] = add("Measuring lengths", pools.long_jobs)
        self.sentence: Result[sentences.Sentence] = add("Parsing", pools.short_jobs)
        self.outputs: Result[generation.Outputs] = add("Generating", pools.editing)

    def add_result(self, activity: str, pool: Pool) -> Result[Any]:
        """Make a result whose job shows in the status bar and stops at Cancel."""
        self.results.append(Result(activity, pool, self.refresh, self._advanced))
        return self.results[-1]

    def drop_result(self, result: Result[Any], *_: object) -> None:
        result.clear()
        self.results.remove(result)

    def feature(self, kind: type[_F]) -> _F:
        if kind not in self._features:
            self._features[kind] = kind(self)
        feature: _F = self._features[kind]
        return feature

    def close(self) -> None:
        for pool in self.pools:
            pool.close()

    # The files

    def open(self, files: ProjectFiles) -> None:
        self.files, self.selection = files, Selection(typed=files.first_input)
        self._train_when_ready = False
        self.checks.reset()
        for result in self.results:
            result.clear()
        for feature in list(self._features.values()):
            feature.reset()
        self.typing_paused()

    def edit(self, text: str, file: str | None = None) -> None:
        """Take a keystroke. No job starts until `typing_paused`."""
        document = self.files.documents[file] if file else self.files.document
        if text != document.text:
            before = self.typing, self.checks.are_rules_known, document.modified
            document.text = text
            self.checks.edited(self.editor_text)
            if before != (True, self.checks.are_rules_known, document.modified):
                self._changed()

    def typing_paused(self) -> None:
        """Typing has paused: check the text, and bring every result up to date."""
        self.checks.paused(self.editor_text)
        self.refresh()

    def notice_disk_changes(self) -> None:
        """Notice the changes that other programs have made to the grammar's files."""
        if [document for document in self.files.documents.values() if document.check_disk()]:
            self._changed()
        if self.checks.notice_tables():
            self.refresh()

    def use_corpus(self, entry: CorpusEntry) -> None:
        """Show a corpus, reading its file afresh."""
        self.files.use_corpus(entry)
        self._forget_corpus()

    def needs_mapping(self, entry: CorpusEntry, preview: FilePreview) -> bool:
        """Whether the texts, the inputs or the decimal mark cannot be told from the file."""
        spare = set(preview.header) - {preview.text_column, preview.input_column}
        by_columns = self.grammar is not None and reads_cells(self.grammar.input)
        no_texts = preview.text_column is None and entry.mapping.text_column is None
        no_inputs = preview.input_column is None and entry.mapping.input_column is None
        unknown = bool(spare) and (no_texts or (no_inputs and not by_columns))
        return unknown or preview.needs_decimal

    def remove_corpus(self) -> None:
        self.files.remove_corpus()
        self._forget_corpus()

    def set_extra(self, key: str, value: Collection[object]) -> None:
        """Keep a feature's value in the project file, which has no key for an empty one."""
        self.files.extra[key] = value
        if not value:
            del self.files.extra[key]

    def save_grammar(self, path: Path) -> None:
        self.files.save_grammar(path)
        self.typing_paused()

    def save_project(self, path: Path) -> None:
        try:
            self.files.save_project(path)
        finally:
            self.typing_paused()

    # The work

    def configure(self, **settings: Any) -> None:
        """Change fields of the `ModelEntry` that says how to treebank and train."""
        self.files.settings = replace(self.files.settings, **settings)
        self.refresh()

    def set_keep_trained(self, on: bool) -> None:
        self.keep_trained = on
        if on and self.model.halted:
            self.model.start()
        self.refresh()

    def train(self) -> None:
        """Train now, first doing again any step before it that was cancelled or failed."""
        self.typing_paused()
        self.resume()
        self._train_when_ready = True
        self.refresh()

    def resume(self) -> None:
        for result in self.results:
            if (result.halted or result.error) and (result is not self.model or self.keep_trained):
                result.start()
        self._changed()

    def cancel(self) -> None:
        self._train_when_ready = False
        for result in self.results:
            result.cancel()
        self._changed()

    @property
    def running(self) -> list[Result[Any]]:
        return [result for result in self.results if result.running]

    @property
    def grammar(self) -> checking.Outline | None:
        """That of the last text that had no errors."""
        return self.checks.grammar

    @property
    def checked(self) -> checking.Check | None:
        return self.checks.checked

    @property
    def is_loaded(self) -> bool:
        """Whether `grammar` is that of the editor's very text, so that its places are right."""
        return self.checks.current is not None and not self.has_errors

    @property
    def editor_text(self) -> checking.EditorText:
        return checking.EditorText(self.files.project.grammar, tuple(self.files.texts.items()))

    @property
    def data(self) -> corpora.ProjectData | None:
        """Every input of the project, or None while its corpus is being read."""
        shown = self.files.corpus
        if shown and not self.corpus.current:
            return None
        others = [entry for entry in corpora_of(self.files.project) if entry != shown]
        return corpora.ProjectData(self.corpus.value, others, dict(self.files.extra))

    @property
    def reader(self) -> Reader | None:
        return self.grammar.reader if self.grammar else None

    @property
    def typing(self) -> bool:
        return self.checks.source is None

    @property
    def has_errors(self) -> bool:
        return self.checked is not None and self.checked.has_errors

    @property
    def problems(self) -> Sequence[Diagnostic]:
        more = (problem for feature in self._features.values() for problem in feature.problems)
        return (*self.checked.diagnostics, *more) if self.checked else ()

    @property
    def problems_current(self) -> bool:
        return self.checked is not None and self.checked is self.checks.current

    @property
    def can_train(self) -> bool:
        return self.has_texts and not self.has_errors

    @property
    def has_texts(self) -> bool:
        """Whether there is a corpus with texts. Data alone gives nothing to parse or learn from."""
        table = self.corpus.value
        return self.files.corpus is not None and not (table and table.metadata.text_column is None)

    @property
    def is_learning(self) -> bool:
        return (
            self.corpus.running
            or (self.keep_trained and self.coverage.running)
            or self.model.running
        )

    @property
    def can_export(self) -> bool:
        """With no texts to learn from, the rules go by their weights."""
        if self.has_texts:
            return self.can_save_model
        return self.is_loaded and self.data is not None

    @property
    def can_save_model(self) -> bool:
        return self.model.current and self.is_loaded

    # The selection

    def select(self, **parts: Any) -> None:
        """Change fields of the `Selection`."""
        old, selection = self.selection, self.selection.changed(**parts)
        self.questions += (asks := isinstance(parts.get("subject"), QUESTIONS))
        if asks or selection != old:
            self.selection = selection
            self.refresh()

    def select_row(self, row: int) -> None:
        rank = self.selection.rank if row == self.selection.row else 0
        self.select(row=row, rank=rank, typed=None, as_form=False, subject=SentenceSubject())

    def override(self, mode: str, choice: generation.ShownChoice, rule: str) -> None:
        """Make a mode take a rule at one of its choices. Overrides below that one lapse."""
        self.select(
            overrides=self.selection.overriding(generation.Override(mode, choice.place, rule))
        )

    @property
    def request(self) -> generation.GenerationRequest:
        """What the Generation tab asks of a generator."""
        chosen, table = self.selection, self.corpus.value
        modes = ALL_MODES if chosen.consensus else MODES
        return generation.GenerationRequest(
            self._human_row(),
            chosen.typed,
            chosen.as_form,
            chosen.seed,
            modes,
            chosen.overrides,
            table.decimal_commas if table else frozenset(),
            chosen.typed is not None and chosen.typed == self.files.first_input,
        )

    @property
    def row(self) -> Row | None:
        table = self.corpus.value
        return table.row(self.selection.row) if table else None

    def place_of(self, rule: str) -> Span | None:
        """Where a rule is in the editor's text as it stands, even if that has errors."""
        placed = self.grammar.by_text.get(rule) if self.grammar else None
        document = self.files.documents.get(placed.span.file) if placed else None
        if self.grammar is None or placed is None or document is None:
            return None
        return document.follow(placed.span, self.grammar.files.sources[placed.span.file])

    # Keeping results current

    def _forget_corpus(self) -> None:
        for result in (self.corpus, self.coverage, self.model, self.lengths, self.sentence):
            result.clear()
        for feature in self._features.values():
            feature.forget_corpus()
        self.selection = Selection(seed=self.selection.seed)
        self.refresh()

    def refresh(self) -> None:
        self.checks.refresh(self._follow_includes)
        if entry := self.files.corpus:
            self.corpus.want((entry.path, entry.mapping), corpora.read, entry.path, entry.mapping)
        if self.grammar:
            self._refresh_learning(self.grammar)
            for feature in list(self._features.values()):
                feature.refresh_texts()
            self._refresh_generation(self.grammar)
            self._refresh_sentence(self.grammar)
        for feature in list(self._features.values()):
            feature.refresh()
        if self.grammar:
            self._refresh_lengths(self.grammar)
        self._update_subject()
        self._changed()

    def _follow_includes(self, check: checking.Check) -> None:
        self.files.open_included(check.sources)
        if not check.has_errors:
            self.files.close_included(check.sources)

    def _refresh_learning(self, grammar: checking.Outline) -> None:
        table, settings, files = self.corpus.value, self.files.settings, grammar.files
        if table is None:
            return
        if not self.has_texts:
            self.coverage.clear()
            self.model.clear()
            return
        stamp, kept = (grammar.rules_digest, table.digest), treebanking.Kept.of(table, settings)
        parts = files, table, settings.raw, self.pools.learning.size, self.coverage.value, kept
        self.coverage.want_parts(
            (stamp, settings.raw, kept),
            *(treebanking.treebank_part, partial(treebanking.split, *parts), treebanking.join),
            remembers=kept.rules,
        )
        if not self.coverage.current:
            self.model.mark_stale()
            return
        reusable = self.model.value.reusable if self.model.value else None
        self.model.want(
            (stamp, replace(settings, name="", path=None)),
            *(training.train, files, table, self.coverage.value, settings, reusable),
            start=self.keep_trained,
            remembers=kept.rules and self.keep_trained,
        )
        if self._train_when_ready and self.checks.current:
            self._train_when_ready = False
            if not self.model.running:
                self.model.start()

    def _refresh_generation(self, grammar: checking.Outline) -> None:
        model, request = self.model.value.file if self.model.value else None, self.request
        if not self.corpus.running:
            stamp = grammar.rules_digest, model, request.stamp
            self.outputs.want(stamp, generation.generate, grammar.files, model, request)

    def _refresh_lengths(self, grammar: checking.Outline) -> None:
        if (trained := self.model.current_value) is None:
            self.lengths.mark_stale()
            return
        model, sample, seed = trained.file, trained.sample, self.selection.seed
        stamp = grammar.rules_digest, model, tuple(sample), seed
        # Writing every text comes first.
        if any(result.pool is self.pools.learning for result in self.running):
            self.lengths.keep(stamp)
        else:
            self.lengths.want(stamp, generation.measure_lengths, grammar.files, model, sample, seed)

    def _refresh_sentence(self, grammar: checking.Outline) -> None:
        table, row, chosen, trained = self.corpus.value, self.row, self.selection, self.model.value
        if table and row:
            model = trained.file if trained and chosen.derivation_filter.by_probability else None
            wanted = self.files.settings.raw, chosen.rank, chosen.derivation_filter, model
            stamp = grammar.rules_digest, table.digest, chosen.row, *wanted
            self.sentence.want(stamp, sentences.parse, grammar.files, row, *wanted)

    def _human_row(self) -> Row | None:
        """The selected row or, for a typed input, the first that has the same one."""
        table, row, typed = self.corpus.value, self.row, self.selection.typed
        if table is None or row is None or typed in (None, row.input or None):
            return row
        found = table.inputs.find(typed) if typed else None
        return None if found is None else table.row(found)

    def _update_subject(self) -> None:
        """Drop or renumber the inspector's subject, if the result that it was in is replaced."""
        subject, (sentence, outputs) = self.selection.subject, self._last_results
        now = self.outputs.value
        self._last_results = (self.sentence.value, now)
        if isinstance(subject, ProblemSubject) and subject.problem not in self.problems:
            self.selection = replace(self.selection, subject=None)
        if isinstance(subject, NodeSubject) and sentence != self.sentence.value:
            self.selection = replace(self.selection, subject=SentenceSubject())
        if isinstance(subject, ChoiceSubject) and outputs and outputs is not now:
            self.selection = replace(self.selection, subject=same_choice(subject, outputs, now))
