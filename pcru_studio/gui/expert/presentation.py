"""The presentation: data on the left and texts on the right, with no rule in sight."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QShortcut
from PySide6.QtWidgets import QLayout, QWidget

from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.wording import count_text
from pcru_studio.evaluation.presentation.input_form import AnyCell, InputForm
from pcru_studio.evaluation.presentation.slides import Slide, letter
from pcru_studio.evaluation.presentation.stored import read_labels
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.keys import shortcuts, with_key
from pcru_studio.gui.widgets.controls import Combo, button, check_box, label, text_box, tool
from pcru_studio.gui.widgets.layouts import column, frame, page_bar, row, scroll_area, splitter
from pcru_studio.gui.widgets.notices import Banner, complain
from pcru_studio.gui.widgets.text import clipped
from pcru_studio.project.open_files import is_synthetic
from pcru_studio.workspace.presentation import PresentationState
from .form import InputFormView, InputPicture
from .text_card import TextCard
from .text_sources import TextSourceMenu
from .wordings import WordingReview

_POINT = "Point at a phrase to see the data behind it."
_LONGEST_FACTS = 300  # characters; a total may come from very many items


class Presentation(QWidget):
    def __init__(self, parent: QWidget, hub: Hub) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setObjectName("presentation")
        self._session, self._drawn = hub.session, LastDrawn()
        self._state = state = hub.session.feature(PresentationState)
        self.cards: list[TextCard] = []
        self.form, self.picture = InputFormView(), InputPicture()
        self.form.filled.connect(state.fill)
        self.form.filled.connect(self.picture.draw)
        self.banner, self.behind = Banner(), label(_POINT, "muted", wrap=True)
        self.better = text_box("A better text", hint="Could it be said better? Type it here.")
        self.better.returnPressed.connect(self._write)
        self.send = button("Give to the author", self._write)
        self._texts = column(None, spacing=10)
        scroller = scroll_area(self._texts)
        data = column(self.picture, self.form, margins=(2, 2, 2, 2))
        data.setStretch(0, 4)
        data.setStretch(1, 5)
        texts = column(self.banner, scroller, self.behind, row(self.better, self.send), spacing=8)
        halves: dict[QWidget, int] = {frame("card", data): 48, frame("plain", texts): 52}
        parts = splitter("presentation", halves, across=True, ruled=False)
        top = self._controls()
        self.wordings = WordingReview(hub)
        examples = frame("plain", column(top, parts, spacing=12, grow=parts))
        self.bar, pages = page_bar("Pages", {"Examples": examples, "Wordings": self.wordings})
        whole = column(row(self.bar, None), pages, margins=(16, 8, 16, 16), spacing=8, grow=pages)
        self.setLayout(whole)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.resize(1320, 700)
        for command, does in (
            ("next_example", self._next),
            ("previous_example", self._previous),
            ("full_screen", self._switch_screen),
            ("leave_presentation", self.close),
        ):
            for key in shortcuts(command):
                QShortcut(key, self, does)
        hub.changed.connect(self._refresh)

    def _controls(self) -> QLayout:
        state = self._state
        self.source = Combo("Examples", 14)
        self.source.activated.connect(lambda: state.go(0, self.source.currentData()))
        self.earlier = tool(
            with_key("Previous", "previous_example"), "chevron-left", self._previous
        )
        self.later = tool(with_key("Next", "next_example"), "chevron-right", self._next)
        self.place = label(kind="title")
        hint = "Keep this data among the saved examples."
        self.keep = check_box("Saved", hint, state.keep_example)
        self.text_sources = menu = TextSourceMenu(self)
        menu.aboutToShow.connect(lambda: menu.offer(state.offer, state.names))
        menu.ticked.connect(lambda names: state.change(names=names))
        shown = button("Texts shown", menu, "text-box-multiple-outline")
        self.hide_names = button("", lambda: state.change(hidden=not state.hidden), "eye-outline")
        self.vary = button("Vary", lambda: state.change(seed=state.seed + 1), "dice-5-outline")
        screen = tool(with_key("Full screen", "full_screen"), "fullscreen", self._switch_screen)
        steps = (self.source, self.earlier, self.place, self.later, self.keep)
        return row(*steps, None, shown, self.hide_names, self.vary, screen)

    def begin(self) -> None:
        """Open at the saved examples, or else at the row that the studio has selected."""
        state = self._state
        read_labels(self._session.files.extra)  # to refuse spoilt ones before anything shows
        saved, state.open = bool(state.examples), True
        self.bar.setCurrentIndex(0)
        self.show()
        self.raise_()
        self.activateWindow()
        state.go(0 if saved else self._session.selection.row, saved)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._state.change(open=False)

    def _refresh(self) -> None:
        state, slide = self._state, self._state.slide.value
        if not state.open:
            return
        self._show_controls()
        waiting = "Getting the texts ready…" if state.waiting and not state.slide.running else ""
        self.banner.say(state.problem or waiting or (slide.problem if slide else ""))
        if slide and state.slide.current and self._drawn.changed("slide", slide):
            self._show_slide(slide)
        for card in self.cards:
            card.setEnabled(not waiting)
            card.show_verdict(state.verdict(card.slide_text.original))

    def _show_controls(self) -> None:
        state, files = self._state, self._session.files
        self.setWindowTitle(files.name)
        self.bar.setVisible(files.corpus is not None or self.wordings.isVisible())
        sources = {"Saved examples": True} if state.examples else {}
        if files.corpus:
            sources["Synthetic examples" if is_synthetic(files.corpus) else "Real examples"] = False
        if self._drawn.changed("sources", sources):
            self.source.set_choices(sources.items())
        self.source.setCurrentIndex(self.source.findData(state.saved))
        for part in self.source, self.earlier, self.later, self.place:
            part.setVisible(bool(sources))
        changed = "" if state.filled is None else ", changed"
        self.place.setText(f"{count_text(state.place + 1)} of {count_text(state.count)}{changed}")
        self.keep.setChecked(replace(state.row, line=0) in state.examples)
        self.hide_names.setText("Reveal which is which" if state.hidden else "Hide which is which")

    def _show_slide(self, slide: Slide) -> None:
        state = self._state
        if state.filled is None and self._drawn.changed("form", slide.input_form, slide.row):
            self.form.show_form(slide.input_form or InputForm(None, ()))
        elif state.filled is not None:
            self._drawn.changed("form")
        for card in self.cards:
            card.hide()
            card.deleteLater()
        self.cards = [
            TextCard(slide_text, letter(at) if state.hidden else slide_text.title)
            for at, slide_text in enumerate(slide.texts)
        ]
        for at, card in enumerate(self.cards):
            card.pointed.connect(self._point)
            card.marked.connect(partial(self._keep_verdict, state.mark, card.slide_text.original))
            self._texts.insertWidget(at, card)
        self._point(None)

    def _point(self, cells: Collection[AnyCell] | None) -> None:
        at_fault = [cell for card in self.cards for cell in card.slide_text.at_fault]
        self.form.light(at_fault if cells is None else cells)
        self.picture.draw(self.form.input_form, cells or ())
        lines = self.form.input_form.facts(cells or ())
        facts = clipped(" ".join(f"{line}." for line in lines), _LONGEST_FACTS)
        self.behind.setText(_POINT if cells is None else facts or "No data decides these words.")

    def _write(self) -> None:
        if self.better.text().strip() and self._keep_verdict(self._state.write, self.better.text()):
            self.better.clear()
            self.behind.setText("Thank you. The author has your text.")

    def _keep_verdict(self, keep: Callable[..., None], *verdict: object) -> bool:
        try:
            keep(*verdict)
        except PcruError as error:
            complain(self, "This could not be kept.", str(error))
            return False
        return True

    def _next(self) -> None:
        self._step(1)

    def _previous(self) -> None:
        self._step(-1)

    def _step(self, direction: int) -> None:
        if self.wordings.isVisible():
            self.wordings.step(direction)
        else:
            self._state.go(self._state.place + direction)

    def _switch_screen(self) -> None:
        self.showNormal() if self.isFullScreen() else self.showFullScreen()
