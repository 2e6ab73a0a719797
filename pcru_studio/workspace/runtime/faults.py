"""The window's log file, and what a user is told of a fault in the studio itself."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from logging.handlers import RotatingFileHandler

from platformdirs import user_log_path

from pcru_studio.engine.log import PACKAGE_LOG, logging_to
from pcru_studio.engine.storage import MEGABYTE


@contextmanager
def logging_to_file(*, verbose: bool) -> Iterator[None]:
    """Log to `studio.log` if it can be written, and with `verbose` to standard error too."""
    with ExitStack() as stack:
        with suppress(OSError):
            path = user_log_path("pcru-studio", appauthor=False, ensure_exists=True) / "studio.log"
            file = RotatingFileHandler(path, "a", MEGABYTE, 1, "utf-8", errors="backslashreplace")
            stack.enter_context(logging_to(file))
        if verbose:
            stack.enter_context(logging_to(logging.StreamHandler()))
        yield


def log_fault(traceback: str) -> str:
    """Log a fault, and give the sentence that says where, if there is a log file."""
    logging.getLogger(__name__).error("A fault in the studio:\n%s", traceback.rstrip())
    files = (each for each in PACKAGE_LOG.handlers if isinstance(each, logging.FileHandler))
    return next((f"The details are in {file.baseFilename}" for file in files), "")
