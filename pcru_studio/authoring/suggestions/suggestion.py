"""An edit that is offered, with the rows that it mends."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pcru_studio.authoring.editing.changes import apply_fix
from pcru_studio.engine.errors import Fix
from pcru_studio.engine.grammar.base_generator import Grammar
from pcru_studio.engine.loading import load_sources
from pcru_studio.engine.wording import counted
from .typos import Typo


@dataclass(frozen=True)
class Suggestion:
    rule: str  # a new alternative, or a type as it would be
    kind: Literal["rule", "type", "sentence"]
    fix: Fix
    rows: tuple[int, ...]  # the failed rows that this edit alone mends
    doubtful: int = 0  # how many of those the grammar can already say from other data
    found_in: tuple[int, ...] = ()  # of a sentence: the failed rows that have it

    @property
    def title(self) -> str:
        return self.fix.title

    @property
    def caution(self) -> str:
        if self.doubtful:
            which = "this" if len(self.rows) == 1 else f"{self.doubtful:,} of these"
            return f"The grammar can say {which} from other data, so the corpus may be wrong."
        if self.rows:
            return ""
        if self.found_in:
            return f"It is in {counted(len(self.found_in), 'row')} that other edits must mend too."
        return "No text has a sentence for this field, so this one is made of its name."


@dataclass(frozen=True)
class Suggestions:
    edits: tuple[Suggestion, ...]  # by the rows that they gain, most first
    typos: Mapping[Typo, tuple[int, ...]]  # with their rows
    failed: int
    fields: tuple[str, ...] = ()  # for which sentences can be asked


def edited_grammar(grammar: Grammar, fix: Fix) -> Grammar | None:
    return load_sources({**grammar.files, **apply_fix(grammar.sources, fix)}).grammar
