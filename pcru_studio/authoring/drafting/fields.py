"""What a draft does with each field: whether it is printed, and whether it may go unsaid."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .analysis import CorpusAnalysis, RecordText
from .choices import FieldUse
from .kinds import is_numeric, is_scale

_USUALLY = 0.8
_ALWAYS = 0.93


@dataclass(frozen=True)
class DraftField:
    name: str
    use: FieldUse
    values: Mapping[str, int]  # how often each is given
    given: int
    said: int
    copied: bool
    numeric: bool
    scale: bool
    always_given: bool
    must_say: frozenset[str]  # the values that must be said, though the field is optional
    words: tuple[str, ...]  # the words that it owns, the commonest first
    decides_sentences: bool  # whether it decides which sentences a record can have

    @property
    def how_said(self) -> str:
        if self.decides_sentences:
            return "by the choice of sentence"
        share = self.said / self.given if self.given else 0
        return f"in {share:.0%} of texts" + (", as it is spelled" if self.copied else "")

    @property
    def always_said(self) -> bool:
        return self.always_given and self.use == "required"

    def needs_saying(self, value: str) -> bool:
        return self.use == "required" or value in self.must_say


def describe_fields(
    analysis: CorpusAnalysis, segments: Sequence[RecordText]
) -> dict[str, DraftField]:
    """Every field of the data, in its order."""
    kind_fields = {name for c in analysis.conditions if c.test == "value" for name in c.fields}
    records = sum(len(row.records) for row in analysis.examples.rows)
    fields = {}
    for name, values in analysis.examples.values.items():
        having = [segment for segment in segments if name in segment.values]
        given = Counter(segment.values[name] for segment in having)
        said = Counter(s.values[name] for s in having if any(p.field == name for p in s.spans))
        chosen = analysis.choices.uses.get(name)
        use = chosen or _use(said.total(), given.total()) if name in analysis.fields else "ignored"
        scale = is_scale(values)
        must_say = [v for v, count in given.items() if count >= 3 and said[v] >= _ALWAYS * count]
        fields[name] = DraftField(
            name,
            use,
            values,
            given.total(),
            said.total(),
            name in analysis.copied,
            is_numeric(values),
            scale,
            values.total() == records,
            frozenset(must_say if use == "optional" and not (chosen or scale) else ()),
            tuple(analysis.ownership.words_of(name)),
            name in kind_fields,
        )
    return fields


def _use(said: int, given: int) -> FieldUse:
    """A field's use. With few rows it leans to "required": dropping a field is the worse fault."""
    if not said:
        return "ignored"
    doubt = 2 * math.sqrt(given * _USUALLY * (1 - _USUALLY))
    return "required" if said >= _USUALLY * given - doubt else "optional"
