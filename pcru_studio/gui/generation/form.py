"""The input's form, laid out to take little height."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLayout, QLineEdit, QSizePolicy, QWidget

from pcru_studio.evaluation.presentation.input_form import MOST_PARTS, AnyCell, FormCell, InputForm
from pcru_studio.gui.expert.form import InputFormView
from pcru_studio.gui.expert.item_table import Change, item_table
from pcru_studio.gui.widgets.controls import ElidedLabel, label
from pcru_studio.gui.widgets.flow import Flow, FlowItem
from pcru_studio.gui.widgets.layouts import column, holder, row

_GAP = 6
_LEAST_HEIGHT = 84


class CompactForm(InputFormView):
    """Fields stand side by side under their labels. Like parts share theirs, on a line each."""

    finished = Signal()  # an answer is complete, so there is no need to wait for more keys

    def __init__(self, before: QWidget) -> None:
        """Tab leads into the form from `before`."""
        super().__init__()
        self._before = before
        self._most_height = _LEAST_HEIGHT
        self.setObjectName("compact")
        self.setAccessibleName("The input's form")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def keep_within(self, height: int) -> None:
        self._most_height = max(height, _LEAST_HEIGHT)
        self.updateGeometry()

    def show_form(self, input_form: InputForm) -> None:
        held = next((cell for cell, box in self.boxes.items() if box.hasFocus()), None)
        line = _line_of(self.boxes[held]) if held else None
        cursor, had_focus = line.cursorPosition() if line else 0, self._has_focus()
        if had_focus:
            self.setFocus()  # or it would leave the form with the old boxes
        super().show_form(input_form)
        controls = self._controls()
        for first, second in pairwise([self._before, *controls]):
            QWidget.setTabOrder(first, second)
        if held in self.boxes:
            self.boxes[held].setFocus()
            if line := _line_of(self.boxes[held]):
                line.setCursorPosition(cursor)
        elif had_focus and controls:
            controls[0].setFocus()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        content = self.widget()
        wanted = content.sizeHint() if content else QSize(0, 0)
        if wanted.isValid() and content and content.minimumSizeHint().width() > self.width():
            wanted += QSize(0, self.horizontalScrollBar().sizeHint().height())
        return QSize(200, min(wanted.height(), self._most_height))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QComboBox) and event.type() == QEvent.Type.Wheel:
            event.ignore()  # the wheel scrolls the form, and changes no answer on its way
            return True
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)

    def _has_focus(self) -> bool:
        focus = self.window().focusWidget()
        return focus is not None and self.isAncestorOf(focus)

    def _controls(self) -> list[QWidget]:
        content = self.widget()
        return list(_in_order(content.layout())) if content else []

    def _lay_out(self, input_form: InputForm) -> QLayout:
        parts = input_form.parts
        alike = len({tuple(q.name for q in part.questions) for part in parts}) == 1
        plain = not any(question.columns for part in parts for question in part.questions)
        whole = column(margins=(12, 0, 12, 6), spacing=3)
        if not any(part.questions for part in parts):
            whole.addWidget(label("These rules take no data.", "muted"))
        elif alike and plain and parts[1:] and len(parts[0].questions) <= 8:
            whole.addLayout(self._table())
        else:
            for at in range(len(parts)):
                whole.addLayout(self._part(at))
            if input_form.repeats and len(parts) < MOST_PARTS:
                whole.addLayout(row(self._adder(), None))
        return whole

    def _table(self) -> QLayout:
        form, grid = self.input_form, QGridLayout()
        grid.setHorizontalSpacing(_GAP)
        grid.setVerticalSpacing(2)
        questions = form.parts[0].questions
        if form.repeats and len(form.parts) < MOST_PARTS:
            grid.addWidget(self._adder(), 0, 0, Qt.AlignmentFlag.AlignLeft)
        for place, question in enumerate(questions, 1):
            grid.addWidget(ElidedLabel(question.label, "muted"), 0, place)
            grid.setColumnStretch(place, self._width_for(FormCell(0, question.name)))
        for at in range(len(form.parts)):
            grid.addLayout(self._title(at), at + 1, 0)
            for place, question in enumerate(questions, 1):
                grid.addWidget(self._box(FormCell(at, question.name)), at + 1, place)
        return grid

    def _part(self, at: int) -> QLayout:
        form, made = self.input_form, column(spacing=3)
        questions = form.parts[at].questions
        if form.title(at) and questions:
            made.addLayout(row(self._title(at), None))
        # The lists come last, so that the other fields can share their lines.
        if simple := [FormCell(at, q.name) for q in questions if not q.columns]:
            made.addWidget(Flow([*map(self._field, simple)]))
        for question in (q for q in questions if q.columns):
            made.addWidget(ElidedLabel(question.label, "title"))
            made.addLayout(item_table(form, FormCell(at, question.name), self._box, self._reshape))
        return made

    def _field(self, cell: FormCell) -> FlowItem:
        name, box = ElidedLabel(self.input_form.question(cell).label, "muted"), self._box(cell)
        least = max(self.fontMetrics().horizontalAdvance(name.text()[:30]) + 4, box.minimumWidth())
        return FlowItem(holder(column(name, box, spacing=1)), least, self._width_for(cell))

    def _width_for(self, cell: AnyCell) -> int:
        """The pixels for its label and for most answers. It differs little from row to row."""
        question, measure = self.input_form.question(cell), self.fontMetrics().horizontalAdvance
        answers = sorted((option.label for option in question.options), key=len)
        usual = answers[len(answers) * 3 // 4] if answers else self.input_form.value(cell)
        return max(measure(question.label[:30]), measure(usual[:40]) + 28)

    def _box(self, cell: AnyCell) -> QWidget:
        box = super()._box(cell)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if isinstance(box, QComboBox):
            box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            box.installEventFilter(self)
            box.activated.connect(self.finished)
            longest = max(map(box.itemText, range(box.count())), key=len, default="")
            box.view().setMinimumWidth(self.fontMetrics().horizontalAdvance(longest[:60]) + 30)
        if line := _line_of(box):
            line.setCursorPosition(0)
            line.setPlaceholderText("")  # too long for the box, and in its tooltip
            line.editingFinished.connect(self.finished)
        return box

    def _reshape(self, change: Change) -> None:
        super()._reshape(change)
        self.finished.emit()


def _line_of(box: QWidget) -> QLineEdit | None:
    if isinstance(box, QComboBox):
        return box.lineEdit()
    return box if isinstance(box, QLineEdit) else None


def _in_order(layout: QLayout | None) -> Iterator[QWidget]:
    """A layout's controls, as they were added."""
    for item in map(layout.itemAt, range(layout.count())) if layout else ():
        widget = item.widget() if item else None
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget
        elif isinstance(widget, Flow):
            for each in widget.items:
                yield from _in_order(each.widget.layout())
        elif item:
            yield from _in_order(widget.layout() if widget else item.layout())
