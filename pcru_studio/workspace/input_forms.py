"""The input of the Compare page as a form, kept in step with the selection."""

from collections.abc import Hashable
from operator import itemgetter

from pcru_studio.evaluation.presentation import stored
from pcru_studio.evaluation.presentation.form_to_row import editable_input, row_of
from pcru_studio.evaluation.presentation.input_form import InputForm
from .jobs import input_forms
from .runtime.results import Result
from .session import Feature, Session


class InputFormState(Feature):
    """A form that the user has filled in is never made again from its own input.

    That input may be half typed. Only new rules or another corpus bring new questions.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._result: Result[input_forms.BuiltForm] = session.add_result(
            "Making the form", session.short_jobs
        )
        self._watched = False
        self.reset()

    def reset(self) -> None:
        self.form: InputForm | None = None
        self._problem = ""
        self._basis: Hashable = None  # the rules, corpus and labels behind `form`
        self._filled: str | None = None  # the input that `form` was last filled in to give
        self._of_row: tuple[int, InputForm] | None = None

    def forget_corpus(self) -> None:
        self._filled = self._of_row = None

    @property
    def problem(self) -> str:
        """Why the input cannot be shown as a form."""
        if self.session.selection.as_form and self.session.reader:
            return "An input in rule syntax has no form."
        return self._problem or self._result.error

    def watch(self, on: bool) -> None:
        self._watched = on
        self.refresh()

    def fill(self, form: InputForm) -> None:
        """Generate from a form. One that is as the corpus's row has it stands for that row."""
        self.form, self._filled = form, editable_input(row_of(form))
        is_row = self._of_row == (self.session.selection.row, form)
        self.session.select(typed=None if is_row else self._filled, as_form=False)

    def refresh(self) -> None:
        session, result = self.session, self._result
        grammar, table, chosen = session.grammar, session.corpus.value, session.selection
        outputs = session.outputs.current_value
        if not self._watched:
            return
        if not (grammar and outputs):
            result.mark_stale()
            return
        labels = stored.read_labels(session.files.extra)
        basis = grammar.rules_digest, table and table.digest, tuple(labels.items())
        if chosen.typed != self._filled:
            self._filled = None
        if self._filled is not None and basis == self._basis:
            result.mark_stale()
            return
        row = outputs.row
        result.want_parts(
            (basis, row.input, tuple(row.columns.items())),
            input_forms.build,
            lambda: [(grammar.files, input_forms.form_sample(table), labels, row)],
            itemgetter(0),
        )
        if (built := result.current_value) is None:
            return
        self._basis = basis
        if built.form or self._filled is None:  # a mistake in the form is mended there
            self.form, self._problem = built.form, built.problem
        if built.form and chosen.typed is None:
            self._of_row = chosen.row, built.form
