"""The four generators of Belz and Kow (2009) that are learned from a corpus alone.

Importing the package registers them. Their code is imported on first use, since it needs numpy.
"""

from functools import partial
from operator import attrgetter
from pkgutil import resolve_name
from typing import Any

from pcru_studio.engine.systems.registry import SYSTEMS, SystemKind


def _call(function: str, *arguments: Any) -> Any:
    return resolve_name(f"{__name__}.{function}")(*arguments)


def _register(name: str, title: str, by_hand: str, colour: str) -> None:
    SYSTEMS[name] = SystemKind(
        title,
        by_hand,
        lambda grammar, rows, _, progress: _call("training:train", name, grammar, rows, progress),
        partial(_call, "parameters:dump"),
        partial(_call, "parameters:load"),
        colour,
        learned_rules=attrgetter("learned_rules"),
    )


_FLAT, _NESTED = "The input's fields", "The input's fields and nesting"
_register("pscfg-unstructured", "PSCFG, unstructured", _FLAT, "#7b68d9")
_register("pscfg-semantic", "PSCFG, semantic", _NESTED, "#aa4499")
_register("pbsmt-unstructured", "Phrase-based, unstructured", _FLAT, "#999933")
_register("pbsmt-structured", "Phrase-based, structured", _NESTED, "#a6761d")
