"""The learned systems' entries in the registry. Their code is imported on first use."""

from functools import partial
from operator import attrgetter
from pkgutil import resolve_name
from typing import Any

from pcru_studio.engine.systems.registry import SystemKind


def _call(function: str, *arguments: Any) -> Any:
    return resolve_name(f"{__package__}.{function}")(*arguments)


def _kind(name: str, title: str, by_hand: str, colour: str) -> tuple[str, SystemKind]:
    return name, SystemKind(
        title,
        by_hand,
        lambda grammar, rows, _, progress: _call("training:train", name, grammar, rows, progress),
        partial(_call, "parameters:dump"),
        partial(_call, "parameters:load"),
        colour,
        learned_rules=attrgetter("learned_rules"),
    )


_FLAT, _NESTED = "The input's fields", "The input's fields and nesting"
LEARNED_SYSTEMS = dict(
    [
        _kind("pscfg-unstructured", "PSCFG, unstructured", _FLAT, "#7b68d9"),
        _kind("pscfg-semantic", "PSCFG, semantic", _NESTED, "#aa4499"),
        _kind("pbsmt-unstructured", "Phrase-based, unstructured", _FLAT, "#999933"),
        _kind("pbsmt-structured", "Phrase-based, structured", _NESTED, "#a6761d"),
    ]
)
