"""What a user of the light install is told when some work needs a library that it leaves out."""

from collections.abc import Iterator
from contextlib import contextmanager

from .errors import LibraryError


def missing_library(work: str, library: str) -> LibraryError:
    return LibraryError(
        f"{work} needs {library}, which is not installed. "
        "For the whole studio, run `pip install .` in a checkout of pCRU Studio."
    )


@contextmanager
def needing_libraries(work: str) -> Iterator[None]:
    """Report a library that is not installed as a `PcruError`. `work` starts the message."""
    try:
        yield
    except ModuleNotFoundError as error:
        if not error.name or error.name.startswith("pcru_studio"):
            raise
        raise missing_library(work, error.name.partition(".")[0]) from None
