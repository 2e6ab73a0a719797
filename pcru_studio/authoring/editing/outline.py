"""The lines of a grammar that define something other than a relation."""

from typing import NamedTuple

from pcru_studio.engine.errors import Span
from pcru_studio.engine.grammar.terms import BUILT_IN
from .index import NameIndex


class OutlineEntry(NamedTuple):
    kind: str  # type, let, table or say
    name: str
    span: Span
    line: str


def outline_entries(index: NameIndex) -> list[OutlineEntry]:
    """The types, lets and tables, and then the `say` lines, each kind in file order."""
    entries = []
    for kind in ("type", "let", "table", "say"):
        names = index.holding(kind, at_start=True)
        firsts = {(name.span.file, name.span.line): name for name in reversed(list(names))}
        for place, name in reversed(firsts.items()):
            if index.kind(*place) == kind and name.name not in BUILT_IN:
                line = " ".join(index.line(*place).split())
                entries.append(
                    OutlineEntry(kind, kind if kind == "say" else name.name, name.span, line)
                )
    return entries
