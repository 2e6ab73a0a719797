"""The systems that enter a study, and the models behind them."""

import hashlib
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

from pcru_studio.engine.corpus.groups import input_key
from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.systems.model_file import dump_model
from pcru_studio.engine.systems.registry import System, system_kind


@dataclass(frozen=True)
class TrainingRecipe:
    system: str
    grammar: Grammar
    rows: Sequence[Row]
    settings: Settings

    def train(self, progress: Progress, without: Collection[Hashable] = ()) -> System:
        rows = [row for row in self.rows if input_key(row, self.grammar.input) not in without]
        if not rows:
            raise InputError("With the study's inputs held out, no row is left to train on.")
        return system_kind(self.system).train(self.grammar, rows, self.settings, progress)


@dataclass(eq=False)
class ModelSource:
    """A trained model, or a recipe for it, or both. The model's modes share it."""

    ready: System | None = None
    recipe: TrainingRecipe | None = None

    def model(self, progress: Progress) -> System:
        if self.ready is None:
            assert self.recipe
            self.ready = self.recipe.train(progress)
        return self.ready

    @property
    def kind(self) -> str:
        return self.recipe.system if self.recipe else self.ready.system if self.ready else ""


@dataclass(frozen=True)
class StudySystem:
    name: str
    origin: ModelSource | None = None  # None for the corpus's own texts
    mode: str = "greedy"


def model_hash(model: System) -> str:
    """The SHA-256 of the model's file."""
    return hashlib.sha256(dump_model(model).encode()).hexdigest()
