"""The human text and each mode's, one above another."""

from dataclasses import replace
from functools import partial
from math import ceil

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QMenu, QWidget

from pcru_studio.authoring.expectations import Expectation
from pcru_studio.engine.corpus.export import export_table, table_text
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.model.modes import ALL_MODES, MODES
from pcru_studio.engine.systems.registry import SYSTEMS
from pcru_studio.engine.wording import counted
from pcru_studio.gui import theme
from pcru_studio.gui.corrections.menu import CorrectionMenu
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets import saving
from pcru_studio.gui.widgets.controls import (
    Chip,
    ElidedLabel,
    button,
    check_box,
    check_item,
    label,
    tool,
)
from pcru_studio.gui.widgets.layouts import column, header, holder, row, scroll_area
from pcru_studio.gui.widgets.notices import complain
from pcru_studio.gui.widgets.words import Look, Words
from pcru_studio.project.open_files import is_synthetic
from pcru_studio.workspace.expectations import Expectations
from pcru_studio.workspace.jobs.generation import HUMAN, MODE_HINTS, Output, Outputs
from pcru_studio.workspace.jobs.steps import Stretch
from pcru_studio.workspace.other_systems import OtherSystems
from pcru_studio.workspace.selection import ChoiceSubject
from pcru_studio.workspace.wording import duration

TITLES = ("Mode", "Text", "Words", "Seconds")
_AROUND_TEXT, _BESIDE_TEXT = 9, 44  # pixels of margins and borders


