"""The status bar: a summary of the project, and the progress of long work with its Cancel."""

from PySide6.QtWidgets import QStatusBar

from pcru_studio.engine.wording import count_text, counted
from pcru_studio.gui.hub import Hub
from pcru_studio.gui.widgets.controls import ElidedLabel, ProgressBar, button, delay, label
from pcru_studio.gui.widgets.layouts import frame, row
from pcru_studio.project.open_files import corpus_title
from pcru_studio.workspace.status import is_stale

PROGRESS_DELAY = 250  # milliseconds of work that need no progress bar


class StatusBar(QStatusBar):
    def __init__(self, hub: Hub) -> None:
        super().__init__(sizeGripEnabled=False)
        self._hub, self._session = hub, hub.session
        self.summary = ElidedLabel(kind="muted")
        self.summary.setContentsMargins(8, 0, 0, 0)
        self.activity = label(kind="muted")
        self.progress = ProgressBar()
        self.progress.setFixedWidth(150)
        self.cancel = button("Cancel", hub.session.cancel, kind="link")
        self.work = frame(
            "plain", row(self.activity, self.progress, self.cancel, margins=(0, 0, 6, 0))
        )
        self.addWidget(self.summary, 1)
        self.addPermanentWidget(self.work)
        self.setFixedHeight(self.fontMetrics().height() + 12)
        self.work.hide()
        self._delay = delay(self, PROGRESS_DELAY, self.work.show)
        hub.changed.connect(self._refresh)
        hub.advanced.connect(self._show_progress)

    def _refresh(self) -> None:
        session = self._session
        parts = [session.files.document.name]
        if entry := session.files.corpus:
            size = f", {counted(len(session.corpus.value), 'row')}" if session.corpus.value else ""
            parts.append(corpus_title(entry) + size)
        if trained := session.model.value:
            rows = counted(sum(map(len, trained.rows.values())), "row")
            is_current = session.model.current and not is_stale(session)
            parts.append(f"trained on {rows}" + ("" if is_current else " (stale)"))
        else:
            parts.append("not trained")
        self.summary.setText("" if self._hub.welcoming else "  ·  ".join(parts))
        if not session.running:
            self._delay.stop()
            self.work.hide()
        elif self.work.isHidden() and not self._delay.isActive():
            self._delay.start()
        self._show_progress()

    def _show_progress(self) -> None:
        if running := self._session.running:
            result = max(running, key=lambda each: each.progress[1])
            done, total = result.progress
            steps = f" {count_text(done)} of {count_text(total)}" if total else ""
            self.activity.setText(f"{result.activity}…{steps}")
            self.progress.show_progress(done, total)
