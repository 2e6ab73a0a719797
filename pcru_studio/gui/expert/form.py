"""An input as a form, and as a picture where one helps."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QGridLayout,
    QLayout,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from pcru_studio.evaluation.presentation.domains import INKS, Picture, picture_of
from pcru_studio.evaluation.presentation.input_form import (
    MOST_PARTS,
    AnyCell,
    FormCell,
    InputForm,
    Question,
)
from pcru_studio.gui import theme
from pcru_studio.gui.widgets.controls import (
    Combo,
    ElidedLabel,
    button,
    label,
    set_look,
    text_box,
    tool,
)
from pcru_studio.gui.widgets.layouts import frame, row
from pcru_studio.gui.widgets.text import tooltip
from .item_table import Change, item_table


class InputFormView(QScrollArea):
    """An input's form, with a line for each question and a column for each part."""

    filled = Signal(InputForm)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.input_form = InputForm(None, ())
        self.boxes: dict[AnyCell, QComboBox | QLineEdit] = {}
        self.viewport().setObjectName("plain")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_form(self, input_form: InputForm) -> None:
        self.input_form, self.boxes = input_form, {}
        content = frame("plain", self._lay_out(input_form))
        if old := self.takeWidget():
            old.hide()
            old.setParent(self)
            old.deleteLater()  # its own button may be what called this
        self.setWidget(content)

    def _lay_out(self, input_form: InputForm) -> QLayout:
        alike = len({tuple(q.name for q in part.questions) for part in input_form.parts}) == 1
        # A table needs the form's whole width.
        alike &= not any(q.columns for part in input_form.parts for q in part.questions)
        grid, line = QGridLayout(), 0
        grid.setContentsMargins(14, 8, 14, 8)
        grid.setVerticalSpacing(5)
        for at, part in enumerate(input_form.parts):
            place, line = (at + 1, 0) if alike else (1, line + bool(at))
            grid.setColumnStretch(place, 1)
            if input_form.title(at) and part.questions:
                grid.addLayout(self._title(at), line, place)
            for question in part.questions:
                line, cell = line + 1, FormCell(at, question.name)
                if place == 1:
                    side = Qt.AlignmentFlag.AlignTop if question.columns else Qt.AlignmentFlag(0)
                    grid.addWidget(label(question.label[:40], "muted"), line, 0, side)
                if question.columns:
                    table = item_table(input_form, cell, self._box, self._reshape)
                    grid.addLayout(table, line, place)
                else:
                    grid.addWidget(self._box(cell), line, place)
        if input_form.repeats and len(input_form.parts) < MOST_PARTS:
            grid.addWidget(self._adder(), 0, 0, Qt.AlignmentFlag.AlignLeft)
        if not self.boxes:
            grid.addWidget(label("This generator takes no data.", "muted"), 0, 0)
        grid.setRowStretch(line + 1, 1)
        return grid

    def light(self, cells: Collection[AnyCell]) -> None:
        for cell, box in self.boxes.items():
            set_look(box, "lit", "yes" if cell in cells else "")

    def _adder(self) -> QWidget:
        text = f"Add a {self.input_form.noun.lower()}"
        self.add = button(text, lambda: self._reshape(InputForm.with_part), "plus", "link")
        return self.add

    def _title(self, at: int) -> QLayout:
        title = self.input_form.title(at)
        remove = tool(
            f"Remove {title}", "close", lambda: self._reshape(lambda form: form.without_part(at))
        )
        tools = [remove] if self.input_form.repeats else []
        return row(ElidedLabel(title, "title"), *tools, spacing=0)

    def _box(self, cell: AnyCell) -> QWidget:
        form = self.input_form
        name, question, value = form.name(cell), form.question(cell), form.value(cell)
        box: QComboBox | QLineEdit
        if question.options:
            box = self._chooser(name, cell, question, value)
        else:
            box = text_box(name, value, question.hint)
            box.textEdited.connect(partial(self._set, cell))
        box.setToolTip(tooltip(question.hint))
        box.setMinimumWidth(6 * self.fontMetrics().averageCharWidth() + 30)
        self.boxes[cell] = box
        return box

    def _chooser(self, name: str, cell: AnyCell, question: Question, value: str) -> Combo:
        box = Combo(name, 3)
        box.set_choices((option.label, option.value) for option in question.options)
        if box.findData(value) < 0:
            box.insertItem(0, value, value)
        box.setCurrentIndex(box.findData(value))
        box.setEditable(not question.closed)
        if line := box.lineEdit():
            line.setPlaceholderText(question.hint)
        if completer := box.completer():  # which would otherwise turn a typed $14 into $149.99
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseSensitive)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        values = {option.label: option.value for option in question.options}
        box.currentTextChanged.connect(lambda text: self._set(cell, values.get(text, str(text))))
        return box

    def _set(self, cell: AnyCell, value: str) -> None:
        self.input_form = self.input_form.with_value(cell, value)
        self.filled.emit(self.input_form)

    def _reshape(self, change: Change) -> None:
        bar = self.verticalScrollBar()
        scrolled = bar.value()
        self.show_form(change(self.input_form))
        bar.setValue(scrolled)
        self.filled.emit(self.input_form)


class InputPicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self._lit: Collection[int] = ()
        self.setAccessibleName("A picture of the input")
        self.setMinimumHeight(190)

    def draw(self, input_form: InputForm, lit: Collection[AnyCell] = ()) -> None:
        self.picture, self._lit = picture_of(input_form), {cell.part for cell in lit}
        if self.picture:
            self.setAccessibleName(self.picture.title)
            self.setAccessibleDescription(self.picture.describe())
        self.setVisible(self.picture is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture:
            inks = {ink: getattr(theme.current(), ink) for ink in INKS}
            area = QRectF(self.rect()).adjusted(10, 10, -14, -2)
            size = min(area.height() / 15, self.fontMetrics().height())
            drawing = self.picture.svg(area.width(), area.height(), size, inks, self._lit)
            with QPainter(self) as painter:
                QSvgRenderer(drawing.encode()).render(painter, area)
