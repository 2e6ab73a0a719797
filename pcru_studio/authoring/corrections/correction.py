"""An edit that a correction comes to, and the text that it is made from."""

from dataclasses import dataclass

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import Fix
from pcru_studio.engine.model.derivation import AppliedRule
from pcru_studio.engine.model.generator import Model


@dataclass(frozen=True)
class Correction:
    title: str  # how far it reaches, where there is a choice
    rules: tuple[str, ...]  # as they will be
    fix: Fix
    notes: tuple[str, ...] = ()


class CorrectedText:
    """One generated text, with the rules behind its characters."""

    def __init__(self, model: Model, row: Row, mode: str = "greedy", seed: int = 0) -> None:
        self.model, self.row, self.mode, self.seed = model, row, mode, seed
        self.grammar, self.derivation = model.grammar, model.derive(row, mode, seed)
        self.text, self.spans = self.derivation.written()

    def words_in(self, start: int, end: int) -> list[int]:
        return [at for at, (a, b) in enumerate(self.spans) if max(a, start) < min(b, end)]

    def covering(self, words: list[int]) -> list[AppliedRule]:
        """The rules that hold all of some words, the lowest first."""
        above = self.derivation.holders[words[0]].upwards()
        return [step for step in above if words[-1] < step.last]
