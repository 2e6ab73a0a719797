"""Above the text: a tab for each file, and questions about what is on disk."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTabBar

from pcru_studio.gui import icons
from pcru_studio.gui.hub import Hub, LastDrawn
from pcru_studio.gui.widgets.controls import button
from pcru_studio.gui.widgets.notices import Banner
from pcru_studio.gui.widgets.text import caption, tooltip
from pcru_studio.project.document import EditorDocument


class FileTabs(QTabBar):
    """A tab for each file of the grammar, hidden while there is only one."""

    chosen = Signal(str)

    def __init__(self, hub: Hub) -> None:
        super().__init__(expanding=False)
        self._session = hub.session
        self._drawn = LastDrawn()
        self.setObjectName("files")
        self.setAccessibleName("Files of the grammar")
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.currentChanged.connect(lambda at: self.chosen.emit(self.tabData(at)))
        self.hide()

    def refresh(self, current: str) -> None:
        documents = self._session.files.documents
        wrong = {p.span.file for p in self._session.problems if p.severity == "error"}
        tabs = [(name, d.modified, name in wrong) for name, d in documents.items()]
        with QSignalBlocker(self):
            if self._drawn.changed("tabs", tabs):
                while self.count() > len(tabs):
                    self.removeTab(self.count() - 1)
                for at, (name, modified, has_errors) in enumerate(tabs):
                    if at == self.count():
                        self.addTab("")
                    self.setTabText(at, caption(f"{name} •" if modified else name))
                    self.setTabData(at, name)
                    self.setTabToolTip(at, tooltip(str(documents[name].path or name)))
                    glyph = ("close-circle", "error") if has_errors else ("file-outline", "muted")
                    self.setTabIcon(at, icons.icon(*glyph))
            self.setCurrentIndex(list(documents).index(current))
        self.setVisible(len(tabs) > 1)

    def step(self, direction: int) -> None:
        self.setCurrentIndex((self.currentIndex() + direction) % self.count())

    def restyle(self) -> None:
        self._drawn = LastDrawn()
        if self.count():
            self.refresh(self.tabData(self.currentIndex()))


class DiskPrompt(Banner):
    """Asks about a changed or recovered file, in a banner so that typing cannot answer it."""

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._session = hub, hub.session
        self._changed: EditorDocument | None = None
        self.keep = button("Keep Mine", self._keep, kind="link")
        if layout := self.layout():
            layout.addWidget(self.keep)

    def refresh(self) -> None:
        files = self._session.files
        changed = (found for found in files.documents.items() if found[1].changed_on_disk)
        name, document = next(changed, ("", None))
        self._changed = document
        self.keep.setText("Keep Mine" if document else "Keep")
        if document and document.on_disk is None:
            self.say(f"{name} has gone from the disk, or can no longer be read.")
        elif document:
            edited = ", and you have edited it here" if document.modified else ""
            reload = ("Reload", lambda: self._reload(name, document))
            self.say(f"{name} has changed on disk{edited}.", offer=reload)
        elif files.recovered and files.modified:
            discard = ("Discard", self._hub.command("revert"))
            self.say("Work that was not saved last time has been recovered.", offer=discard)
        else:
            self.say("")

    def _reload(self, name: str, document: EditorDocument) -> None:
        document.check_disk()
        if (text := document.on_disk) is not None:
            document.accept_disk()
            self._hub.text_wanted.emit(name, text)
        self._session.refresh()

    def _keep(self) -> None:
        if self._changed:
            self._changed.accept_disk()
        else:
            self._session.files.recovered = False
        self._session.refresh()
