"""Copies of unsaved work, from which the next start recovers it after a crash."""

import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from pcru_studio.engine import storage
from pcru_studio.engine.errors import PcruError
from pcru_studio.engine.file_format import FileFormat, validated
from .document import EditorDocument
from .open_files import ProjectFiles
from .project_file import SUFFIX, Project, load_project, save_project

AUTOSAVE_FILE = FileFormat("copy of unsaved work", 1)
MAX_BYTES = 500 * storage.MEGABYTE

_TEXTS, _SETTINGS = "texts.json", f"settings{SUFFIX}"


@dataclass(frozen=True)
class UnsavedFile:
    path: Path | None
    text: str
    saved_text: str | None  # to tell whether the file has changed since


@dataclass(frozen=True)
class Autosave:
    """A copy of the unsaved work, which is stored as a folder."""

    project: Path | None
    files: Mapping[str, UnsavedFile]  # the main one, and each other that has unsaved text
    settings: Project | None  # if they are unsaved too

    @classmethod
    def of(cls, files: ProjectFiles) -> "Autosave | None":
        """None if nothing is unsaved."""
        if not files.modified:
            return None
        edited = {
            name: UnsavedFile(document.path, document.text, document.saved_text)
            for name, document in files.documents.items()
            if document.modified or document is files.document
        }
        return cls(files.path, edited, files.project if files.project_modified else None)

    @property
    def paths(self) -> list[Path]:
        """The project's file and the main grammar file: opening either opens this work."""
        return [path for path in (self.project, next(iter(self.files.values())).path) if path]

    def restore(self) -> ProjectFiles:
        """The work as it stood, even if the files that it came from are gone."""
        documents = {name: _document(name, edited) for name, edited in self.files.items()}
        main = documents.pop(next(iter(documents)))
        files = ProjectFiles(main)
        if self.project:
            with suppress(PcruError):
                files = ProjectFiles(main, self.project, load_project(self.project))
        files.included, files.recovered = documents, True
        if self.settings:
            files.adopt(self.settings)
        return files


class _StoredFile(Struct):
    name: str
    path: str | None
    text: str
    saved_text: str | None


class _Stored(Struct):
    project: str | None
    files: Annotated[list[_StoredFile], Meta(min_length=1)]
    has_settings: bool


def write_autosave(folder: Path, autosave: Autosave | None) -> None:
    if autosave is None:
        shutil.rmtree(folder, ignore_errors=True)
        return
    with suppress(OSError):  # the write that follows reports the problem
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if autosave.settings:
        save_project(autosave.settings, folder / _SETTINGS)
    content = {
        "version": AUTOSAVE_FILE.version,
        "project": autosave.project,
        "files": [{"name": name, **vars(edited)} for name, edited in autosave.files.items()],
        "has_settings": autosave.settings is not None,
    }
    storage.write_text(folder / _TEXTS, json.dumps(content, default=str))


def read_autosave(folder: Path) -> Autosave | None:
    path = folder / _TEXTS
    if not path.exists():
        return None
    with AUTOSAVE_FILE.reading(storage.read_text(path, MAX_BYTES), path) as document:
        stored = validated(document, _Stored)
    files = {f.name: UnsavedFile(_path(f.path), f.text, f.saved_text) for f in stored.files}
    settings = load_project(folder / _SETTINGS) if stored.has_settings else None
    return Autosave(_path(stored.project), files, settings)


def _path(stored: str | None) -> Path | None:
    return None if stored is None else Path(stored)


def _document(name: str, edited: UnsavedFile) -> EditorDocument:
    document = EditorDocument(edited.path, edited.text, name)
    document.saved_text = document.on_disk = edited.saved_text
    document.check_disk()
    return document
