"""The studies that a project names."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pcru_studio.engine.file_format import StoredPath, read_key

KEY = "studies"  # of the project file


def read_studies(extra: Mapping[str, Any], folder: Path) -> list[Path]:
    listed = read_key(extra, KEY, list[StoredPath], 'a list like ["first.pcrustudy"]', [])
    return [Path(os.path.normpath(folder / name.replace("\\", "/"))) for name in listed]


def dump_studies(paths: Iterable[Path], folder: Path | None) -> list[str]:
    """Paths to store, relative if in or below the project's folder, so that they move with it."""
    near = (p.relative_to(folder) if folder and p.is_relative_to(folder) else p for p in paths)
    return [path.as_posix() for path in near]
