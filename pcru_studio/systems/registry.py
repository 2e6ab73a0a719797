"""Every kind of generator, behind one small interface."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from pcru_studio.corpus.rows import Row
from pcru_studio.errors import InputError
from pcru_studio.expansion.forms import Form
from pcru_studio.grammar.base_generator import Grammar
from pcru_studio.model import parameters, training
from pcru_studio.model.generator import Input
from pcru_studio.model.realisation import Realisation
from pcru_studio.model.settings import Settings
from pcru_studio.progress import Progress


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
class Kind:
    train: Callable[[Grammar, Sequence[Row], Settings, Progress], System]
    dump: Callable[[Any], Mapping[str, Any]]  # the keys that it adds to the model file
    load: Callable[[Grammar, Mapping[str, Any]], System]


KINDS: dict[str, Kind] = {
    "pcru": Kind(training.train, parameters.dump_parts, parameters.load_parts),
}


def kind(name: str) -> Kind:
    if name not in KINDS:
        raise InputError(f"There is no system {name}. There are: {', '.join(KINDS)}.")
    return KINDS[name]
