"""Taking a grammar's tables along when it is saved in another folder."""

import os
from collections.abc import Mapping
from pathlib import Path

from pcru_studio.authoring.editing.grammar_lines import GrammarLines
from pcru_studio.engine import storage
from pcru_studio.engine.errors import FileError

MAX_TABLE = 500 * storage.MEGABYTE


def beside(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name))


def table_copies(texts: Mapping[str, str], old: Path | None, new: Path) -> dict[Path, bytes]:
    """What to write so that a grammar finds its tables when it is saved as `new`.

    The files are copied byte for byte, since one may be a workbook.
    """
    copies = {}
    for name in GrammarLines(texts).table_files:
        source, place = beside(old.parent if old else Path(), name), beside(new.parent, name)
        if place == new:
            raise FileError(f"{new}: the grammar has this file as a table. Choose another name.")
        if source.resolve() == place.resolve() or not source.is_file():
            continue
        content = storage.read_bytes(source, MAX_TABLE)
        if not place.exists():
            copies[place] = content
        # A grammar that was never saved means the table that it is saved beside.
        elif old and storage.read_bytes(place, MAX_TABLE) != content:
            raise FileError(
                f"{place}: the grammar has a table of this name, and its copy would replace "
                "this one. Save in another folder."
            )
    return copies
