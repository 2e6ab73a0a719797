"""The state of the Changes page."""

from collections.abc import Hashable
from datetime import datetime

from pcru_studio.authoring.editing.respacing import same_files
from pcru_studio.authoring.versions import VersionComparison
from .jobs import coverage
from .jobs.checking import EditorText
from .on_demand import OnDemand
from .session import Session

SAVED = "The last save"


class ChangesState(OnDemand[VersionComparison]):
    """Compares the editor's text with the last save, or with a snapshot of the open project."""

    activity = "Comparing the versions"
    job = staticmethod(coverage.compare)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.reset()

    @property
    def names(self) -> list[str]:
        return [SAVED, *self._snapshots]

    @property
    def unchanged(self) -> bool:
        return same_files(dict(self._older.texts), self.session.files.texts)

    def snapshot(self) -> None:
        name = f"Snapshot {len(self._snapshots) + 1}, at {datetime.now():%H:%M}"
        self._snapshots[name] = self.session.editor_text
        self.choose(name)

    def choose(self, name: str) -> None:
        self.against = name
        self.result.clear()
        self.session.refresh()

    def more_arguments(self) -> tuple[Hashable, ...]:
        return self._older, self.session.files.settings.method

    def refresh(self) -> None:
        if self.unchanged:
            self.result.clear()
        else:
            super().refresh()

    def reset(self) -> None:
        self._snapshots: dict[str, EditorText] = {}
        self.against = SAVED
        self._opened = dict(self.session.files.texts)  # stands in for the save of an unsaved file

    @property
    def _older(self) -> EditorText:
        files = self.session.files
        saved = ((n, d.saved_text or self._opened.get(n, "")) for n, d in files.documents.items())
        return self._snapshots.get(self.against) or EditorText(files.project.grammar, tuple(saved))
