"""The registry of systems: every kind of generator, and what it can do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from pcru_studio.engine.corpus.rows import Row
from pcru_studio.engine.errors import InputError, require_known
from pcru_studio.engine.expansion.forms import Form
from pcru_studio.engine.extensions import Registry
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model import parameters
from pcru_studio.engine.model.generator import Input, Model
from pcru_studio.engine.model.modes import MODES
from pcru_studio.engine.model.realisation import Realisation
from pcru_studio.engine.model.settings import Settings
from pcru_studio.engine.progress import Progress
from pcru_studio.engine.records.readers import Reader


class System(Protocol):
    """A trained generator. One with a single way to generate gives that text in every mode."""

    @property
    def system(self) -> str: ...

    @property
    def grammar(self) -> Grammar: ...

    @property
    def rule_model(self) -> Model | None:
        """The pCRU model that chooses the rules and explains its choices, if there is one."""

    def with_grammar(self, grammar: Grammar) -> "System":
        """The same system over an edited grammar, as far as what it learned still applies."""

    def form(self, input: Input) -> Form: ...

    def generate(self, input: Input, mode: str = "greedy", seed: int = 0) -> str: ...

    def variants(self, input: Input, count: int) -> list[str]: ...

    def realise(self, input: Input, mode: str = "greedy", seed: int = 0) -> Realisation: ...


class LearnedRules(NamedTuple):
    """What a system that learns rules of its own took from a corpus."""

    rows: int
    rules: int
    weights: Mapping[str, float]


@dataclass(frozen=True)
class SystemKind:
    title: str
    by_hand: str  # what somebody had to write before it could be trained
    train: Callable[[Grammar, Sequence[Row], Settings, Progress], System]
    dump: Callable[[Any], Mapping[str, Any]]  # the keys that it adds to the model file
    load: Callable[[Grammar, Mapping[str, Any]], System]
    colour: str = ""  # in charts. A system with modes has theirs
    # It chooses among the grammar's rules, so it has modes and takes `Settings`. Any other system
    # gives one text for the records that the `input` line reads.
    uses_rules: bool = False
    reader: Reader | None = None  # the only one whose records it understands
    learned_rules: Callable[[Any], LearnedRules] | None = None


def _train(grammar: Grammar, rows: Sequence[Row], settings: Settings, progress: Progress) -> Model:
    from pcru_studio.engine.model.training import train  # generating needs no parser

    return train(grammar, rows, settings, progress)


SYSTEMS = Registry[SystemKind]("systems")
"""`wind` and `evaluation.baselines` add theirs."""

SYSTEMS[Model.system] = SystemKind(
    "pCRU",
    "A grammar of the texts",
    _train,
    parameters.dump_parts,
    parameters.load_parts,
    uses_rules=True,
)


def system_kind(name: str) -> SystemKind:
    require_known("system", name, SYSTEMS)
    return SYSTEMS[name]


def uses_rules(name: str) -> bool:
    return name in SYSTEMS and SYSTEMS[name].uses_rules


def systems_for(reader: Reader | None) -> list[str]:
    """The systems that can work with a grammar that has this reader, or has none."""
    return [
        name
        for name, kind in SYSTEMS.items()
        if (kind.reader in (None, reader) if reader else kind.uses_rules)
    ]


def other_systems_for(reader: Reader | None) -> list[str]:
    """As `systems_for`, but only the systems that pCRU is compared with."""
    return [name for name in systems_for(reader) if not uses_rules(name)]


def text_names(system: System, modes: Sequence[str]) -> Sequence[str]:
    """What a system's texts are called: by their modes or, if it has one text, by its name."""
    return modes if uses_rules(system.system) else (system.system,)


def no_variants(system: System) -> InputError:
    """The error for a system with no `rule_model` that is asked for variants."""
    return InputError(
        f"The system {system.system} has one text for each input, so it gives no variants. "
        f"Only a {Model.system} model does."
    )


def default_mode(system: System) -> str:
    return system.mode if isinstance(system, Model) else MODES[0]


def with_mode(system: System, mode: str) -> System:
    """The system with another default mode, if it has modes."""
    return system.with_mode(mode) if isinstance(system, Model) else system
