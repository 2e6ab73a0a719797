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
from pcru_studio.workspace.expectations import Expectations
from pcru_studio.workspace.jobs import expert
from pcru_studio.workspace.jobs.generation import HUMAN
from pcru_studio.workspace.jobs.training import Trained
from pcru_studio.workspace.models import Models
from pcru_studio.workspace.runtime.results import Result
from pcru_studio.workspace.session import Feature, Session

FIRST_SOURCES = (HUMAN, "greedy", "roulette")
_SAMPLE = 200  # rows whose values the form suggests


class PresentationState(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.slide: Result[Slide] = session.add("Writing the texts", session.previews)
        self._models: dict[ModelEntry, Result[Trained]] = {}
        self.open = False
        self.reset()

    def reset(self) -> None:
        self.names: list[str] = list(FIRST_SOURCES)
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
        row, extra = replace(self.row, line=0), self.session.files.extra
        rows = [each for each in self.examples if each != row] + [row] * keep
        extra[stored.EXAMPLES] = stored.dump_examples(rows)
        if not rows:
            del extra[stored.EXAMPLES]
        if self.saved and not keep:
            self.go(self.place, bool(rows))
        self.session.refresh()

    def verdict(self, text: str) -> bool | None:
        """Whether the expert has called a text right or wrong for this input."""
        said = self._expectation(text, True) if text.strip() else None
        known = self.session.feature(Expectations).all
        return next((e.must for e in known if replace(e, must=True, note="") == said), None)

    def mark(self, text: str, right: bool) -> None:
        """Marking it so again takes the mark away."""
        expectations, again = self.session.feature(Expectations), self.verdict(text) is right
        made = replace(self._expectation(text, right), note=stored.RIGHT if right else stored.WRONG)
        expectations.add(made)
        if again:
            expectations.remove(made)

    def write(self, text: str) -> None:
        made = replace(self._expectation(text.strip(), True), note=stored.WRITTEN)
        self.session.feature(Expectations).add(made)

    def refresh(self) -> None:
        session, grammar = self.session, self.session.grammar
        offered = chain.from_iterable(self.offer.values()) if self.open else ()
        text_sources = [text_source for text_source in offered if text_source.name in self.names]
        for entry in self._models.keys() - {text_source.entry for text_source in text_sources}:
            session.drop(self._models.pop(entry))
        trained = {
            text_source: self._model(text_source.entry)
            for text_source in text_sources
            if text_source.entry and session.has_texts
        }
        if not (self.open and grammar) or not all(each.current for each in trained.values()):
            self.slide.outdate()
            return
        files = {
            text_source: each.value.file for text_source, each in trained.items() if each.value
        }
        pairs, table = (
            tuple((text_source, files.get(text_source)) for text_source in text_sources),
            session.corpus.value,
        )
        row, labels = self.row, stored.read_labels(session.files.extra)
        data = row.text, row.input, tuple(row.columns.items())
        stamp = grammar.meaning, pairs, data, self.seed, self.hidden
        sample = (
            list(map(table.row, range(0, len(table), len(table) // _SAMPLE + 1))) if table else []
        )
        material = expert.FormMaterial(grammar.files, sample, labels)
        self.slide.want(stamp, expert.slide, material, pairs, row, self.seed, self.hidden)

    def _model(self, entry: ModelEntry) -> Result[Trained]:
        session = self.session
        if entry == session.files.settings:
            return session.model
        if entry not in self._models:
            self._models[entry] = session.add("Training", session.experiments)
        session.feature(Models).train(entry, self._models[entry])
        return self._models[entry]

    def _expectation(self, text: str, must: bool) -> Expectation:
        reader = self.session.grammar.reader if self.session.grammar else None
        return Expectation.of_row(self.row, reader, text, must=must)


def offered_sources(session: Session) -> dict[str, list[TextSource]]:
    table = session.corpus.value
    reader = session.grammar.reader if session.grammar and table else None
    return TextSources.of(session.files).offer(reader, table.subsets if table else {})
