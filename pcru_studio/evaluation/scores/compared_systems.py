"""The systems in a comparison, by the names that users give them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from pcru_studio.engine.errors import InputError
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.model.generator import Model
from pcru_studio.engine.model.modes import ALL_MODES, MODES
from pcru_studio.engine.model.settings import DECISION_MAKERS, ESTIMATORS, Settings
from pcru_studio.engine.records.readers import reader_of
from pcru_studio.engine.systems.registry import SYSTEMS, other_systems_for, uses_rules

ALL = "all"

_OPTIONS: dict[str, dict[str, Any]] = {
    **{name: {"decision_maker": name} for name in DECISION_MAKERS},
    **{name: {"estimator": name} for name in ESTIMATORS},
    "raw": {"raw": True},
}


@dataclass(frozen=True)
class Learner:
    """A system and its training settings. The modes of one model share a learner."""

    system: str
    settings: Settings

    @property
    def counts_rules(self) -> bool:
        """Whether the summaries of its rows are all that it needs of treebanking."""
        method = self.system, self.settings.decision_maker, self.settings.estimator
        return method == (Model.system, "paper", "equal")


@dataclass(frozen=True)
class ComparedSystem:
    name: str
    learner: Learner
    mode: str


def compared_systems(
    names: Iterable[str], settings: Settings, grammar: Grammar
) -> list[ComparedSystem]:
    """Look up names: `all`, a system, or a mode with any options, as in `greedy+context`."""
    every = [*MODES, *other_systems_for(reader_of(grammar.input))]
    spelled = ("".join(name.lower().split()) for name in names)
    listed = dict.fromkeys(n for name in spelled for n in (every if name == ALL else [name]) if n)
    if not listed:
        raise InputError("Name at least one system to evaluate.")
    return [compared_system(name, settings) for name in listed]


def compared_system(name: str, settings: Settings) -> ComparedSystem:
    base, *options = name.split("+")
    if base not in (*ALL_MODES, *SYSTEMS):
        known = ", ".join((*ALL_MODES, *SYSTEMS, ALL))
        raise InputError(f"There is no system {base!r}. There are: {known}.")
    system, mode = (base, MODES[0]) if base in SYSTEMS else (Model.system, base)
    for option in options:
        if option not in _OPTIONS or not uses_rules(system):
            raise InputError(
                f"{base} has no option {option!r}. A mode may have +{', +'.join(_OPTIONS)}."
            )
        settings = replace(settings, **_OPTIONS[option])
    return ComparedSystem(name, Learner(system, settings), mode)


def departures(settings: Settings) -> str:
    """How a method differs from the paper's, if it does."""
    named = {
        "context decision-maker": settings.decision_maker == "context",
        "EM": settings.estimator == "em",
        "raw text": settings.raw,
    }
    return ", ".join(name for name, used in named.items() if used)
