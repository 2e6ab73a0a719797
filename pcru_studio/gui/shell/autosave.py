"""Autosaving this window's unsaved work, and recovering what a crash has left."""

import uuid
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QSettings, Signal

from pcru_studio.engine.errors import PcruError
from pcru_studio.project.autosave import Autosave, read_autosave, write_autosave
from pcru_studio.project.open_files import ProjectFiles


class Autosaver(QObject):
    """Keeps one window's autosave, under a lock that is freed when the process dies."""

    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.home = Path(QSettings().fileName()).parent / "recovery"
        self._folder = self.home / uuid.uuid4().hex
        self._lock = _lock(self._folder)
        self._kept: Autosave | None = None
        self._writer = ThreadPoolExecutor(1)  # a slow disk must not hold up typing
        self._writing: Future[None] | None = None

    def keep(self, files: ProjectFiles) -> None:
        if self._writing and not self._writing.done():
            return
        if self._writing and (error := self._writing.exception()):
            self.failed.emit(f"Unsaved work has no backup: {error}")
            self._kept = None
        self._writing = None
        if (autosave := Autosave.of(files)) != self._kept:
            if not self._lock.isLocked():
                with suppress(OSError):  # writing says what is wrong
                    self.home.mkdir(parents=True, exist_ok=True)
                self._lock.tryLock(0)
            self._kept = autosave
            self._writing = self._writer.submit(write_autosave, self._folder, autosave)

    def drop(self) -> None:
        """Delete the autosave, once the work has been saved or discarded."""
        self._kept = self._writing = None
        self._writer.submit(write_autosave, self._folder, None).result()
        self._lock.unlock()

    def claim(self, path: Path | None) -> ProjectFiles | None:
        """Take over the latest abandoned autosave of the work at a path, or of any work."""
        for folder in self._others():
            lock = _lock(folder)
            if not lock.tryLock(0):
                continue
            try:
                autosave = read_autosave(folder)
            except PcruError as error:
                self.failed.emit(f"Unsaved work could not be recovered: {error}")
                autosave = None
            if autosave and (path is None or path.resolve() in map(Path.resolve, autosave.paths)):
                self.drop()
                self._folder, self._lock, self._kept = folder, lock, autosave
                return autosave.restore()
            lock.unlock()
        return None

    def _others(self) -> Iterator[Path]:
        with suppress(OSError):
            folders = [path for path in self.home.iterdir() if path.is_dir()]
            folders.sort(key=lambda path: -path.stat().st_mtime)
            yield from (folder for folder in folders if folder != self._folder)


def _lock(folder: Path) -> QLockFile:
    lock = QLockFile(f"{folder}.lock")
    lock.setStaleLockTime(0)  # however old it is, only the death of its process frees it
    return lock
