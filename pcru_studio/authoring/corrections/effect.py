"""What an edit does to the generated texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pcru_studio.authoring.proofreading.patterns import Proofreading
from pcru_studio.engine.wording import count_text, counted


class ChangedText(NamedTuple):
    row: int
    before: str
    after: str  # empty if the row no longer has a text


@dataclass(frozen=True, eq=False)
class Effect:
    rows: int
    changed: Sequence[ChangedText]  # those that lose their text come first
    lost: int
    flagged: dict[str, int]  # how many more rows have each flag

    @classmethod
    def between(cls, before: Proofreading, after: Proofreading) -> "Effect":
        pairs = enumerate(zip(before.texts, after.texts, strict=True))
        changed = [ChangedText(row, *texts) for row, texts in pairs if texts[0] != texts[1]]
        lost = after.problems.keys() - before.problems.keys()
        more = {
            flag: len(rows) - len(before.flagged.get(flag, ()))
            for flag, rows in after.flagged.items()
        }
        changed.sort(key=lambda each: each.row not in lost)
        return cls(len(after.texts), changed, len(lost), {f: n for f, n in more.items() if n > 0})

    @property
    def is_harmful(self) -> bool:
        return bool(self.lost or self.flagged)

    @property
    def summary(self) -> str:
        changed = count_text(len(self.changed)) if self.changed else "none"
        lines = [f"It changes {changed} of {counted(self.rows, 'text')}."]
        lines += [f"{counted(self.lost, 'row')} would have no text."] if self.lost else []
        lines += (
            f"{counted(n, 'more row')} would be flagged: {f}." for f, n in self.flagged.items()
        )
        return " ".join(lines)
