"""An edit that is offered, with the rows that it mends."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pcru_studio.authoring.corrections.effect import ChangedText
from pcru_studio.engine.errors import Fix
from pcru_studio.engine.wording import counted
from .typos import Typo

_LARGE_SHARE, _FEW_ROWS = 0.15, 3


@dataclass(frozen=True)
class Consequences:
    """What an edit does to the outputs, on a sample of rows."""

    share: float | None  # of the probability, where the new rule can be chosen
    is_silent: bool
    doubles: bool
    changed: int  # greedy texts,
    tried: int  # out of so many
    texts: tuple[ChangedText, ...]  # each greedy text now, beside one that the new rule can give

    @property
    def summary(self) -> str:
        changed = f"It changes {self.changed or 'none'} of {counted(self.tried, 'text')} tried."
        if self.share is None:
            return changed
        return f"It takes {self.share:.0%} of the probability where it applies. {changed}"


@dataclass(frozen=True)
class Suggestion:
    rule: str  # a new alternative, or a type as it would be
    kind: Literal["rule", "type", "sentence"]
    fix: Fix
    rows: tuple[int, ...]  # the failed rows that this edit alone mends
    doubtful: int = 0  # how many of those the grammar can already say from other data
    found_in: tuple[int, ...] = ()  # of a sentence: the failed rows that have it
    consequences: Consequences | None = None

    @property
    def words(self) -> str:
        """The right side, or the type's members."""
        return self.rule.partition(" = " if self.kind == "type" else " -> ")[2]

    @property
    def symbol(self) -> str:
        """The left side without its conditions, or the type."""
        return re.split(" (?:->|=|says|when|otherwise) ", self.rule)[0]

    @property
    def warnings(self) -> list[str]:
        """Why the edit may make the texts worse, though it mends its rows."""
        found, own = [], self.consequences
        if own and own.is_silent:
            found.append("It has no words, so a text may leave out what the other rules say.")
        if own and own.doubles:
            found.append("It lets a text say a word twice in a row.")
        if own and _LARGE_SHARE <= (own.share or 0) < 1 and 0 < len(self.rows) <= _FEW_ROWS:
            found.append(f"Its share rests on only {counted(len(self.rows), 'row')}.")
        if self.doubtful:
            which = "this" if len(self.rows) == 1 else f"{self.doubtful:,} of these"
            found.append(
                f"The grammar can say {which} from other data, so the corpus may be wrong."
            )
        return found

    @property
    def title(self) -> str:
        return self.fix.title

    @property
    def caution(self) -> str:
        summary = [self.consequences.summary] if self.consequences else []
        return " ".join(filter(None, [self._reach, *summary, *self.warnings]))

    @property
    def _reach(self) -> str:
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
