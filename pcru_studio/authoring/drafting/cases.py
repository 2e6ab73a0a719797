"""Cases that a sentence must serve, and what each frame makes of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .analysis import CorpusAnalysis
from .conditions import merged
from .frames import LONGEST_LIST, Frame, PartChoice
from .passage_table import Mask, Numbers, Reals
from .typicality import Typicality
from .words import Words

_PARAPHRASE = 1.5  # the cost, in words, of wording a value that could have been printed
_OPTIONAL = 1.0  # the worth of saying a field that need not be said


class FrameCase(NamedTuple):
    passage: int
    wanted: frozenset[str]  # the fields that are still to be said
    written: Words  # what the corpus has there, if anything
    weight: float


@dataclass
class FrameOutcome:
    frame: Frame
    applies: Mask
    worth: Reals  # of its words
    exact: Mask  # it gives what the corpus has
    said: Mapping[str, Mask]


class Cases:
    def __init__(
        self,
        analysis: CorpusAnalysis,
        cases: Sequence[FrameCase],
        typicality: Typicality,
        before: str,
    ) -> None:
        self._analysis, self._cases = analysis, cases
        self._typicality, self._before = typicality, before
        self.rows = np.array([case.passage for case in cases], np.intp)
        self.weights = np.array([case.weight for case in cases])
        self.wanted = {n: np.array([n in c.wanted for c in cases], bool) for n in analysis.fields}
        # The share of its cases in which a frame must be exact, for that to count in full. Where
        # fields may be left out, an exact frame is often just one that leaves them out.
        optional = (name for name, usage in analysis.uses.items() if usage.use == "optional")
        self.regular_share = 0.4 if analysis.ties.values.keys() & optional else 0.15
        self._is_written = np.array([bool(case.written) for case in cases], bool)
        self._by_start: dict[str, list[int]] = {}
        for at in np.flatnonzero(self._is_written).tolist():
            self._by_start.setdefault(cases[at].written[0], []).append(at)

    def narrowed(self, frame: Frame) -> FrameOutcome:
        """What a frame makes of each case, once it has any condition that all its rows meet."""
        found = self.outcome(frame)
        sought, others = (
            self.rows[found.exact],
            self.rows[found.applies & ~found.exact & self._is_written],
        )
        if len(sought) > 0.02 * len(others) and (
            condition := self._analysis.contrast.parting(sought, others, frame.fields)
        ):
            return self.outcome(frame._replace(when=merged([*frame.when, condition])))
        return found

    def outcome(self, frame: Frame) -> FrameOutcome:
        applies = self._analysis.table.meeting((*frame.when, *frame.says))[self.rows]
        for name in frame.fixed_fields:
            applies = applies & self.wanted[name]
        said = dict.fromkeys(frame.fixed_fields, applies)
        # What must stand in the sentence takes its field first.
        picks: dict[int, list[Numbers]] = {}
        for at, choice in sorted(
            enumerate(frame.choices), key=lambda c: c[1].optional or bool(c[1].conjunction)
        ):
            picks[at] = self._picks(choice, said)
            applies = (
                applies if choice.optional else applies & np.any([p >= 0 for p in picks[at]], 0)
            )
        columns = [pick[applies].tolist() for at in sorted(picks) for pick in picks[at]]
        keys = list(zip(*columns, strict=True)) if columns else [()] * int(applies.sum())
        known = {key: self._worth(frame, key) for key in set(keys)}
        worth = np.zeros(len(applies))
        worth[applies] = [known[key] for key in keys]
        return FrameOutcome(frame, applies, worth, self._exact(frame, applies, said), said)

    def _picks(self, choice: PartChoice, said: dict[str, Mask]) -> list[Numbers]:
        """For each of a choice's fields: the part that says it in each case, or -1."""
        table, size = self._analysis.table, len(self._cases)
        picks, room = [], np.full(size, LONGEST_LIST)
        for name in choice.fields:
            pick, before = np.full(size, -1), said.get(name, np.zeros(size, bool))
            is_open = self.wanted[name] & ~before & (room > 0)
            for at, part in reversed(list(enumerate(choice.parts))):
                if part.field == name:
                    pick[is_open & table.meeting(part.conditions)[self.rows]] = at
            picks.append(pick)
            said[name], room = before | (pick >= 0), room - (pick >= 0)
        return picks

    def _worth(self, frame: Frame, picks: Sequence[int]) -> float:
        words, values, chosen = [self._before], list(frame.says), iter(picks)
        for item in frame.items:
            if isinstance(item, PartChoice):
                parts = [item.parts[at] for _ in item.fields if (at := next(chosen)) >= 0]
                words += item.joined(parts)
                values += (part.value for part in parts if part.value)
            else:
                words.append(item)
        ties = self._analysis.ties
        loose = sum(ties.is_printed(value.field, key) for value in values for key in value.values)
        extra = sum(self._analysis.uses[value.field].use == "optional" for value in values)
        return self._typicality.score(tuple(words)) - _PARAPHRASE * loose + _OPTIONAL * extra

    def _exact(self, frame: Frame, applies: Mask, said: Mapping[str, Mask]) -> Mask:
        exact, first = np.zeros(len(applies), bool), frame.items[0]
        optional = (name for choice in frame.choices if choice.optional for name in choice.fields)
        forced = [name for name in optional if self._analysis.uses[name].use == "required"]
        tried = (
            self._by_start.get(first, [])
            if isinstance(first, str)
            else np.flatnonzero(self._is_written).tolist()
        )
        for at in tried:
            if applies[at]:
                for fields in frame.derivations(self._cases[at].written):
                    exact[at] |= all((name in fields) == said[name][at] for name in forced)
        return exact if exact.sum() >= self._analysis.table.least else np.zeros(len(applies), bool)
