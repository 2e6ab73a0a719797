"""The project's rating studies, and the findings of the one on show."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pcru_studio.engine import storage
from pcru_studio.engine.errors import PcruError
from pcru_studio.project.project_file import STUDIES, dump_studies, read_studies
from .jobs import expert
from .runtime.results import Result
from .session import Feature, Session


class StudiesState(Feature):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.findings: Result[expert.Findings] = session.add_result(
            "Reading the study", session.long_jobs
        )
        self._chosen: Path | None = None
        self.watched = False

    @property
    def paths(self) -> list[Path]:
        """The study files. Raises `FileError` if the project's list of them is malformed."""
        files = self.session.files
        return read_studies(files.extra, files.path.parent if files.path else Path())

    @property
    def chosen(self) -> Path | None:
        with suppress(PcruError):
            return self._chosen if self._chosen in self.paths else next(reversed(self.paths), None)
        return None

    def choose(self, path: Path) -> None:
        """Show a study, adding it to the project if need be."""
        self._chosen = path = path.absolute()
        self._store(list(dict.fromkeys([*self.paths, path])))

    def remove(self) -> None:
        """Take the study on show out of the project. Its file stays."""
        self._store([path for path in self.paths if path != self.chosen])

    def refresh(self) -> None:
        if self.watched and (path := self.chosen):
            self.findings.want((path, storage.stamp(path)), expert.findings, path)

    def _store(self, paths: Sequence[Path]) -> None:
        project_file = self.session.files.own_path
        self.session.set_extra(STUDIES, dump_studies(paths, project_file and project_file.parent))
        self.findings.clear()
        self.session.refresh()