class Texts(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._session = hub, hub.session
        self._drawn = LastDrawn()
        self._outputs: Outputs | None = None
        self._added: TextLine | None = None  # kept in view until a scroll or a change of texts
        self.lines = {mode: TextLine(mode) for mode in MODE_HINTS}
        for mode, line in self.lines.items():
            line.words.chosen.connect(partial(self._word_chosen, mode))
            line.menu.addAction("The Input Must Give This", partial(self._expect, mode, True))
            line.menu.addAction("It Must Never Give This", partial(self._expect, mode, False))
        self.corrections = {
            mode: CorrectionMenu(hub, self.lines[mode].words, partial(self._origin, mode))
            for mode in ALL_MODES
        }
        self._other_systems = hub.session.feature(OtherSystems)
        self.others = QMenu(self)
        self.others.aboutToShow.connect(self._list_others)
        self.also = button("More", self.others, "plus", "link")
        self.also.setToolTip("Show the consensus mode, or other systems, beside these.")
        hint = "Rules have only the weights written on them."
        self.untrained = Chip("Untrained", "warning", hint)
        self.legend = ElidedLabel(kind="muted")
        self.source = check_box("Source", "Show the texts with their markup.", self._show_source)
        menu = QMenu(self)
        menu.addAction("Copy the texts", self.copy)
        menu.addAction("Export as CSV…", self.export)
        more = tool("Copy or export the texts", "tray-arrow-down", menu)
        tools = self.source, self.also, more
        self._top = header(label("Texts", "title"), self.untrained, self.legend, None, *tools)
        self._scroller = scroller = scroll_area(column(*self.lines.values()))
        # A new line has its place only once the layout has run, and grows when its text comes.
        scroller.verticalScrollBar().rangeChanged.connect(self._show_added)
        scroller.verticalScrollBar().actionTriggered.connect(self._forget_added)
        self.setLayout(column(self._top, scroller))

    def usual_height(self) -> int:
        """The room for the human text and each usual mode's, at three lines each."""
        text = 3 * ceil(QFontMetricsF(self.font()).height()) + _AROUND_TEXT
        return self._top.sizeHint().height() + (1 + len(MODES)) * text

    def height_at(self, width: int) -> int:
        """The room that the texts need, which their widgets know only once they are laid out."""
        shown = self._outputs.texts if self._outputs else ()
        heights = (self.lines[each.mode].height_at(width, each.plain) for each in shown)
        return self._top.sizeHint().height() + sum(heights)

    def refresh(self, outputs: Outputs) -> None:
        self.untrained.setVisible(not outputs.trained)
        entry = self._session.files.corpus
        synthetic = entry is not None and is_synthetic(entry)
        others = self._other_systems.outputs()
        if self._drawn.changed("own outputs", outputs):
            self._forget_added()
        if self._drawn.changed("outputs", outputs, synthetic, others):
            self._outputs = replace(outputs, texts=(*outputs.texts, *others))
            present = {output.mode: output for output in self._outputs.texts}
            widest = max(["synthetic", *present], key=len) + "XX"
            self.lines[HUMAN].name.setText(source_name(synthetic))
            for mode, line in self.lines.items():
                if mode in present and line.isHidden() and mode != HUMAN:
                    self._added = line
                line.setVisible(mode in present)
                line.name.setFixedWidth(self.fontMetrics().horizontalAdvance(widest))
                if mode in present:
                    line.show_output(present[mode], self.source.isChecked())
            self.source.setVisible(any(output.rendering for output in present.values()))
            first = self.lines[outputs.texts[0].mode].name.text()
            self.legend.setText(
                f"Underlined words differ from the {first} text. Click any word to see why."
            )
        subject = self._session.selection.subject
        if self._drawn.changed("subject", outputs, subject):
            for mode, line in self.lines.items():
                if isinstance(subject, ChoiceSubject) and subject.mode == mode:
                    line.words.light(outputs.of(mode).choices[subject.choice].stretch)
                else:
                    line.words.light(None)

    def copy(self) -> None:
        QApplication.clipboard().setText(table_text(TITLES, self._cells(), "\t"))

    def export(self) -> None:
        write = partial(export_table, header=TITLES, rows=self._cells())
        saving.export(self, "Export the texts", "texts.csv", [saving.CSV], write)

    def _show_source(self, on: bool) -> None:
        for output in self._outputs.texts if self._outputs else ():
            self.lines[output.mode].show_output(output, on)

    def _show_added(self) -> None:
        if self._added and self._added.isVisible():
            self._scroller.ensureWidgetVisible(self._added)

    def _forget_added(self) -> None:
        self._added = None

    def _cells(self) -> list[tuple[object, ...]]:
        return [
            (self.lines[output.mode].name.text(), output.text, output.length, output.seconds)
            for output in (self._outputs.texts if self._outputs else ())
        ]

    def _list_others(self) -> None:
        session, other_systems = self._session, self._other_systems
        self.others.clear()
        consensus = check_item(self.others, "The Consensus Mode", session.selection.consensus)
        consensus.toggled.connect(lambda on: session.select(consensus=on))
        self.others.addSeparator()
        for name in other_systems.offered:
            action = check_item(self.others, SYSTEMS[name].title, name in other_systems.shown)
            action.toggled.connect(partial(other_systems.show, name))

    def _origin(self, mode: str) -> tuple[Row, str, int] | None:
        """A text that has been overridden, or is from rule syntax, is no row's own."""
        outputs, chosen = self._session.outputs.current_value, self._session.selection
        is_own = not (chosen.as_form or any(each.mode == mode for each in chosen.overrides))
        return (
            (outputs.row, mode, chosen.seed)
            if outputs and is_own and outputs.of(mode).words
            else None
        )

    def _expect(self, mode: str, must: bool, *_: object) -> None:
        session, outputs = self._session, self._outputs
        assert outputs and session.grammar
        text = outputs.of(mode).text
        made = Expectation.of_row(outputs.row, session.grammar.reader, text, must=must)
        try:
            session.feature(Expectations).add(replace(made, as_form=session.selection.as_form))
        except PcruError as error:
            complain(self, "The expectation was not added.", str(error))
        self._hub.command_wanted.emit("expectations")

    def _word_chosen(self, mode: str, word: int) -> None:
        if self._outputs:
            output = self._outputs.of(mode)
            choice = output.word_choices[word]
            self._session.select(subject=ChoiceSubject(mode, choice))
            self.lines[mode].words.light(output.choices[choice].stretch)
            self._hub.reveal_rule(output.choices[choice].rule)


def source_name(synthetic: bool) -> str:
    """What to call the corpus's own text: not "human", if a program wrote it."""
    return "synthetic" if synthetic else HUMAN


class TextLine(QFrame):
    def __init__(self, mode: str) -> None:
        super().__init__()
        self.setObjectName("line")
        self.name = label(mode, "title")
        self.name.setToolTip(MODE_HINTS[mode])
        self.words = Words(f"The {mode} text", most_lines=8)
        self.length, self.time = label(kind="muted"), label(kind="muted")
        self.menu = QMenu(self)
        self.expect = tool("Keep as an expectation", "check-all", self.menu)
        for part, widest in (self.length, "000 words"), (self.time, "<0.1 ms"):
            part.setFixedWidth(self.fontMetrics().horizontalAdvance(widest) + 2)
            part.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.time.setToolTip("The time to generate this text, once the generator has warmed up.")
        self._sides = (
            holder(row(_Swatch(mode), self.name, spacing=6)),
            holder(row(self.length, self.time, self.expect, spacing=6)),
        )
        before, after = self._sides
        for side in self._sides:
            side.setFixedHeight(after.sizeHint().height())
        self._row = row(
            before, self.words, after, margins=(12, 1, 8, 1), spacing=6, grow=self.words
        )
        self.setLayout(self._row)

    def height_at(self, width: int, text: str) -> int:
        before, after = (side.sizeHint() for side in self._sides)
        area = QRect(0, 0, width - before.width() - after.width() - _BESIDE_TEXT, 0)
        wrapped = self.fontMetrics().boundingRect(area, Qt.TextFlag.TextWordWrap, text[:2000])
        return max(wrapped.height() + _AROUND_TEXT, after.height() + 3)

    def show_output(self, output: Output, as_source: bool) -> None:
        if output.problem:
            self.words.remark(output.problem)
        elif not output.text:
            self.words.remark("(an empty text)")
        else:
            clickable = output.words if output.word_choices else ()
            marks: list[tuple[Stretch, Look]] = [(s, "different") for s in output.differences]
            self.words.say(output.text, clickable, marks, None if as_source else output.rendering)
        # The middle of a long document may be out of view.
        level = Qt.AlignmentFlag.AlignTop if "\n" in output.plain else Qt.AlignmentFlag.AlignVCenter
        for side in self._sides:
            self._row.setAlignment(side, level)
        self.expect.setEnabled(bool(output.text.strip()))
        self.length.setText("" if output.problem else counted(output.length, "word"))
        self.time.setText("" if output.seconds is None else duration(output.seconds))


class _Swatch(QLabel):
    def __init__(self, mode: str) -> None:
        super().__init__()
        self._colour = theme.mode_colour(mode)
        self.setFixedSize(12, 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._colour)
            painter.drawRoundedRect(QRectF(0, 1, 10, 10), 3, 3)
