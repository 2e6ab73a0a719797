"""The verdicts on patterns, which the project keeps, and what they make of each row."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pcru_studio.engine.file_format import read_key
from .patterns import Proofreading

KEY = "patterns"  # of the table in a project file

PatternVerdict = Literal["approved", "rejected", "unread"]
Verdicts = Mapping[str, PatternVerdict]
"""By a pattern's text, so that a verdict outlasts any edit that leaves the wording alone."""


def read_verdicts(extra: Mapping[str, Any]) -> dict[str, PatternVerdict]:
    hint = 'a table of lines like "It is {size}." = "approved"'
    return read_key(extra, KEY, dict[str, PatternVerdict], hint, {})


def dump_verdicts(verdicts: Verdicts) -> dict[str, PatternVerdict]:
    return {text: verdicts[text] for text in sorted(verdicts) if verdicts[text] != "unread"}


@dataclass(frozen=True, eq=False)
class Approval:
    """A row is approved if it has a text, and every sentence of it has an approved pattern."""

    rows: int
    verdicts: list[PatternVerdict]  # one for each pattern, the commonest first
    rejected: set[int]  # the rows with a rejected pattern
    unapproved: set[int]

    @classmethod
    def of(cls, found: Proofreading, verdicts: Verdicts) -> "Approval":
        own = [verdicts.get(pattern.text, "unread") for pattern in found.patterns]
        pairs = list(zip(found.patterns, own, strict=True))
        rejected = set[int]().union(*(p.rows for p, verdict in pairs if verdict == "rejected"))
        unread = (pattern.rows for pattern, verdict in pairs if verdict == "unread")
        return cls(len(found.texts), own, rejected, rejected.union(found.problems, *unread))

    @property
    def approved(self) -> int:
        return self.rows - len(self.unapproved)
