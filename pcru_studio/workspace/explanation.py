"""An explanation as plain data, which the inspector and the Generation tab draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pcru_studio.engine.expansion.failure import Failure


class Link(NamedTuple):
    title: str
    kind: Literal[
        "rule", "figures", "sentences", "subject", "generation", "input", "fix", "filter", "page"
    ]
    target: Any


@dataclass(frozen=True)
class Rival:
    """One of the rules that compete at a choice."""

    rule: str
    shown: str
    count: float
    probability: float
    chosen: bool


class RowText(NamedTuple):
    row: int
    text: str
    length: int


class RuleNote(NamedTuple):
    rule: str
    note: str
    shown: str = ""  # in the rule's place


@dataclass(frozen=True)
class Explanation:
    """Some words, some links, and one of four kinds of table. Only `notes` can go with `rivals`."""

    title: str
    facts: str
    code: str = ""
    links: Sequence[Link] = ()
    rivals: Sequence[Rival] = ()
    texts: Sequence[RowText] = ()
    fields: Sequence[tuple[str, str]] = ()
    stale: bool = False
    notes: Sequence[RuleNote] = ()
    notes_title: str = ""
    noted: str = "Rule"  # what the notes are about
    preview: str = ""
    trail: Sequence[Link] = ()  # the way down to it, from the top


def explain_failure(failure: Failure) -> Explanation:
    notes = [RuleNote(each.text, each.reason) for each in failure.candidates]
    return Explanation("", failure.message, failure.symbol, notes=notes, notes_title="Why not")
