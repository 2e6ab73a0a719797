"""Checking where a command will write, and keeping what it replaces."""

from collections.abc import Iterable
from pathlib import Path

from pcru_studio.cli import console
from pcru_studio.engine import storage
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.protected_files import refuse_protected


def check_output(output: Path, suffixes: Iterable[str] = ()) -> None:
    """Call it once the inputs are open, to refuse before the work is done."""
    if (suffixes := list(suffixes)) and output.suffix.lower() not in suffixes:
        raise FileError(f"{output}: the name must end in {' or '.join(suffixes)}.")
    refuse_protected(output)
    if output.is_dir():
        raise FileError(f"{output}: this is a folder.")
    if not output.parent.is_dir():
        raise FileError(f"{output}: there is no folder {output.parent}.")


def save_grammar(output: Path, text: str) -> None:
    """The file that is there may have been edited by hand."""
    if backup := storage.replace_with_backup(output, text):
        console.note(f"the earlier {output} is kept as a backup: {backup}")
