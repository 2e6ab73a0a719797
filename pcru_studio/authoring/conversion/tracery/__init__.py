"""Reading Tracery's JSON."""

from collections.abc import Iterator

from pcru_studio.authoring.conversion.loops import break_loops, loops
from pcru_studio.authoring.conversion.productions import (
    ImportedGrammar,
    Production,
    ProductionItem,
    ProductionSymbol,
)
from pcru_studio.authoring.conversion.spacing import with_spacing
from pcru_studio.engine.corpus.tokens import match_keys
from .actions import resolve_actions
from .modifier_rules import unfold
from .notation import parse


def read(source: str) -> ImportedGrammar:
    notes: list[str] = []
    rules = parse(source, notes)
    start = "origin" if "origin" in rules else next(iter(rules))
    if start != "origin":
        notes.append(f"There is no origin, so the grammar starts from {start}.")
    start, productions = unfold(resolve_actions(rules, start, notes), start, notes)
    grammar = ImportedGrammar("Tracery", start, [*productions], list(dict.fromkeys(notes)))
    break_loops(grammar)  # first, since it changes which items stand side by side
    grammar.notes += _blank_loops(grammar.productions())
    grammar.entries = [*with_spacing(grammar.productions())]
    return grammar


def _blank_loops(productions: list[Production]) -> Iterator[str]:
    def is_matched(item: ProductionItem) -> bool:
        return isinstance(item, ProductionSymbol) or bool(match_keys(item))

    for loop in loops([p._replace(right=tuple(filter(is_matched, p.right))) for p in productions]):
        yield (
            f"The rules of {', '.join(loop)} can go round adding only spaces, which matching "
            "ignores. Their texts are generated, but cannot be parsed."
        )
