"""Rating a study's texts in the application. It fills the screen, to hide the studio."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QDialogButtonBox, QWidget

from pcru_studio.engine.errors import PcruError
from pcru_studio.evaluation.studies.rating import RatingSession
from pcru_studio.evaluation.studies.study import LONGEST_COMMENT, SCALE, Criterion
from pcru_studio.gui.widgets.controls import button, label, set_look, text_box
from pcru_studio.gui.widgets.dialog import FormDialog
from pcru_studio.gui.widgets.layouts import column, frame, row, scroll_area
from pcru_studio.gui.widgets.rich_text import is_long
from pcru_studio.gui.widgets.words import Words

_KEYS = {str(point): point for point in SCALE}
_SHORTCUTS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class RatingDialog(FormDialog):
    def __init__(self, parent: QWidget, rating_session: RatingSession) -> None:
        super().__init__(parent, rating_session.study.title, "Next")
        self._session, study = rating_session, rating_session.study
        stop = self.buttons.button(QDialogButtonBox.StandardButton.Cancel)
        stop.setText("Stop for now")
        stop.setAutoDefault(False)  # or it takes over Enter while Next is disabled
        self.heading, self.facts = label(kind="heading"), label(kind="muted", wrap=True)
        self.text = Words("The text to rate", most_lines=10)
        self.text.setObjectName("rated")
        self.scales = [QButtonGroup(self) for _ in study.criteria]
        self.comment = text_box("Comment", hint="Any comment on this text (optional)")
        self.comment.setMaxLength(LONGEST_COMMENT)
        self._frames = [self._scale(at, each) for at, each in enumerate(study.criteria)]
        self._marked = 0  # the scale that a key rates
        which = " the marked scale" if len(self.scales) > 1 else ""
        keys = f"Keys {SCALE[0]} to {SCALE[-1]} rate{which}, and Enter goes on."
        parts = column(
            label(study.instructions, "muted", wrap=True),
            self.heading,
            self.facts,
            frame("card", column(self.text, margins=(16, 16, 16, 16))),
            column(label(keys, "muted"), *self._frames, spacing=4),
            self.comment,
            self.buttons,
            self.problem,
            spacing=14,
        )
        middle = frame("plain", parts)
        middle.setFixedWidth(760)
        centred = column(None, row(None, middle, None), None, margins=(0, 12, 0, 12))
        self._scroller = scroll_area(centred)
        self.setLayout(column(self._scroller))
        # Next loses Enter with the focus, unless it became the default while in the dialog.
        self.confirm.setDefault(False)
        self.confirm.setDefault(True)
        for each in self.findChildren(QAbstractButton):
            each.installEventFilter(self)
        self.resize(parent.window().size())
        self._show()

    def use(self) -> bool:
        heading = self._session.heading
        try:
            ratings = [scale.checkedId() for scale in self.scales]
            self._session.answer(ratings, self.comment.text())
        finally:
            if self._session.heading != heading:  # an imported file moves it on, too
                self._show()
        return self._session.prompt is None

    def reject(self) -> None:
        """Stop, but first keep the answer if every scale has a rating."""
        if self.confirm.isEnabled():
            try:
                self.use()
            except PcruError as error:
                self.show_problem(str(error))
                self.confirm.setEnabled(False)  # so that a second Stop leaves
                return
        super().reject()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            for at, scale in enumerate(self.scales):
                if watched in scale.buttons():
                    self._mark(at)
        # The first click may have brought another text, and with it another button to this place.
        return event.type() == QEvent.Type.MouseButtonDblClick

    def keyPressEvent(self, event: QKeyEvent) -> None:
        point = _KEYS.get(event.text())
        if not point or self.comment.hasFocus() or event.modifiers() & _SHORTCUTS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.scales[self._marked].button(point).click()
            following = self._frames[self._marked] if self._marked else self.confirm
            self._scroller.ensureWidgetVisible(following)

    def _scale(self, at: int, criterion: Criterion) -> QWidget:
        worst = label(criterion.worst, "muted", wrap=True)
        worst.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        points = row(worst, spacing=6, grow=worst)
        for point in SCALE:
            made = button(str(point), partial(self._rated, at), kind="point")
            made.setCheckable(True)
            made.setAccessibleName(f"{criterion.name} {point}")
            self.scales[at].addButton(made, point)
            points.addWidget(made)
        points.addWidget(label(criterion.best, "muted", wrap=True), 1)
        title = label(f"{criterion.name}: {criterion.question}", "title", wrap=True)
        return frame("scale", column(title, points, margins=(10, 6, 10, 8), spacing=6))

    def _show(self) -> None:
        if prompt := self._session.prompt:
            self.heading.setText(self._session.heading)
            self.facts.setText("\n".join(prompt.facts))
            self.facts.setVisible(bool(prompt.facts))
            rendering = prompt.rendering if prompt.document else None
            set_look(self.text, "long", "yes" if is_long(rendering) else "")
            self.text.say(prompt.text, rendering=rendering)
        for scale in self.scales:
            scale.setExclusive(False)
            for point in scale.buttons():
                point.setChecked(False)
            scale.setExclusive(True)
        self.comment.clear()
        self.heading.setFocus()
        self.confirm.setEnabled(False)
        self._scroller.verticalScrollBar().setValue(0)
        self._mark(0)

    def _mark(self, scale: int) -> None:
        self._marked = scale % len(self.scales)
        for at, each in enumerate(self._frames):
            set_look(each, "marked", "yes" if at == self._marked and len(self.scales) > 1 else "")

    def _rated(self, scale: int) -> None:
        self._mark(scale + 1)
        self.confirm.setEnabled(all(scale.checkedId() in SCALE for scale in self.scales))
