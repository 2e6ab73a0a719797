"""Every kind of generator, behind one small interface."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model import parameters, training
from pcru_studio.engine.model.generator import Input
from pcru_studio.engine.model.realisation import Realisation
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.progress import Progress
from pcru_studio.wind.handcrafted import Handcrafted


class System(Protocol):
    """A trained generator. One with a single way to generate gives that text in every mode."""

    @property
    def system(self) -> str: ...

    @property
    def grammar(self) -> Grammar: ...

    def form(self, input: Input) -> Form: ...

    def generate(self, input: Input, mode: str = "greedy", seed: int = 0) -> str: ...

    def realise(self, input: Input, mode: str = "greedy", seed: int = 0) -> Realisation: ...


@dataclass(frozen=True)
class SystemKind:
    title: str
    by_hand: str  # what somebody had to write before it could be trained
    train: Callable[[Grammar, Sequence[Row], Settings, Progress], System]
    dump: Callable[[Any], Mapping[str, Any]]  # the keys that it adds to the model file
    load: Callable[[Grammar, Mapping[str, Any]], System]
    reads_records: bool = True  # so the grammar must have an input line
    reader: str | None = None  # the only one whose records it understands

    def suits(self, grammar: Grammar) -> bool:
        """Whether the grammar gives this system the inputs that it needs."""
        if grammar.input is None:
            return not self.reads_records
        return self.reader in (None, grammar.input.reader)


# The learned systems are imported on first use, so that no other command waits for them.
def _train_learned(
    name: str, grammar: Grammar, rows: Sequence[Row], settings: Settings, progress: Progress
) -> System:
    from pcru_studio.evaluation.baselines.training import train

    return train(name, grammar, rows, progress)


def _dump_learned(model: Any) -> Mapping[str, Any]:
    from pcru_studio.evaluation.baselines.parameters import dump

    return dump(model)


def _load_learned(grammar: Grammar, document: Mapping[str, Any]) -> System:
    from pcru_studio.evaluation.baselines.parameters import load

    return load(grammar, document)


def _learned(name: str, title: str, by_hand: str) -> dict[str, SystemKind]:
    return {
        name: SystemKind(
            title, by_hand, partial(_train_learned, name), _dump_learned, _load_learned
        )
    }


SYSTEMS: dict[str, SystemKind] = {
    "pcru": SystemKind(
        "pCRU",
        "A grammar of the texts",
        training.train,
        parameters.dump_parts,
        parameters.load_parts,
        reads_records=False,
    ),
    "handcrafted": SystemKind(
        "Handcrafted",
        "Every phrase and decision",
        lambda grammar, *_: Handcrafted(grammar),
        lambda _: {},
        lambda grammar, _: Handcrafted(grammar),
        reader=Handcrafted.reader,
    ),
    **_learned("pscfg-unstructured", "PSCFG, unstructured", "The input's fields"),
    **_learned("pscfg-semantic", "PSCFG, semantic", "The input's fields and nesting"),
    **_learned("pbsmt-unstructured", "Phrase-based, unstructured", "The input's fields"),
    **_learned("pbsmt-structured", "Phrase-based, structured", "The input's fields and nesting"),
}


def system_kind(name: str) -> SystemKind:
    if name not in SYSTEMS:
        raise InputError(f"There is no system {name}. There are: {', '.join(SYSTEMS)}.")
    return SYSTEMS[name]
