"""Rating a study's texts in the application. It fills the screen, to hide the studio."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QDialogButtonBox, QLayout, QWidget

from pcru_studio.evaluation.studies.sitting import Sitting
from pcru_studio.evaluation.studies.study import LONGEST_COMMENT, SCALE, Criterion
from pcru_studio.gui.widgets.dialog import FormDialog
from pcru_studio.gui.widgets.parts import button, column, frame, label, row, text_box
from pcru_studio.gui.widgets.words import Words


class RatingDialog(FormDialog):
    def __init__(self, parent: QWidget, sitting: Sitting) -> None:
        super().__init__(parent, sitting.study.title, "Next")
        self._sitting, study = sitting, sitting.study
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Stop for now")
        self.heading, self.facts = label(kind="heading"), label(kind="muted", wrap=True)
        self.text = Words("The text to rate", most_lines=10)
        self.text.setObjectName("rated")
        self.scales = [QButtonGroup(self) for _ in study.criteria]
        self.comment = text_box("Comment", hint="Any comment on this text (optional)")
        self.comment.setMaxLength(LONGEST_COMMENT)
        parts = column(
            label(study.instructions, "muted", wrap=True),
            self.heading,
            self.facts,
            frame("card", column(self.text, margins=(16, 16, 16, 16))),
            *map(self._scale, study.criteria, self.scales),
            self.comment,
            self.buttons,
            spacing=14,
        )
        middle = frame("plain", parts)
        middle.setFixedWidth(760)
        self.setLayout(column(None, row(None, middle, None), row(None, self.problem, None), None))
        self.resize(parent.window().size())
        self._show()

    def use(self) -> bool:
        self._sitting.answer([scale.checkedId() for scale in self.scales], self.comment.text())
        self._show()
        return self._sitting.prompt is None

    def _scale(self, criterion: Criterion, group: QButtonGroup) -> QLayout:
        worst = label(criterion.worst, "muted", wrap=True)
        worst.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        points = row(worst, spacing=6)
        for point in SCALE:
            made = button(str(point), self._check, kind="point")
            made.setCheckable(True)
            made.setAccessibleName(f"{criterion.name} {point}")
            group.addButton(made, point)
            points.addWidget(made)
        points.addWidget(label(criterion.best, "muted", wrap=True), 1)
        points.setStretch(0, 1)
        title = label(f"{criterion.name}: {criterion.question}", "title", wrap=True)
        return column(title, points, spacing=6)

    def _show(self) -> None:
        if prompt := self._sitting.prompt:
            self.heading.setText(self._sitting.heading)
            self.facts.setText("\n".join(prompt.facts))
            self.facts.setVisible(bool(prompt.facts))
            self.text.say(prompt.text)
        for scale in self.scales:
            scale.setExclusive(False)
            for point in scale.buttons():
                point.setChecked(False)
            scale.setExclusive(True)
        self.comment.clear()
        self.scales[0].button(SCALE[0]).setFocus()
        self._check()

    def _check(self) -> None:
        self.confirm.setEnabled(all(scale.checkedId() in SCALE for scale in self.scales))
