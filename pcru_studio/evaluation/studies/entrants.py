"""The systems that enter a study, and the models behind them."""

import hashlib
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

from pcru_studio.corpus.groups import input_key
from pcru_studio.corpus.rows import Row
from pcru_studio.errors import InputError
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.model.settings import PAPER, Settings
from pcru_studio.progress import Progress
from pcru_studio.systems.model_file import dump_model
from pcru_studio.systems.registry import System, kind


@dataclass(frozen=True)
class Recipe:
    """How to train a model."""

    system: str
    grammar: Grammar
    rows: Sequence[Row]
    settings: Settings = PAPER

    def train(self, progress: Progress, without: Collection[Hashable] = ()) -> System:
        rows = [row for row in self.rows if input_key(row, self.grammar.input) not in without]
        if not rows:
            raise InputError("With the study's inputs held out, no row is left to train on.")
        return kind(self.system).train(self.grammar, rows, self.settings, progress)


@dataclass(eq=False)
class Origin:
    """A model that is ready, or a recipe for it, or both. Its modes share it."""

    ready: System | None = None
    recipe: Recipe | None = None

    def model(self, progress: Progress) -> System:
        if self.ready is None:
            assert self.recipe
            self.ready = self.recipe.train(progress)
        return self.ready

    @property
    def kind(self) -> str:
        return self.recipe.system if self.recipe else self.ready.system if self.ready else ""


@dataclass(frozen=True)
class Entrant:
    name: str
    origin: Origin | None = None  # None for the corpus's own texts
    mode: str = "greedy"


def model_hash(model: System) -> str:
    """The SHA-256 of the model's file."""
    return hashlib.sha256(dump_model(model).encode()).hexdigest()
