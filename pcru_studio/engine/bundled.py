"""Finding the bundled grammars, corpora, manual and resources."""

from pathlib import Path
from typing import Literal

from .errors import FileError

_PACKAGE = Path(__file__).parents[1]


def folder(name: Literal["grammars", "corpora", "docs", "resources"]) -> Path:
    """A data folder: inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / "data" / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


def grammar_names() -> list[str]:
    return sorted(path.stem for path in folder("grammars").glob("*.pcru"))


def find_grammar(name: str | Path) -> Path:
    """The file at a path, or else the bundled grammar of that name."""
    path = Path(name)
    if str(name) in grammar_names() and not path.is_file():
        return folder("grammars") / f"{name}.pcru"
    if not path.exists():
        raise FileError(
            f"{name}: there is no such file. "
            f"The bundled grammars are: {', '.join(grammar_names())}."
        )
    return path


def find_corpus(name: str | Path) -> Path:
    """The file at a path, or else the bundled corpus of that name."""
    if Path(name).exists():
        return Path(name)
    samples = {path.stem: path for path in sorted(folder("corpora").glob("*-synthetic.*"))}
    if str(name) not in samples:
        raise FileError(
            f"{name}: there is no such file. The bundled corpora are: {', '.join(samples)}."
        )
    return samples[str(name)]
