"""What a draft does with each field, for its author to check."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pcru_studio.engine.wording import counted
from .choices import FieldUse
from .conditions import Condition
from .frames import PartChoice
from .plan import Plan
from .words import Slot, Words

_MOST_WORDS = 12


class ValueWording(NamedTuple):
    """Words that say a value without printing it."""

    value: str
    words: str
    texts: int


@dataclass(frozen=True)
class DraftField:
    name: str
    label: str
    use: FieldUse
    given: int  # records that have it
    said: int | None = None  # those whose text says it, if there are texts
    formats: tuple[str, ...] = ()  # the placeholders that print it
    words: tuple[str, ...] = ()  # that it owns, the commonest first
    wordings: tuple[ValueWording, ...] = ()  # that the draft has
    decides_sentences: bool = False  # it names the kind of a record

    @property
    def how_said(self) -> str:
        if self.decides_sentences:
            return "by the choice of sentence"
        return f"in {self.said:,} of {self.given:,} texts" if self.said is not None else "plainly"

    @property
    def summary(self) -> str:
        if self.said is None:
            return f"Given in {counted(self.given, 'row')}."
        printed = f", and printed as {' or '.join(self.formats[:2])}" if self.formats else ""
        return f"{'Said' if self.decides_sentences else 'Found'} {self.how_said}{printed}."


def field_report(plan: Plan, labels: Mapping[str, str]) -> Iterator[DraftField]:
    analysis, table = plan.analysis, plan.analysis.table
    stretches = list(_stretches(plan))
    slots = Counter(
        word for words, _ in stretches for word in words if isinstance(word, Slot) and word.says
    )
    wordings = _wordings(plan, stretches)
    by_count = sorted(analysis.ties.owners, key=lambda word: -table.count((word,)))
    for name, usage in analysis.uses.items():
        yield DraftField(
            name,
            labels[name],
            usage.use,
            int(table.has[name].sum()),
            int(usage.said.sum()),
            tuple(str(slot) for slot, _ in slots.most_common() if slot.field == name),
            tuple(w for w in by_count if name in analysis.ties.owners[w] and w.isprintable())[
                :_MOST_WORDS
            ],
            tuple(wordings[name]),
            name == analysis.act,
        )


def _stretches(plan: Plan) -> Iterator[tuple[Words, tuple[Condition, ...]]]:
    """The fixed words of each frame and of each part, with the values that they say."""
    for frame in (each for chosen in (*plan.openings, plan.later) for each in chosen.all):
        yield tuple(item for item in frame.items if isinstance(item, str)), frame.says
        for choice in (item for item in frame.items if isinstance(item, PartChoice)):
            yield from ((part.words, (part.value,) if part.value else ()) for part in choice.parts)


def _wordings(
    plan: Plan, stretches: list[tuple[Words, tuple[Condition, ...]]]
) -> defaultdict[str, list[ValueWording]]:
    fields, known = (
        plan.analysis.fields,
        defaultdict[Condition, Counter[tuple[Words, str]]](Counter),
    )
    for sentence in plan.candidates.usable:
        for mention in sentence.mentions:
            if mention.value:
                own = tuple(sentence.words[at] for at in mention.places)
                known[mention.value][own, sentence.wording(mention)] += 1
    used: defaultdict[Condition, dict[str, int]] = defaultdict(dict)
    for words, values in stretches:
        for value in values:
            inside = [each for each in known[value] if {*each[0]} <= {*words}]
            # The likeliest source has most of its words here, and none elsewhere.
            ranks = {
                e: (len({*e[1].split()} - {*words}), -len(e[0]), -known[value][e]) for e in inside
            }
            for _, text in sorted(inside, key=ranks.__getitem__)[:1]:
                used[value][text] = sum(n for (_, own), n in known[value].items() if own == text)
    found: defaultdict[str, list[ValueWording]] = defaultdict(list)
    for value in (each for own in plan.analysis.ties.values.values() for each in own):
        shown = value.test or ", ".join(fields[value.field].cells[key] for key in value.values)
        ranked = sorted(used[value].items(), key=lambda pair: -pair[1])
        found[value.field] += (ValueWording(shown, words, count) for words, count in ranked)
    return found
