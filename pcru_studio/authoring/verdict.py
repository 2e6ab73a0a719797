"""What came of trying an expectation or a guarantee."""

from dataclasses import dataclass
from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.expansion.failure import Failure


class Counterexample(NamedTuple):
    row: Row
    text: str
    rule: str  # that writes the phrase, or passes over the field; empty if no one rule does
    share: str = ""  # a sentence on how many inputs have one

    @property
    def summary(self) -> str:
        return f"{self.share} For example: “{self.text}”"


@dataclass(frozen=True)
class Verdict:
    passed: bool
    reason: str
    steps: tuple[tuple[str, str], ...] = ()  # the rules that give the text, each with its words
    failure: Failure | None = None  # why the input has no text at all
    counterexample: Counterexample | None = None
    is_weak: bool = False  # it passed, but shows less than it seems to, as its reason says
