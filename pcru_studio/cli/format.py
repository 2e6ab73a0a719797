"""`pcru format`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from pcru_studio.authoring.editing.formatting import format_text
from pcru_studio.engine import storage
from pcru_studio.engine.errors import FileError
from pcru_studio.engine.loading import MAX_GRAMMAR
from pcru_studio.engine.protected_files import edit_in_place
from pcru_studio.engine.syntax.statements import read_document
from pcru_studio.engine.wording import counted
from . import console
from .sources import grammar_path


def format(
    grammars: Annotated[
        list[str],
        Argument(metavar="GRAMMAR...", help="Each a .pcru file, a project, or a bundled grammar."),
    ],
    check: Annotated[
        bool, Option("--check", help="Change nothing; list the files that would change, and fail.")
    ] = False,
    to_stdout: Annotated[
        bool, Option("--stdout", help="Change nothing; print the text of one file.")
    ] = False,
) -> None:
    """Lay out grammars, and the files that they include, in place."""
    if to_stdout:
        if check or len(grammars) > 1:
            raise BadParameter("--stdout takes one grammar, and no --check.")
        path = grammar_path(grammars[0])
        print(format_text(storage.read_text(path, MAX_GRAMMAR), str(path)), end="")
        return
    texts: dict[Path, str] = {}
    for name in grammars:
        path = grammar_path(name)
        if not (check or Path(name).is_file()):
            raise FileError(f"{name} is a bundled grammar. Add --stdout for a formatted copy.")
        texts |= _with_included(path)
    # Every file is formatted before any is written, so a syntax error leaves them all alone.
    formatted = {path: format_text(text, str(path)) for path, text in texts.items()}
    changed = [path for path in texts if formatted[path] != texts[path]]
    for path in changed:
        if not check:
            edit_in_place(path)
            storage.write_text(path, formatted[path])
        console.say(str(path))
    verb = "would change" if check else "changed"
    console.say_on_stderr(f"{len(changed):,} of {counted(len(texts), 'file')} {verb}")
    if check and changed:
        raise Exit(1)


def _with_included(path: Path) -> dict[Path, str]:
    def read(name: str) -> str:
        return storage.read_text(path.parent / name, MAX_GRAMMAR)

    sources = read_document(path.name, read(path.name), read).sources
    return {path.parent / name: text for name, text in sources.items()}
