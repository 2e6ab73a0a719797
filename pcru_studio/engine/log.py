"""Where the log goes. Modules log to `logging.getLogger(__name__)`, and never a user's texts.

Only the command line and the window call this. A program that uses the API sets up its own logging.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

PACKAGE_LOG = logging.getLogger("pcru_studio")


@contextmanager
def logging_to(handler: logging.Handler) -> Iterator[None]:
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    level = PACKAGE_LOG.level
    PACKAGE_LOG.setLevel(logging.INFO)
    PACKAGE_LOG.addHandler(handler)
    try:
        yield
    finally:
        PACKAGE_LOG.removeHandler(handler)
        PACKAGE_LOG.setLevel(level)
        handler.close()
