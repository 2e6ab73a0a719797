"""Keeping one warning where the rules alone and the data show the same fault."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pcru_studio.engine.errors import Diagnostic
from pcru_studio.engine.expansion.failure import Failure


@dataclass(frozen=True)
class MadeUpWarning(Diagnostic):
    """Its example is a made-up input that has no text."""

    cause: str = ""  # from `gap_cause` or `unsaid_cause`


@dataclass(frozen=True)
class RowsWarning(Diagnostic):
    """It is about real rows that have no text."""

    causes: frozenset[str] = frozenset()


def gap_cause(failure: Failure) -> str:
    """A value that is missing is another fault than one that no condition takes."""
    rules = [each.rule for each in failure.candidates[:1]]
    return f"gap {rules} {' is missing' in failure.cause}"


def unsaid_cause(fact: str) -> str:
    """For a field, as `linux`, or one of its values, as `linux = "no"`."""
    return f"say {fact.casefold()}"


def with_their_fixes(found: Sequence[Diagnostic], known: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Warnings about rows, with the fixes of the `known` ones that they replace."""
    made_up = [each for each in known if isinstance(each, MadeUpWarning)]
    return [
        replace(each, fixes=tuple(f for m in made_up if m.cause in each.causes for f in m.fixes))
        if isinstance(each, RowsWarning)
        else each
        for each in found
    ]


def without_repeats(problems: Sequence[Diagnostic]) -> list[Diagnostic]:
    causes = {cause for p in problems if isinstance(p, RowsWarning) for cause in p.causes}
    return [p for p in problems if not (isinstance(p, MadeUpWarning) and p.cause in causes)]
