"""What a corpus shows about its fields: which are printed, which words say them, and how often."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pcru_studio.engine.corpus.rows import Corpus
from pcru_studio.engine.corpus.tokens import match_keys
from pcru_studio.engine.errors import InputError
from pcru_studio.engine.progress import Progress, Stages, no_progress
from pcru_studio.engine.records.fields import column_key, field_key, names_by_key
from pcru_studio.engine.records.readers import READERS
from .alignment import FieldBigrams, FieldSpan, align
from .choices import DEFAULTS, Choices, DraftError
from .copies import CopiedValue, copied_fields, find_copies, other_words
from .cutting import record_bounds
from .examples import DraftingRow, DraftingRows, FieldValues, read_examples
from .kinds import MANY_NUMBERS, MOST_KINDS, Condition, amount, comparison, is_scale, set_kinds
from .ownership import Bag, FieldFact, Ownership, learn_ownership

_BINS = 6
_RELATED = 0.3  # the share of texts that must say something of their data
_SELDOM = 0.15
_TRIAL = 1500  # rows, in the rounds before the last

RecordKind = tuple[str, ...]


class RecordText(NamedTuple):
    """A segment: one record, and the part of a text that says it."""

    row: DraftingRow
    values: FieldValues
    kind: RecordKind
    start: int
    end: int
    spans: list[FieldSpan]


@dataclass(frozen=True)
class CorpusAnalysis:
    examples: DraftingRows
    choices: Choices  # with fields as the data spells them, and words as they are matched
    conditions: list[Condition]
    fields: list[str]  # the fields that the texts say
    copied: list[str]
    ownership: Ownership
    segments: list[RecordText]


def analyse(
    corpus: Corpus, choices: Choices = DEFAULTS, progress: Progress = no_progress
) -> CorpusAnalysis:
    stages = Stages(progress, 4)
    examples = read_examples(corpus, choices.reader, choices.seed, stages.next())
    choices = _resolved(choices, examples)
    fields = [n for n in examples.values if choices.uses.get(n) != "ignored" and "`" not in n]
    conditions = [Condition("place")] if examples.in_sequence else []
    if (act := READERS[examples.reader].act_field) and act in fields:
        fields.remove(act)
        conditions += [Condition("value", (act,))] if len(examples.values[act]) > 1 else []
    copied, parts = copied_fields(examples, fields)
    fields = [name for name in fields if name not in parts]
    copies, report = [], stages.next()
    for done, row in enumerate(examples.rows):
        report(done, len(examples.rows))
        copies.append(find_copies(row, copied, "a_an" in examples.output))
    conditions += comparison(examples, copied, copies)

    report = stages.next()
    aligner = _Aligner(examples, copies, fields, copied, conditions, choices.owners)
    trial = aligner.train(report)
    kind_field = _kind_field(trial, examples, {*copied, *choices.uses})
    kept = {*copied, *choices.uses, *choices.owners.values()}
    unsaid = [n for n in fields if n not in kept and _is_unsaid(n, trial, examples)]
    if kind_field or unsaid:
        conditions += [Condition("value", (kind_field,))] if kind_field else []
        fields = [name for name in fields if name not in (kind_field, *unsaid)]
        aligner = _Aligner(examples, copies, fields, copied, conditions, choices.owners)
        aligner.train(lambda *_: report(1, 1))
    segments = aligner.segments(1, stages.next())
    said = {id(segment.row) for segment in segments if segment.spans}
    with_data = sum(any(n in r for r in row.records for n in fields) for row in examples.rows)
    if len(said) <= _RELATED * with_data:
        raise DraftError(
            f"{corpus.name}: the texts seem to have nothing to do with their data. No field's "
            "values or words turn up in its own row's text more often than in the others. Check "
            "that the right columns are chosen, and that each text stands in the row of its data."
        )
    ownership = aligner.ownership
    return CorpusAnalysis(examples, choices, conditions, fields, copied, ownership, segments)


def _resolved(choices: Choices, examples: DraftingRows) -> Choices:
    known = names_by_key(tuple(examples.values))

    def find(name: str) -> str:
        key = column_key(name) if column_key(name) in known else field_key(name)
        if key not in known:
            raise InputError(f"There is no field {name}. There are: {', '.join(examples.values)}.")
        return known[key]

    owners = {
        key: name and find(name)
        for words, name in choices.owners.items()
        for key in match_keys(words, "a_an" in examples.output)
    }
    uses = {find(name): use for name, use in choices.uses.items()}
    return replace(choices, reader=examples.reader, uses=uses, owners=owners)


def _is_unsaid(name: str, segments: Sequence[RecordText], examples: DraftingRows) -> bool:
    """Whether a field is so seldom said, whatever its value, that its words are an accident."""
    given: Counter[str] = Counter()
    said: Counter[str] = Counter()
    for segment in segments:
        if value := segment.values.get(name):
            given[value] += 1
            said[value] += any(span.field == name for span in segment.spans)
    if said.total() > _SELDOM * given.total():
        return False
    few = len(examples.values[name]) <= MANY_NUMBERS
    return not (few and any(said[value] > 0.7 * (given[value] + 1) for value in given))


def _kind_field(
    segments: Sequence[RecordText], examples: DraftingRows, excluded: Collection[str]
) -> str | None:
    """A field that decides the sentences: it is always given, and its words are scattered."""
    strewn: Counter[str] = Counter()
    for segment in segments:
        counts = Counter(span.field for span in segment.spans)
        strewn.update(name for name, count in counts.items() if count > 1)
    for name, count in strewn.most_common():
        if (
            count > 0.3 * len(segments)
            and name not in excluded
            and len(examples.values[name]) <= MOST_KINDS
            and all(name in segment.values for segment in segments)
        ):
            return name
    return None


class _Aligner:
    """Learns the alignment and the ownership of words in turn, each from the other."""

    def __init__(
        self,
        examples: DraftingRows,
        copies: Sequence[Sequence[CopiedValue]],
        fields: Sequence[str],
        copied: Sequence[str],
        conditions: Sequence[Condition],
        owners: Mapping[str, str],
    ) -> None:
        set_kinds(examples.rows, conditions)
        self._rows = list(zip(examples.rows, copies, strict=True))
        self._fields, self._copied, self._owners = set(fields), set(copied), owners
        self._in_sequence = examples.in_sequence
        self._cuts = {name: _cuts(own) for name, own in examples.values.items() if is_scale(own)}
        self._bigrams = FieldBigrams()
        self.ownership = self._learn(
            self._bag(row, range(len(row.records)), found) for row, found in self._rows
        )

    def train(self, progress: Progress) -> list[RecordText]:
        stages = Stages(progress, 3)
        step = 1 if self._in_sequence else len(self._rows) // _TRIAL + 1
        for _ in range(3):
            segments = self.segments(step, stages.next())
            if self._in_sequence:
                self.ownership = self._learn(self._bags(segments))
        return segments

    def segments(self, step: int, progress: Progress) -> list[RecordText]:
        rows, aligned = self._rows[::step], []
        for done, (row, copies) in enumerate(rows):
            progress(done, len(rows))
            # Two fields may have one value, and then the text may print it for only one of them.
            shared = Counter((copy.start, copy.record) for copy in copies)
            sure = [copy for copy in copies if shared[copy.start, copy.record] == 1]
            facts = [list(self._facts(row, index, sure)) for index in range(len(row.records))]
            aligned.append((row, align(row, copies, facts, self.ownership, self._bigrams)))
        self._bigrams = FieldBigrams(aligned)
        return [
            RecordText(row, values, row.kinds[at], start, end, _of_record(spans, at, end))
            for (row, spans), bounds in zip(aligned, record_bounds(aligned), strict=True)
            if bounds
            for at, values in enumerate(row.records)
            for start, end in [bounds[at : at + 2]]
        ]

    def _learn(self, bags: Iterable[Bag]) -> Ownership:
        return learn_ownership(list(bags)).corrected(self._owners)

    def _bags(self, segments: Sequence[RecordText]) -> Iterator[Bag]:
        for row, values, _, start, end, spans in segments:
            index = next(at for at, record in enumerate(row.records) if record is values)
            copies = [CopiedValue(*span.copy, index, span.field) for span in spans if span.copy]
            yield self._bag(row, [index], copies, start, end)

    def _bag(
        self, row: DraftingRow, records: Iterable[int], copies: Sequence[CopiedValue], *bounds: int
    ) -> Bag:
        facts = (fact for index in records for fact in self._facts(row, index, copies))
        return Bag(Counter(facts), Counter(other_words(row, copies, *bounds)))

    def _facts(
        self, row: DraftingRow, index: int, copies: Sequence[CopiedValue]
    ) -> Iterator[FieldFact]:
        yield FieldFact("", " ".join(row.kinds[index]))
        printed = {copy.field for copy in copies if copy.record == index}
        for name, value in row.records[index].items():
            if name in self._fields:
                yield FieldFact(name, "", index > 0)
                if name in self._cuts and name not in self._copied:
                    part = bisect_right(self._cuts[name], amount(value) or 0)
                    yield FieldFact(name, str(part), index > 0)
                elif name not in printed:
                    yield FieldFact(name, value, index > 0)


def _of_record(spans: Sequence[FieldSpan], record: int, end: int) -> list[FieldSpan]:
    own = (span for span in spans if span.record == record)
    whole = (span for span in own if (span.copy[1] if span.copy else span.start + 1) <= end)
    return [span._replace(end=min(span.end, end)) for span in whole]


def _cuts(values: Counter[str]) -> list[float]:
    ordered = sorted(amount(value) or 0 for value in values.elements())
    return [ordered[len(ordered) * part // _BINS] for part in range(1, _BINS)]
