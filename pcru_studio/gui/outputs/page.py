"""The Outputs page: whose texts are shown, how many are approved, and the two lists."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QStackedWidget

from pcru_studio.authoring.proofreading.flags import FLAGS
from pcru_studio.authoring.proofreading.patterns import Pattern
from pcru_studio.engine.corpus import files, output_file
from pcru_studio.engine.model.modes import ALL_MODES, SEEDED_MODES
from pcru_studio.engine.wording import counted, share_text
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.panel import Panel, Results
from pcru_studio.gui.task import Task
from pcru_studio.gui.widgets.controls import (
    Combo,
    ElidedLabel,
    ProgressBar,
    delay,
    label,
    search_box,
    set_number,
    spin_box,
    tool,
)
from pcru_studio.gui.widgets.layouts import column, frame, holder, page_bar, row
from pcru_studio.gui.widgets.notices import Banner, EmptyState
from pcru_studio.gui.widgets.saving import ask_to_open, ask_to_save
from pcru_studio.project.open_files import corpus_title
from pcru_studio.project.project_file import CorpusEntry
from pcru_studio.workspace.jobs import outputs
from pcru_studio.workspace.outputs import NO_TEXT, OutputsState
from pcru_studio.workspace.pages import PageId
from .opened_text import OpenedTextView
from .pattern_list import PatternList
from .text_list import TextList

_FILTERS = "unread", "approved", "rejected", *FLAGS, NO_TEXT
_OPEN = "Open a data file…"


class OutputsPage(Panel):
    page_id = PageId.OUTPUTS
    title = "Outputs"
    glyph = "text-box-check-outline"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._state = self.session.feature(OutputsState)
        self._saving = Task(self, hub, "Saving the texts", "The file was not saved.")
        self.patterns, self.texts = PatternList(hub, self), TextList(hub)
        self.patterns.rows_wanted.connect(self._show_rows)
        self.opened, self.notice = OpenedTextView(hub), Banner()
        self.bar, lists = page_bar("Lists", {"Patterns": self.patterns, "Texts": self.texts})
        self._tools = tools = QStackedWidget()
        for page in self.patterns, self.texts:
            tools.addWidget(frame("plain", page.tools))
            page.table.source.modelReset.connect(delay(self, 0, self._changed).start)
        self.bar.currentChanged.connect(self._turned)
        self.search = search_box("Search")
        self._pause = delay(self, 120, self._search)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.filter = Combo("Filter", 11)
        self.filter.set_choices([("All", ""), *((name.capitalize(), name) for name in _FILTERS)])
        self.filter.activated.connect(self._filtered)
        self.unread = label(kind="muted")
        parts = self.bar, self.search, self.filter, self.unread
        narrowing = row(*parts, margins=(8, 0, 8, 4), grow=self.search)
        below = column(row(tools, margins=(12, 6, 8, 2)), self.opened)
        content = column(frame("line", narrowing), lists, frame("footer", below), grow=lists)
        self.body = EmptyState(holder(content), self.glyph)
        self.setLayout(column(self.banner, self._choices(), self.notice, self.body, grow=self.body))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def _choices(self) -> QFrame:
        self.data, self.mode = Combo("Data", 14), Combo("Mode", 8)
        self.data.activated.connect(self._data_chosen)
        self.mode.addItems(ALL_MODES)
        self.mode.activated.connect(self._mode_chosen)
        self.seed = spin_box("Seed", 0, 999_999, "The seed. Each gives other texts.")
        self.seed.valueChanged.connect(self._mode_chosen)
        self.share, self.approved = ProgressBar("Share of rows approved"), ElidedLabel()
        self.share.setFixedWidth(70)
        self.export = tool("Export the texts that are listed", "tray-arrow-down", self._export)
        parts = self.data, self.mode, self.seed, self.approved, self.share, self.export
        return frame("plain", row(*parts, margins=(12, 6, 8, 6), spacing=6, grow=self.data))

    @property
    def _list(self) -> PatternList | TextList:
        return self.texts if self.bar.currentIndex() else self.patterns

    def claim_keys(self) -> None:
        """Left with the editor, A and R would be typed into the rules."""
        (self._list.table if self._list.table.isVisible() else self).setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.claim_keys()

    def results(self) -> Results:
        return [*super().results(), self._state.other, self._state.result]

    def refresh(self) -> None:
        state, corpora = self._state, self.session.files.corpora
        found, approval, entry = state.result.value, state.approval, state.entry
        self.data.set_items(
            [*map(corpus_title, corpora), _OPEN], corpora.index(entry) if entry in corpora else -1
        )
        self.mode.setCurrentText(state.mode)
        self.seed.setVisible(state.mode in SEEDED_MODES)
        set_number(self.seed, state.seed, self.seed.maximum())
        self.export.setEnabled(state.result.current)
        self.share.setVisible(approval is not None)
        if entry is None or not (found and approval) or state.result.error:
            self.approved.setText("")
            self.notice.say("")
            self.explain_absence(self.body) if entry else self._ask_for_data()
            return
        self.body.show_content()
        self.share.show_progress(approval.approved, approval.rows)
        share = share_text(approval.approved, approval.rows)
        self.approved.setText(f"{share} of {counted(approval.rows, 'row')} approved")
        self.unread.setText(f"{counted(approval.verdicts.count('unread'), 'pattern')} unread")
        self._show_notice(len(found.problems), list(found.unread))
        wanted = self.filter.currentData()
        if self.bar.currentIndex():
            self.texts.refresh(wanted)
            self.opened.refresh(self.texts.pattern)
        else:
            self.patterns.refresh(wanted)
            self.opened.refresh(self.patterns.pattern.text if self.patterns.pattern else "")
        self.opened.setVisible(bool(self._list.table.source.rows))
        if self.hasFocus():
            self.claim_keys()  # for a list that has only now appeared

    def showEvent(self, event: QShowEvent) -> None:
        self._state.watch("author", True)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._state.watch("author", False)

    def open_data(self) -> None:
        if path := ask_to_open(self, "Open a data file", [("Data", files.SUFFIXES)]):
            entry = CorpusEntry(path.absolute())
            self._state.show_data(entry) if self.session.files.corpus else self.session.use_corpus(
                entry
            )
        self._changed()

    def _ask_for_data(self) -> None:
        self.explained = True
        why = "This page writes the text of every row of a file, and groups them for reading."
        self.body.say("No data yet", why, (_OPEN, self.open_data))

    def _show_notice(self, failed: int, unread: list[str]) -> None:
        if problem := self._state.problem:
            self.notice.say(problem, "error")
        elif failed:
            offer = "Show them", self._show_failed
            self.notice.say(f"There is no text for {counted(failed, 'row')}.", "error", offer)
        else:
            self.notice.say(
                f"No text says {', '.join(unread)}: the rules do not read that." if unread else ""
            )

    def _data_chosen(self, at: int) -> None:
        corpora = self.session.files.corpora
        self._state.show_data(corpora[at]) if at < len(corpora) else self.open_data()

    def _mode_chosen(self) -> None:
        self._state.choose(self.mode.currentText(), self.seed.value())

    def _turned(self, at: int) -> None:
        self._tools.setCurrentIndex(at)
        if not at:
            self.patterns.resume()
        self._changed()

    def _search(self) -> None:
        for page in self.patterns, self.texts:
            page.table.search(self.search.text())

    def _filtered(self) -> None:
        if self.filter.currentData() == NO_TEXT:
            self.bar.setCurrentIndex(1)
        self._changed()
        self._list.table.setFocus()

    def _show_failed(self) -> None:
        self.texts.narrow(None)
        self.filter.setCurrentIndex(self.filter.findData(NO_TEXT))
        self._filtered()

    def _show_rows(self, pattern: Pattern) -> None:
        self.search.clear()
        self.filter.setCurrentIndex(0)
        self.texts.narrow(pattern)
        self.bar.setCurrentIndex(1)

    def _export(self) -> None:
        state = self._state
        writer, entry, table, found = (
            state.writer,
            state.entry,
            state.data.value,
            state.result.value,
        )
        if not (writer and entry and table and found):
            return
        rows = self.texts.table.source.rows if self.bar.currentIndex() else range(len(table))
        kinds = [(f"{suffix[1:].upper()} file", [suffix]) for suffix in output_file.SUFFIXES]
        if path := ask_to_save(self, "Export the texts", f"{entry.path.stem}-texts.csv", kinds):
            said = f"Saved {counted(len(rows), 'row')} in {path.name}"
            arguments = path, writer, entry, table, replace(found, by_text={}, kept=[]), rows
            self._saving.run(outputs.export, *arguments, done=lambda _: self.hub.say(said))
