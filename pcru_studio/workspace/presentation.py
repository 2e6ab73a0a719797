"""What a presentation shows, and what the expert says of it."""

from dataclasses import replace
from itertools import chain
from typing import Any

from pcru_studio.authoring.expectations import Expectation
from pcru_studio.engine.corpus.decimal_marks import as_typed
from pcru_studio.engine.corpus.inputs import as_read
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.evaluation.presentation import stored
from pcru_studio.evaluation.presentation.form_to_row import row_of
from pcru_studio.evaluation.presentation.input_form import InputForm
from pcru_studio.evaluation.presentation.slides import Slide
from pcru_studio.project.project_file import ModelEntry
from pcru_studio.project.text_sources import TextSource, TextSources
from .expectations import Expectations
from .jobs import expert
from .jobs.generation import HUMAN
from .jobs.input_forms import form_sample
from .jobs.training import Trained
from .models import Models
from .runtime.results import Result
from .session import Feature, Session

DEFAULT_SOURCES = (HUMAN, "greedy", "roulette")


class PresentationState(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.slide: Result[Slide] = session.add_result("Writing the texts", session.short_jobs)
        self._models: dict[ModelEntry, Result[Trained]] = {}
        self.open = False
        self.reset()

    def reset(self) -> None:
        self.names: list[str] = list(DEFAULT_SOURCES)
        self.saved = False  # stepping through the saved examples, and not the corpus
        self.place = self.seed = 0
        self.hidden = False
        self.filled: Row | None = None  # from the form, in place of the row on show

    def change(self, **fields: Any) -> None:
        vars(self).update(fields)
        self.session.refresh()

    def go(self, place: int, saved: bool | None = None) -> None:
        self.saved = self.saved if saved is None else saved
        self.change(place=place % max(self.count, 1), filled=None)

    def fill(self, input_form: InputForm) -> None:
        row, table = row_of(input_form), self.session.corpus.value
        cells = as_typed(row.columns, table.decimal_commas if table else ())
        self.change(filled=replace(row, columns=cells))

    @property
    def examples(self) -> list[Row]:
        return stored.read_examples(self.session.files.extra)

    @property
    def count(self) -> int:
        return len(self.examples if self.saved else self.session.corpus.value or ())

    @property
    def row(self) -> Row:
        table = self.session.corpus.value
        if self.filled is not None or self.place >= self.count:
            return self.filled or Row()
        if self.saved or not table:
            return self.examples[self.place]
        grammar = self.session.grammar
        return as_read(table.row(self.place), grammar.input if grammar else None)

    @property
    def offer(self) -> dict[str, list[TextSource]]:
        return offered_sources(self.session)

    @property
    def waiting(self) -> bool:
        return not (self.slide.current or self.problem)

    @property
    def problem(self) -> str:
        errors = (self.slide.error, *(result.error for result in self._models.values()))
        return next(filter(None, errors), "")

    def keep_example(self, keep: bool) -> None:
        """Add the input on show to the saved examples, or take it out."""
        row = replace(self.row, line=0)
        rows = [each for each in self.examples if each != row] + ([row] if keep else [])
        self.session.set_extra(stored.EXAMPLES, stored.dump_examples(rows))
        if self.saved and not keep:
            self.go(self.place, bool(rows))
        self.session.refresh()

    def verdict(self, text: str) -> bool | None:
        """Whether the expert has called a text right or wrong for this input."""
        wanted = self._expectation(text, True) if text.strip() else None
        known = (e for e in self.session.feature(Expectations).all if isinstance(e, Expectation))
        return next((e.must for e in known if replace(e, must=True, note="") == wanted), None)

    def mark(self, text: str, right: bool) -> None:
        """Mark a text as right or wrong. The same mark a second time takes it away."""
        expectations, again = self.session.feature(Expectations), self.verdict(text) is right
        made = replace(self._expectation(text, right), note=stored.RIGHT if right else stored.WRONG)
        expectations.add(made)
        if again:
            expectations.remove(made)

    def write(self, text: str) -> None:
        made = replace(self._expectation(text.strip(), True), note=stored.WRITTEN)
        self.session.feature(Expectations).add(made)

    def refresh(self) -> None:
        session, grammar, table = self.session, self.session.grammar, self.session.corpus.value
        offered = chain.from_iterable(self.offer.values()) if self.open else ()
        sources = [each for each in offered if each.name in self.names]
        for entry in self._models.keys() - {each.entry for each in sources}:
            session.drop_result(self._models.pop(entry))
        models = {s: self._model(s.entry) for s in sources if s.entry and session.has_texts}
        if not (self.open and grammar) or not all(each.current for each in models.values()):
            self.slide.mark_stale()
            return
        files = {source: model.value.file for source, model in models.items() if model.value}
        pairs = tuple((source, files.get(source)) for source in sources)
        row, labels = self.row, stored.read_labels(session.files.extra)
        data = row.text, row.input, tuple(row.columns.items())
        stamp = grammar.rules_digest, pairs, data, self.seed, self.hidden
        arguments = grammar.files, form_sample(table), labels, pairs, row, self.seed, self.hidden
        self.slide.want(stamp, expert.slide, *arguments)

    def _model(self, entry: ModelEntry) -> Result[Trained]:
        session = self.session
        if entry == session.files.settings:
            return session.model
        if entry not in self._models:
            self._models[entry] = session.add_result("Training", session.pools.experiments)
        session.feature(Models).train(entry, self._models[entry])
        return self._models[entry]

    def _expectation(self, text: str, must: bool) -> Expectation:
        return Expectation.of_row(self.row, self.session.reader, text, must=must)


def offered_sources(session: Session) -> dict[str, list[TextSource]]:
    table = session.corpus.value
    reader = session.reader if table else None
    return TextSources.of(session.files).offer(reader, table.subsets if table else {})
