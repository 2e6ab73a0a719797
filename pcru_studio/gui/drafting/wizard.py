"""New project from corpus: confirm the columns, review the fields, and open the draft."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import (
    QComboBox,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QStackedWidget,
    QWidget,
)

from pcru_studio.authoring.drafting.choices import (
    DEFAULT_RULES,
    FEWEST_RULES,
    MOST_RULES,
    USES,
    Choices,
    FieldUse,
)
from pcru_studio.authoring.drafting.draft import Draft
from pcru_studio.authoring.drafting.fields import DraftField
from pcru_studio.engine.corpus.files import FilePreview
from pcru_studio.engine.records.readers import READERS
from pcru_studio.engine.wording import counted
from pcru_studio.gui.corpus.choose_columns import OTHER_COLUMNS, ColumnChooser
from pcru_studio.gui.generation.inputs import MOST_SEED
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.task import Task, TaskBar
from pcru_studio.gui.widgets.controls import Combo, label, spin_box, text_box
from pcru_studio.gui.widgets.dialog import FormDialog
from pcru_studio.gui.widgets.layouts import column, frame, row
from pcru_studio.project.open_files import ProjectFiles
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.jobs import drafting

_REVIEW = (
    "A required field is said in every text that has it, and an optional one where the corpus "
    "would. A field's words are said only with it. Move a word that is wrong, or add one."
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
        self._draft: Draft | None = None
        self.task = Task(self, hub, "Drafting")
        self.task.updated.connect(self._show_state)
        self.heading = label(kind="heading", wrap=True)
        guessed = replace(preview, text_column=preview.text_column or preview.likely_text_column)
        self.columns = ColumnChooser(hub, entry, guessed, OTHER_COLUMNS)
        self.columns.problem_changed.connect(self.block)
        self.reader = Combo("Reader", 24)
        self.reader.addItem("(Guess it from the data)", None)
        for name, reader in READERS.items():
            self.reader.addItem(f"{name}: {reader.hint}" if reader.hint else name, name)
        self.columns.lines.addRow("&Reader", self.reader)
        self.fields = FieldReview()
        self.rules = spin_box("Rule budget", FEWEST_RULES, MOST_RULES, "The most rules to write.")
        self.rules.setValue(DEFAULT_RULES)
        self.seed = spin_box("Seed", 0, MOST_SEED, "For sampling a large corpus.")
        budget = row(label("Rule budget"), self.rules, label("Seed"), self.seed, None)
        self.notes = label(kind="muted", wrap=True)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.columns)
        self.pages.addWidget(frame("plain", column(self.notes, self.fields, budget, spacing=10)))
        self.back = self.buttons.addButton("Back", QDialogButtonBox.ButtonRole.ResetRole)
        self.back.setAutoDefault(False)  # or Enter goes back once the focus has passed to it
        self.back.clicked.connect(self._go_back)
        self.set_content(self.heading, self.pages, TaskBar(self.task))
        self.resize(820, 580)
        self._show_state()

    def use(self) -> bool:
        if not self.pages.currentIndex():
            self._choices = Choices(self.reader.currentData(), self.rules.value())
            self._run(self._choices, self._review)
            return False
        assert self._draft
        uses, owners = self.fields.corrections()
        wanted = Choices(self._choices.reader, self.rules.value(), self.seed.value(), uses, owners)
        if wanted == self._choices:
            self._finish(self._draft)
        else:
            self._run(wanted, self._finish)
        return False

    def _run(self, choices: Choices, done: Callable[[Draft], None]) -> None:
        self.task.run(
            drafting.draft, self.columns.entry, choices, done=done, failed=self.show_problem
        )

    def _review(self, draft: Draft) -> None:
        self._draft = draft
        self.fields.show_fields(draft.fields)
        self.notes.setText(" ".join([_REVIEW, *draft.notes]))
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
        draft = self._draft if self.pages.currentIndex() else None
        if draft:
            size = f"{counted(draft.rules, 'rule')} from {counted(draft.rows, 'row')}"
            self.heading.setText(f"Review the fields: {size}, read as {draft.reader}")
        else:
            self.heading.setText(self.columns.question)
        running = self.task.running
        self.confirm.setText("Drafting…" if running else "Open the draft" if draft else "Draft")
        self.confirm.setEnabled(not running)
        self.confirm.setDefault(True)  # another button takes that over while this one is disabled
        self.pages.setEnabled(not running)
        self.back.setVisible(draft is not None)


class FieldReview(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.lines: dict[str, tuple[DraftField, QComboBox, QLineEdit]] = {}

    def show_fields(self, fields: Sequence[DraftField]) -> None:
        grid = QGridLayout()
        grid.setColumnStretch(3, 1)
        grid.setHorizontalSpacing(12)
        grid.setRowStretch(len(fields) + 1, 1)
        for at, title in enumerate(("Field", "Said", "Use", "Its words")):
            grid.addWidget(label(title, "muted"), 0, at)
        self.lines = {}
        for line, field in enumerate(fields, 1):
            use = Combo(f"Use of {field.name}", 8)
            use.addItems(USES)
            use.setCurrentText(field.use)
            words = text_box(f"Words of {field.name}", " ".join(field.words))
            parts = (label(field.name[:40], "title"), label(field.how_said, "muted"), use, words)
            for at, part in enumerate(parts):
                grid.addWidget(part, line, at)
            use.setVisible(not field.decides_sentences)
            words.setVisible(not field.decides_sentences)
            self.lines[field.name] = field, use, words
        self.setWidget(frame("card", grid))

    def corrections(self) -> tuple[dict[str, FieldUse], dict[str, str]]:
        uses, dropped, added = {}, dict[str, str](), dict[str, str]()
        for name, (field, use, words) in self.lines.items():
            if use.currentText() != field.use:
                uses[name] = USES[use.currentIndex()]
            typed = words.text().casefold().split()
            dropped |= {word: "" for word in field.words if word not in typed}
            added |= {word: name for word in typed if word not in field.words}
        return uses, dropped | added
