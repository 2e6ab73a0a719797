"""Errors that a user can fix. Each message says what happened, where, and what to try."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, order=True)
class Span:
    """A stretch of a grammar file. Lines and columns count code points from 1."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int  # one past the last character


@dataclass(frozen=True)
class Edit:
    """A text to put in place of a span. An empty span inserts, and an empty text deletes."""

    span: Span
    text: str


@dataclass(frozen=True)
class Fix:
    """A quick fix: edits that do not overlap, and are made together."""

    title: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Diagnostic:
    """One problem in a grammar."""

    severity: Literal["error", "warning"]
    span: Span
    message: str
    fixes: tuple[Fix, ...] = ()

    def __str__(self) -> str:
        at = self.span
        return f"{at.file}:{at.line}:{at.column}: {self.severity}: {self.message}"


class PcruError(Exception):
    """The root of every error that is the fault of a user's file or input."""


class GrammarError(PcruError):
    """A grammar has errors; `diagnostics` lists them all."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(tuple(diagnostics))
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class FileError(PcruError):
    """A file cannot be read or written, or is not what it should be."""


class InputError(PcruError):
    """An input cannot be read."""


class NoRealisationError(PcruError):
    """The grammar has no text for an input."""


class CycleError(PcruError):
    """A symbol derives itself and nothing else, so it has infinitely many derivations."""


class LimitError(PcruError):
    """Something is larger than a stated limit."""


class LibraryError(PcruError):
    """The work needs a library that the light install leaves out."""


def require_known(kind: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise InputError(f"There is no {kind} {name}. There are: {', '.join(known)}.")
