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
    changed: Sequence[ChangedText]  # each pair of texts once; those that get worse first
    changed_rows: int
    lost: int
    flagged: dict[str, int]  # how many more rows have each flag

    @classmethod
    def between(cls, before: Proofreading, after: Proofreading) -> "Effect":
        pairs = enumerate(zip(before.texts, after.texts, strict=True))
        changed = [ChangedText(row, *texts) for row, texts in pairs if texts[0] != texts[1]]
        lost = after.problems.keys() - before.problems.keys()
        gained = {
            f: {*rows}.difference(before.flagged.get(f, ())) for f, rows in after.flagged.items()
        }
        worse = lost.union(*gained.values())
        firsts = {each[1:]: each for each in reversed(changed)}
        listed = sorted(firsts.values(), key=lambda each: (each.row not in worse, each.row))
        flagged = {flag: len(rows) for flag, rows in gained.items() if rows}
        return cls(len(after.texts), listed, len(changed), len(lost), flagged)

    @property
    def is_harmful(self) -> bool:
        return bool(self.lost or self.flagged)

    @property
    def summary(self) -> str:
        changed = count_text(self.changed_rows) if self.changed else "none"
        lines = [f"It changes {changed} of {counted(self.rows, 'text')}."]
        lines += [f"{counted(self.lost, 'row')} would have no text."] if self.lost else []
        lines += (
            f"{counted(n, 'more row')} would be flagged: {f}." for f, n in self.flagged.items()
        )
        return " ".join(lines) + " Those are listed first." * self.is_harmful
