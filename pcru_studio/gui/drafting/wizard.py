"""New project from corpus: confirm the columns, review the draft, and open it."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QDialogButtonBox, QStackedWidget, QWidget

from pcru_studio.authoring.drafting.choices import DEFAULT_RULES, FEWEST_RULES, MOST_RULES, Choices
from pcru_studio.authoring.drafting.draft import Draft
from pcru_studio.engine.corpus.files import FilePreview
from pcru_studio.engine.records.readers import READERS
from pcru_studio.engine.wording import counted
from pcru_studio.gui.corpus.choose_columns import OTHER_COLUMNS, ColumnChooser
from pcru_studio.gui.generation.inputs import MOST_SEED
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.task import Task, TaskBar
from pcru_studio.gui.widgets.controls import Combo, label, spin_box
from pcru_studio.gui.widgets.dialog import FormDialog
from pcru_studio.gui.widgets.layouts import column, frame, holder, page_bar, row
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.jobs import drafting
from .field_review import FieldReview
from .sample_texts import ReviewNotes, SampleTexts

_REVIEW = (
    "Read the texts beside their data. They follow each correction: change a field's use, "
    "move a word to the field that it says, or untick a wording that is wrong for its value."
)
_STARTER = (
    "There are no texts to learn from, so each field gets a plain sentence for you to reword."
)


class DraftWizard(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        hub: Hub,
        entry: CorpusEntry,
        preview: FilePreview,
        open_draft: Callable[[ProjectFiles], None],
    ) -> None:
        super().__init__(parent, "New project from corpus", "")
        self._open_draft, self._choices = open_draft, Choices()
        self._draft: Draft | None = None  # the one for `_choices`, once it has arrived
        self._is_wanted = False  # it opens as soon as it does
        self._title = ""
        self.task = Task(self, hub, "Drafting")
        self.task.updated.connect(self._show_state)
        self.heading = label(kind="heading", wrap=True)
        guessed = replace(preview, text_column=preview.text_column or preview.likely_text_column)
        self.columns = ColumnChooser(hub, entry, guessed, OTHER_COLUMNS, "None: write a starter")
        self.columns.problem_changed.connect(self.block)
        self.reader = Combo("Reader", 24)
        self.reader.addItem("(Guess it from the data)", None)
        for name, reader in READERS.items():
            self.reader.addItem(f"{name}: {reader.hint}" if reader.hint else name, name)
        self.columns.lines.addRow("&Reader", self.reader)
        self.fields, self.samples, self.to_review = FieldReview(), SampleTexts(), ReviewNotes()
        self.fields.corrected.connect(self._follow)
        self.rules = spin_box("Rule budget", FEWEST_RULES, MOST_RULES, "The most rules to write.")
        self.rules.setValue(DEFAULT_RULES)
        self.seed = spin_box("Seed", 0, MOST_SEED, "For sampling a large corpus.")
        for box in self.rules, self.seed:
            box.editingFinished.connect(self._follow)
        self.budget = holder(row(label("Rule budget"), self.rules, label("Seed"), self.seed, None))
        self.bar, results = page_bar(
            "Draft", {"Sample texts": self.samples, "To review": self.to_review}
        )
        self.advice = label(kind="muted", wrap=True)
        halves = row(
            column(self.fields, self.budget, spacing=8),
            column(self.bar, results, spacing=6),
            spacing=12,
        )
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.columns)
        self.pages.addWidget(frame("plain", column(self.advice, halves, spacing=10, grow=halves)))
        self.back = self.buttons.addButton("Back", QDialogButtonBox.ButtonRole.ResetRole)
        self.back.setAutoDefault(False)  # or Enter goes back once the focus has passed to it
        self.back.clicked.connect(self._go_back)
        self.set_content(self.heading, self.pages, TaskBar(self.task))
        self.resize(1040, 660)
        self._show_state()

    def use(self) -> bool:
        if not self.pages.currentIndex():
            self._run(Choices(self.reader.currentData(), self.rules.value(), self.seed.value()))
            return False
        self._follow(again=not self.task.running)
        if self._draft:
            self._finish(self._draft)
        else:
            self._is_wanted = True
            self._show_state()
        return False

    def _follow(self, *, again: bool = False) -> None:
        """Draft anew if the corrections have changed or, with `again`, if the last try failed."""
        uses, owners, struck = self.fields.corrections()
        wanted = Choices(
            self._choices.reader, self.rules.value(), self.seed.value(), uses, owners, struck
        )
        if self.pages.currentIndex() and (wanted != self._choices or (again and not self._draft)):
            self._run(wanted)

    def _run(self, choices: Choices) -> None:
        self._choices, self._draft, self._is_wanted = choices, None, False
        self.show_problem("")
        self.task.run(
            drafting.draft, self.columns.entry, choices, done=self._review, failed=self._failed
        )

    def _failed(self, problem: str) -> None:
        self._is_wanted = False
        self.show_problem(problem)
        self._show_state()

    def _review(self, draft: Draft) -> None:
        self._draft = draft
        if self._is_wanted:
            self._finish(draft)
            return
        if self.pages.currentIndex():
            self.fields.follow(draft.fields)
        else:
            self.fields.show_fields(draft.fields, from_texts=not draft.is_starter)
        self.samples.show_samples(draft.samples)
        self.to_review.show_notes(draft)
        self.bar.setTabText(1, f"To review ({len(draft.notes) + len(draft.to_review)})")
        self.advice.setText(_STARTER if draft.is_starter else _REVIEW)
        self.budget.setVisible(not draft.is_starter)
        size = f"{counted(draft.rules, 'rule')} from {counted(draft.rows, 'row')}"
        self._title = f"Review the {'starter' if draft.is_starter else 'draft'}: {size}"
        self.pages.setCurrentIndex(1)
        self._show_state()

    def _finish(self, draft: Draft) -> None:
        files = drafting.drafted_project(self.columns.entry, draft.text)
        self.accept()
        self._open_draft(files)

    def _go_back(self) -> None:
        self.task.cancel()
        self.pages.setCurrentIndex(0)
        self._show_state()

    def _show_state(self) -> None:
        reviewing, running = bool(self.pages.currentIndex()), self.task.running
        self.heading.setText(self._title if reviewing else self.columns.question)
        waiting = running and (self._is_wanted or not reviewing)
        self.confirm.setText("Drafting…" if waiting else "Open the draft" if reviewing else "Draft")
        self.confirm.setEnabled(not waiting)
        self.confirm.setDefault(True)  # another button takes that over while this one is disabled
        self.pages.setEnabled(not waiting)
        self.samples.setEnabled(not running)  # they are out of date
        self.back.setVisible(reviewing)
