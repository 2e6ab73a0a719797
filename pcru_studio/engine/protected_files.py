"""The files that a command reads, none of which it may replace with its output."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from .errors import FileError

_files: ContextVar[dict[Path, str] | None] = ContextVar("files", default=None)
_READ = "a file that is read"


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Protect the files read in this block. The window does not: it saves what it has opened."""
    token = _files.set({})
    try:
        yield
    finally:
        _files.reset(token)


def protect(path: Path, what: str = _READ) -> None:
    if (files := _files.get()) is not None:
        files.setdefault(path.resolve(), what)


def edit_in_place(path: Path) -> None:
    """Let a command write the file that it is there to change."""
    if (files := _files.get()) is not None:
        files[path.resolve()] = ""


def refuse_protected(path: Path) -> None:
    """Raise if a path is a protected file, under any of its names or links."""
    files = _files.get() or {}
    if files.get(path.resolve()) == "" or not path.exists():
        return
    for other, what in files.items():
        with suppress(OSError):
            if what and path.samefile(other):
                raise FileError(f"{path}: this would replace {what}. Choose another name.")
