"""Reading users' files with plain errors, and replacing them atomically."""

import errno
import logging
import os
import shutil
import time
import uuid
from contextlib import suppress
from itertools import count
from pathlib import Path

from .errors import FileError, LimitError
from .protected_files import protect, refuse_protected

MEGABYTE = 1_000_000

_log = logging.getLogger(__name__)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
_WAITS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds between tries at a file that is held


def read_bytes(path: Path, limit: int) -> bytes:
    """The content of a file of at most `limit` bytes."""
    protect(path)
    try:
        with path.open("rb") as file:
            data = b"" if (large := path.stat().st_size > limit) else file.read(limit + 1)
    except OSError as error:
        held = os.name == "nt" and isinstance(error, PermissionError) and path.is_file()
        advice = " If another program has it open, close it there." if held else ""
        raise FileError(f"{path}: cannot be read: {error.strerror}.{advice}") from None
    if large or len(data) > limit:
        raise LimitError(f"{path}: the file is over the limit of {limit // MEGABYTE} MB.")
    _log.info("Read %s: %d bytes", path, len(data))
    return data


def read_text(path: Path, limit: int) -> str:
    return decode(path, read_bytes(path, limit), "UTF-8", "Save the file as UTF-8.")


def decode(path: Path, data: bytes, encoding: str, advice: str) -> str:
    """A file's text without its byte-order mark, and with every line ending as a line feed."""
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"{path}: line {line} is not {encoding} text. {advice}") from None
    except (LookupError, ValueError):
        raise FileError(
            f"{path}: cannot be read as {encoding!r}. Encodings have names such as "
            "utf-8, utf-16, windows-1250 and shift-jis."
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def stamp(path: Path) -> tuple[int, ...]:
    """A value that changes whenever a file does. It is empty if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def is_read_only(path: Path) -> bool:
    """Whether a file is unwritable or marked read-only, which an administrator should respect."""
    try:
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    except OSError:
        return False


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode("utf-8", "replace"))


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file, so that a crash leaves either its old content or the new."""
    refuse_protected(path)
    target = path.resolve()
    temporary = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise FileError(f"{path}: cannot be written: it is not an ordinary file.")
        if is_read_only(target):
            raise FileError(f"{path}: the file is read-only. Save under another name.")
        file = temporary.open("xb")
        try:
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, temporary)
            _replace(temporary, target, path)
            _log.info("Wrote %s: %d bytes", path, len(data))
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        advice = " Make room, or save on another disk." if error.errno in _NO_ROOM else ""
        raise FileError(f"{path}: cannot be written: {error.strerror}.{advice}") from None


def replace_with_backup(path: Path, text: str) -> Path | None:
    """Write a text, and return the backup of what it replaced. No backup replaces another."""
    refuse_protected(path)
    backup = None
    if (
        path.is_file()
        and not is_read_only(path)
        and (old := path.read_bytes()) != text.encode("utf-8", "replace")
    ):
        names = (path.with_name(f"{path.name}.bak{n if n > 1 else ''}") for n in count(1))
        backup = next(each for each in names if not os.path.lexists(each) or _holds(each, old))
        if not backup.exists():
            write_bytes(backup, old)
    write_text(path, text)
    return backup


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _replace(temporary: Path, target: Path, shown: Path) -> None:
    """Rename, with retries: Windows refuses while a scanner or sync tool has the file open."""
    for wait in (0.0, *_WAITS):
        time.sleep(wait)
        with suppress(PermissionError):
            temporary.replace(target)
            return
    raise FileError(
        f"{shown}: cannot be written: another program has the file open, or you may not replace "
        "it. Close it there and try again, or save under another name."
    )
