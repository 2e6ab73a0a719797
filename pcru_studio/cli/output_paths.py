"""Checking where a command will write, and keeping what it replaces."""

from collections.abc import Collection
from pathlib import Path

from pcru_studio.engine import storage
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.protected_files import refuse_protected
from . import console


def check_output(output: Path, suffixes: Collection[str] = ()) -> None:
    """Refuse a bad output before the work is done. Call it once the inputs are open."""
    if suffixes and output.suffix.lower() not in suffixes:
        raise FileError(f"{output}: the name must end in {' or '.join(suffixes)}.")
    refuse_protected(output)
    if output.is_dir():
        raise FileError(f"{output}: this is a folder.")
    if not output.parent.is_dir():
        raise FileError(f"{output}: there is no folder {output.parent}.")


def save_grammar(output: Path, text: str) -> None:
    """Write a grammar, with a backup of the file that it replaces, which may hold edits."""
    if backup := storage.replace_with_backup(output, text):
        console.note(f"the earlier {output} is kept as a backup: {backup}")
