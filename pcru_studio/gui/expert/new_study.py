"""Designing a rating study."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import partial
from pathlib import Path
from textwrap import shorten

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from pcru_studio.engine.model.modes import MODES
from pcru_studio.evaluation.presentation.stored import read_labels
from pcru_studio.evaluation.studies import new_study
from pcru_studio.evaluation.studies import study as defaults
from pcru_studio.evaluation.studies.design import describe_design
from pcru_studio.evaluation.studies.new_study import StudyPlan
from pcru_studio.evaluation.studies.rater_pages import pages_folder
from pcru_studio.evaluation.studies.study import parse_criterion
from pcru_studio.evaluation.studies.study_file import SUFFIX
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.task import Task, TaskBar
from pcru_studio.gui.widgets.controls import Combo, button, label, spin_box, text_box
from pcru_studio.gui.widgets.dialog import FormDialog, form
from pcru_studio.gui.widgets.layouts import row
from pcru_studio.gui.widgets.notices import inform
from pcru_studio.gui.widgets.saving import ask_to_save
from pcru_studio.gui.widgets.text import caption
from pcru_studio.project.text_sources import TextSources
from pcru_studio.workspace.jobs import expert
from pcru_studio.workspace.pages import PageId
from pcru_studio.workspace.presentation import offered_sources
from pcru_studio.workspace.studies import StudiesState
from .text_sources import TextSourceMenu

STUDY = ("Study", [SUFFIX])


class NewStudyDialog(FormDialog):
    def __init__(self, parent: QWidget, hub: Hub) -> None:
        super().__init__(parent, "New rating study", "Make the study…")
        self._hub, self._session, self._window = hub, hub.session, parent.window()
        self.task = Task(self, hub, "Making the study")
        self.task.updated.connect(lambda: self.confirm.setEnabled(not self.task.running))
        self.text_sources = TextSourceMenu(self)
        self.text_sources.offer(offered_sources(hub.session), (defaults.HUMAN, *MODES))
        self.text_sources.ticked.connect(self._describe)
        self.systems = button("", self.text_sources)
        self.systems.setObjectName("chooser")
        self.inputs = spin_box("Inputs", 1, new_study.MOST_INPUTS)
        self.raters = spin_box("Raters", 1, new_study.MOST_RATERS)
        for box, value in (self.inputs, 18), (self.raters, 12):
            box.setValue(value)
            box.valueChanged.connect(self._describe)
        self.choose = Combo("How inputs are chosen", 24)
        self.choose.addItems(["at random", "to exercise the most rules"])
        self.design = label(kind="muted", wrap=True)
        self.hold_out = QCheckBox("Train every model without these inputs")
        self.show_input = QCheckBox("Let raters see the data beside each text")
        self.title = text_box("Title", defaults.TITLE)
        self.instructions = _lines("Instructions", defaults.INSTRUCTIONS)
        criteria = "\n".join(" | ".join(astuple(each)) for each in defaults.CRITERIA)
        self.criteria = _lines("Criteria", criteria)
        lines = form(
            ("&Systems", self.systems),
            ("Inputs", row(self.inputs, self.choose, None)),
            ("Raters", row(self.raters, None)),
            ("", self.design),
            ("", self.hold_out),
            ("", self.show_input),
            ("&Title", self.title),
            ("I&nstructions", self.instructions),
            ("&Criteria", self.criteria),
            ("", label("One to a line: name | question | what 1 means | what 7 means", "muted")),
        )
        self.set_content(lines, TaskBar(self.task))
        self.setMinimumWidth(780)
        self._describe()

    def use(self) -> bool:
        session, systems = self._session, self.text_sources.names
        typed = filter(str.strip, self.criteria.toPlainText().splitlines())
        plan = StudyPlan(
            self.inputs.value(),
            self.raters.value(),
            by_rules=bool(self.choose.currentIndex()),
            hold_out=self.hold_out.isChecked(),
            seed=session.selection.seed,
            title=self.title.text(),
            instructions=self.instructions.toPlainText(),
            criteria=tuple(map(parse_criterion, typed)),
        )
        plan.check(systems)
        labels = read_labels(session.files.extra) if self.show_input.isChecked() else None
        path = ask_to_save(self, "Save the study", session.files.name + SUFFIX, [STUDY])
        if path and session.grammar:
            setting = session.grammar.files, session.corpus.value, TextSources.of(session.files)
            arguments = path, plan, *setting, systems, labels
            made = partial(self._made, path)
            self.task.run(expert.new_study, *arguments, done=made, failed=self.show_problem)
        return False

    def _made(self, path: Path, notes: Sequence[str]) -> None:
        self.accept()
        self._session.feature(StudiesState).choose(path)
        self._hub.show_page(PageId.STUDIES)
        advice = (
            f"Send each rater one page from {pages_folder(path)}. Keep {path.name} from them: "
            "it says which text is whose."
        )
        inform(self._window, "The study is ready.", "\n\n".join([advice, *notes]))

    def _describe(self) -> None:
        names = self.text_sources.names
        self.systems.setText(caption(shorten(", ".join(names), 70) or "Choose at least one"))
        sizes = self.inputs.value(), len(names), self.raters.value()
        self.design.setText(describe_design(*sizes) if names else "")


def _lines(name: str, text: str) -> QPlainTextEdit:
    made = QPlainTextEdit(text)
    made.setAccessibleName(name)
    made.setObjectName("card")
    made.setTabChangesFocus(True)
    made.setFixedHeight(4 * made.fontMetrics().lineSpacing() + 12)
    return made
